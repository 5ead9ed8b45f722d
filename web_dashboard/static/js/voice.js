// Reads out the screen's [data-say]: who is up and who has won, unless a stage has words of its own.

/** @type {string | null} */
let said;

// Other voices would send the players' names to a server.
function localVoice() {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((one) => one.localService);
  /** @param {{lang: string}} speaker */
  const tag = ({ lang }) => lang.replace("_", "-").toLowerCase();
  const wanted = tag(document.documentElement);
  return voices.find((one) => tag(one) === wanted) ?? voices.find((one) => tag(one).split("-")[0] === wanted.split("-")[0]);
}

export function announce() {
  const wanted = [...document.querySelectorAll("[data-say]")].pop();
  const voice = wanted && localVoice();
  document.getElementById("no-voice").hidden = !wanted || Boolean(voice) || "ifVoice" in wanted.dataset;
  const words = voice ? wanted.dataset.say : null;
  if (words === said) return;
  if (said) speechSynthesis.cancel();
  said = words;
  if (!words) return;
  const utterance = new SpeechSynthesisUtterance(words);
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang }));
}

window.speechSynthesis?.addEventListener("voiceschanged", announce);
// Safari speaks by itself only once it has spoken in answer to a touch.
addEventListener("touchend", () => said || window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), { once: true });
