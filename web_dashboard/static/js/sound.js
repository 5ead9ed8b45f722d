// The TV's loudspeaker: the table's sound setting, and the browser's permission.

import { CUES, ding } from "./cues.js";
import { withGame } from "./games.js";
import { mixer, recording } from "./synth.js";

const START_MS = 500; // Even a context that is allowed takes a moment to start.
const DING_SECONDS = 2.6;
const PLACES = [1, 2, 3, null, 4, 5, 6, 7];

const context = new AudioContext({ latencyHint: "interactive" });
const out = mixer(context);

const wanted = () => document.querySelector("[data-sound]").dataset.sound !== "off";
// What is played while blocked would all come out at the first click.
const audible = () => wanted() && context.state === "running";

// Chromium closes its output after 30 s of silence, and a TV that wakes swallows the next ding.
// So there is never silence, but a hum too low and too faint to hear: 20 Hz at -66 dB.
const hum = new OscillatorNode(context, { frequency: 20 });
hum.connect(new GainNode(context, { gain: 0.0005 })).connect(context.destination);
hum.start();

let started = false;

export function sayIfBlocked() {
  document.getElementById("unmute").hidden = !started || !wanted() || context.state === "running";
}

/** @type {Map<number | null, Promise<AudioBuffer>>} */
const dings = new Map(); // A bell takes twenty audio nodes, which a Pi is slow to make and to play.

/** @param {number | null} place */
function recordedDing(place) {
  if (!dings.has(place)) dings.set(place, recording((to) => ding(to, place), DING_SECONDS, context.sampleRate));
  return dings.get(place);
}

/** @param {number | null} place */
export async function playDing(place) {
  if (!audible()) return;
  const source = new AudioBufferSourceNode(context, { buffer: await recordedDing(place) });
  source.connect(out);
  source.start();
}

/** @param {string[]} names */
export function playCues(names) {
  if (!audible()) return;
  for (const name of new Set(names)) withGame((game) => (game.CUES?.[name] ?? CUES[name])?.(out));
}

context.addEventListener("statechange", sayIfBlocked);
for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(gesture, () => context.resume());
}
setTimeout(() => {
  started = true;
  sayIfBlocked();
  if (audible()) PLACES.forEach(recordedDing);
}, START_MS);
