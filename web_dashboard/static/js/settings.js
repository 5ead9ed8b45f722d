// The settings page. It shows more than the state, so it fetches itself whenever that may have changed.

import { morph } from "./morph.js";
import { inTurn } from "./post.js";
import { listen } from "./stream.js";
import { watchControls } from "./taps.js";
import { reword, word } from "./words.js";

const BUSY_MS = 400;
const REST_MS = 100;

const screen = document.getElementById("screen");
/** @type {Map<string, string | undefined>} */
const refusals = new Map(); // Each form's refusal stays, as a deck's fault takes a while to mend.
const waiting = new Set(); // The forms that have no answer yet. A Pi takes seconds to read a workbook.
let fetching = false;
let wanted = false;

async function refresh() {
  wanted = true;
  if (fetching || document.hidden) return;
  fetching = true;
  while (wanted) {
    wanted = false;
    const html = await fetch("/settings").then((answer) => answer.ok && answer.text()).catch(() => "");
    if (html) draw(html);
    const busy = html && screen.querySelector("[data-busy]");
    await new Promise((done) => setTimeout(done, busy ? BUSY_MS : REST_MS));
    wanted ||= Boolean(busy);
  }
  fetching = false;
}

/** @param {string} html The whole page. */
function draw(html) {
  const noteChanges = watchControls("live" in screen.dataset);
  reword(html);
  morph(screen, new DOMParser().parseFromString(html, "text/html").getElementById("screen").innerHTML);
  showOutcomes();
  noteChanges();
  screen.dataset.live = "";
}

/** @param {HTMLElement} form Each deck has one with the same route. */
const idOf = (form) => `${form.dataset.send} ${form.dataset.about}`;

function showOutcomes() {
  for (const form of screen.querySelectorAll("[data-send]")) {
    const box = form.querySelector("[data-refusal]");
    const lines = refusals.get(idOf(form))?.split("\n") ?? [];
    box.replaceChildren(...lines.map((line) => Object.assign(document.createElement("span"), { textContent: line })));
    box.hidden = !lines.length;
    form.setAttribute("aria-busy", String(waiting.has(idOf(form))));
  }
}

/** @param {File} file @returns {Promise<string>} */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** @param {HTMLFormElement} form @returns {Promise<string | undefined>} Why it was refused. */
async function send(form) {
  const body = Object.fromEntries([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  /** @type {NodeListOf<HTMLInputElement>} */
  const choosers = form.querySelectorAll("[type=file]");
  for (const { files: [file], name, dataset } of choosers) {
    if (!file) continue;
    if (file.size > Number(dataset.most)) return dataset.tooBig;
    body[name] = await base64(file);
    if ("named" in dataset) body.name = file.name;
  }
  const post = (more = {}) => fetch(form.dataset.send, { method: "POST", body: JSON.stringify({ ...body, ...more }) }).then((sent) => sent.json());
  let answer = await post();
  if (answer.question && confirm(answer.question)) answer = await post({ sure: true });
  if (answer.deck) location.assign(`/settings/deck?name=${encodeURIComponent(answer.deck)}`);
  return answer.error;
}

/** @param {HTMLFormElement} form */
function submit(form) {
  if (form.sending) return;
  form.sending = true;
  waiting.add(idOf(form));
  showOutcomes();
  inTurn(async () => {
    refusals.set(idOf(form), await send(form).catch(() => word("unreachable")));
    waiting.delete(idOf(form));
    if ("atOnce" in form.dataset) form.reset(); // The same file can then be chosen again once it is mended.
    showOutcomes();
    refresh();
    setTimeout(() => (form.sending = false), "atOnce" in form.dataset ? 0 : BUSY_MS);
  });
}

screen.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(/** @type {HTMLFormElement} */ (event.target));
});
screen.addEventListener("change", (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.form?.matches("[data-at-once]") && target.files.length) submit(target.form);
});
screen.addEventListener("input", ({ target }) => {
  const chooses = target.closest("[data-chooses]")?.dataset.chooses;
  /** @type {HTMLInputElement} */
  const radio = chooses && target.closest("form").querySelector(`[type=radio][value=${chooses}]`);
  if (radio) radio.checked = true;
});
// This runs after post.js has queued the tap's request.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-post]")) inTurn(/** @returns {void} */ () => void refresh());
});
document.addEventListener("visibilitychange", refresh);
addEventListener("pagehide", () => {
  if (screen.querySelector("[data-testing]")) navigator.sendBeacon("/api/settings/buttons", '{"on": false}');
});

listen(() => ({}), { state: refresh, beat: refresh });
