// A USB arcade encoder or Buzz! controllers at the TV. Their buttons are the keyboard's seats.

import { memory } from "../memory.js";
import { post } from "../post.js";
import { seat } from "../seat/keys.js";
import { isLearning, learn, startLearning } from "./learning.js";
import { Names, padOf } from "./names.js";
import { Reader } from "./reader.js";

/** @import { Seat } from "../seat/protocol.js" */
/** @import { Edge } from "./reader.js" */

const IDS = ["key-bell", "key-challenge", ...[1, 2, 3, 4, 5, 6, 7].map((number) => `key-${number}`)];
const LOOK_MS = 4; // The shortest timer that browsers keep to.
const IDLE_MS = 50;
const ONE_PRESS_MS = 50; // A driver that shows a pad as two reports each press twice within this.
const RELEARN_MS = 3000;
const HINT_MS = 5000;
const MISSED_MS = 60_000; // After that, the table has put the buttons away on purpose.

const notes = document.querySelectorAll(".gamepad-notes > *");
const which = document.getElementById("gamepad-which");
const names = new Names(memory("sessionStorage", "gamepads"));
const reader = new Reader(names);
/** @type {Map<string, Seat | number | null>} */
const held = new Map(); // This maps each held button to its seat, or to its timer if it is spare.
/** @type {Edge[]} */
const jobless = []; // Presses that may yet turn out to be doubles.
let jobPressed = -Infinity;
/** @type {string} */
let drawn; // The hub's layout, as the screen last had it.
/** @type {string[]} */
let layout = [];
let reading = !navigator.locks;
let missedUntil = 0;
let hintUntil = 0;
let hasBell = false;

/** @param {string} button */
const plugged = (button) => names.all.includes(padOf(button));
const inLobby = () => Boolean(document.querySelector(".set.lobby"));
// In a game, the spare buttons of a pad that is in use are only there to be fiddled with.
const sparesCount = () => inLobby() || !layout.some(plugged);

function look() {
  const set = document.querySelector("[data-keyboard]");
  if (set && set.dataset.gamepad !== drawn) layout = JSON.parse((drawn = set.dataset.gamepad));
  const seats = set?.dataset.seats.split(/[ ,]/) ?? [];
  const played = layout.filter((_, at) => seats.includes(IDS[at]));
  const inUse = isLearning() ? [] : [...played, ...layout.slice(0, 2)];
  names.taught = [...new Set(layout.map(padOf))];
  names.inUse = inUse.map(padOf);
  const pads = () => (set && reading && !document.hidden && navigator.getGamepads?.()) || null;
  for (const edge of reader.look(pads, () => performance.now())) (edge.down ? press : release)(edge);
  // A seat that is awake has its clock set, and can say in a race that it was not pressed.
  layout.forEach((button, at) => plugged(button) && (seat(IDS[at]).whenPinged = look));
  const bellPlugged = layout.length > 0 && plugged(layout[0]);
  if (bellPlugged !== hasBell) seat(IDS[0]).onGamepad((hasBell = bellPlugged));
  if (layout.length && layout.every(plugged)) missedUntil = performance.now() + MISSED_MS;
  if (names.wanted) askFor(IDS[layout.indexOf(inUse[names.inUse.indexOf(names.wanted)])], set);
  const shown = !isLearning() && note();
  for (const one of notes) if (one.hidden === (one.id === shown)) one.hidden = !one.hidden;
}

/**
 * Shows whose button is to be pressed, so that pads which look alike can be told apart.
 * @param {string} id
 * @param {HTMLElement} set
 */
function askFor(id, { dataset }) {
  const at = dataset.seats.split(" ").findIndex((team) => team.split(",").includes(id));
  const art = at < 0 ? id.replace("key-", "") : `animals/${dataset.animals.split(" ")[at]}`;
  const [picture, src] = [which.querySelector("img"), `/static/art/${art}.svg`];
  if (picture.getAttribute("src") !== src) picture.setAttribute("src", src);
}

function note() {
  const now = performance.now();
  if (names.wanted) return which.id;
  if (now < hintUntil && sparesCount()) return "gamepad-spare";
  if (now < missedUntil && !layout.every(plugged)) return "gamepad-unplugged";
  return reader.hasPads && inLobby() && "gamepad-again";
}

/** @param {Edge} edge */
function press(edge) {
  const id = !isLearning() && IDS[layout.indexOf(edge.button)];
  held.set(edge.button, id ? seat(id) : null);
  if (id) {
    jobPressed = performance.now();
    seat(id).press(edge.when);
  } else if (jobless.push(edge) === 1) {
    setTimeout(pressJobless, ONE_PRESS_MS, performance.now());
  }
}

/**
 * If a pad appears twice, the first is kept. The later one is a driver's copy, which may vanish.
 * @param {number} began
 */
function pressJobless(began) {
  const edges = jobless.splice(0).sort((one, other) => one.pad - other.pad);
  const { button } = edges[0];
  if (isLearning()) return remember(learn(edges.map((edge) => edge.button)));
  if (names.answer(edges.map(({ pad }) => pad)) || jobPressed > began - ONE_PRESS_MS) return;
  if (inLobby() && !layout.some(plugged)) {
    startLearning();
  } else if (sparesCount()) {
    hintUntil = performance.now() + HINT_MS;
    if (held.has(button)) held.set(button, setTimeout(() => sparesCount() && startLearning(), RELEARN_MS));
  }
}

/** @param {Edge} edge */
function release({ button, when }) {
  const holder = held.get(button);
  held.delete(button);
  if (typeof holder === "object") holder?.release(when);
  else clearTimeout(holder);
}

/** @param {string[] | null} learnt */
function remember(learnt) {
  if (!learnt) return;
  [layout, hintUntil] = [learnt, 0];
  post("/api/gamepad", { buttons: learnt });
}

function keepLooking() {
  setTimeout(keepLooking, reader.hasPads ? LOOK_MS : IDLE_MS);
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
