// A USB arcade encoder or Buzz! controllers at the TV. Their buttons are the keyboard's seats.

import { post } from "../post.js";
import { seat } from "../seat/keys.js";
import { isLearning, learn, startLearning } from "./learning.js";
import { Reader } from "./reader.js";

/** @import { Seat } from "../seat/protocol.js" */
/** @import { Edge } from "./reader.js" */

const IDS = ["key-bell", "key-challenge", ...[1, 2, 3, 4, 5, 6, 7].map((number) => `key-${number}`)];
const LOOK_MS = 4; // The shortest timer that browsers keep to.
const IDLE_MS = 50;
const RELEARN_MS = 3000;
const HINT_MS = 5000;
const MISSED_MS = 60_000; // After that, the table has put the buttons away on purpose.

const notes = document.querySelectorAll(".gamepad-notes > *");
const reader = new Reader();
/** @type {Map<string, Seat | number>} */
const held = new Map(); // By button: its seat, or the timer of a spare one.
/** @type {string} */
let drawn; // The hub's layout, as the screen last had it.
/** @type {string[]} */
let layout = [];
let reading = !navigator.locks;
let missedUntil = 0;
let hintUntil = 0;
let hasBell = false;

/** @param {string} button */
const plugged = (button) => reader.pads.some((pad) => button.startsWith(pad));
const inLobby = () => Boolean(document.querySelector(".set.lobby"));
// In a game, the spare buttons of a pad that is in use are only there to be fiddled with.
const sparesCount = () => inLobby() || !layout.some(plugged);

function look() {
  const set = document.querySelector("[data-keyboard]");
  if (set && set.dataset.gamepad !== drawn) layout = JSON.parse((drawn = set.dataset.gamepad));
  const pads = () => (set && reading && !document.hidden && navigator.getGamepads?.()) || [];
  for (const edge of reader.look(pads, () => performance.now())) (edge.down ? press : release)(edge);
  // A seat that is awake has its clock set, and can say in a race that it was not pressed.
  layout.forEach((button, at) => plugged(button) && (seat(IDS[at]).whenPinged = look));
  const bellPlugged = layout.length > 0 && plugged(layout[0]);
  if (bellPlugged !== hasBell) seat(IDS[0]).onGamepad((hasBell = bellPlugged));
  if (layout.length && layout.every(plugged)) missedUntil = performance.now() + MISSED_MS;
  const shown = !isLearning() && note();
  for (const one of notes) if (one.hidden === (one.id === shown)) one.hidden = !one.hidden;
}

function note() {
  const now = performance.now();
  if (now < hintUntil && sparesCount()) return "gamepad-spare";
  if (now < missedUntil && !layout.every(plugged)) return "gamepad-unplugged";
  return reader.pads.length > 0 && inLobby() && "gamepad-again";
}

/** @param {Edge} edge */
function press({ button, when }) {
  if (isLearning()) return remember(learn(button));
  const id = IDS[layout.indexOf(button)];
  if (id) {
    held.set(button, seat(id));
    seat(id).press(when);
  } else if (inLobby() && !layout.some(plugged)) {
    startLearning();
  } else if (sparesCount()) {
    hintUntil = performance.now() + HINT_MS;
    held.set(button, setTimeout(() => sparesCount() && startLearning(), RELEARN_MS));
  }
}

/** @param {Edge} edge */
function release({ button, when }) {
  const holder = held.get(button);
  held.delete(button);
  if (typeof holder === "object") holder.release(when);
  else clearTimeout(holder);
}

/** @param {string[] | null} learnt */
function remember(learnt) {
  if (!learnt) return;
  [layout, hintUntil] = [learnt, 0];
  post("/api/gamepad", { buttons: learnt });
}

function keepLooking() {
  setTimeout(keepLooking, reader.pads.length ? LOOK_MS : IDLE_MS);
  look();
}

// Every window in view is told of a pad, and two that read it would make each press twice.
function takeTurns() {
  if (document.hidden || !document.querySelector("[data-keyboard]")) return;
  navigator.locks?.request("gamepad", async () => {
    if (document.hidden) return;
    reading = true;
    await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
    reading = false;
  });
}

document.getElementById("gamepad-again").addEventListener("click", startLearning);
addEventListener("gamepadconnected", look);
document.addEventListener("visibilitychange", takeTurns);
takeTurns();
keepLooking();
