// A keyboard at the TV as the bell, the challenge button and seats.
// A key is a seat once it has been pressed, or has a player.

import { inHand } from "../games.js";
import { memory } from "../memory.js";
import { forThePage } from "./focus.js";
import { Seat } from "./protocol.js";

const LATENCY_MS = 25; // A keyboard's scan, debounce and USB poll.

// After the demo's keys come those of an I-PAC or a Makey Makey.
/** @type {Record<string, string[]>} */
const KEYS = {
  "key-bell": ["Space", "KeyM", "KeyZ"],
  "key-challenge": ["Enter", "NumpadEnter", "Backspace", "KeyM", "KeyX"],
  "key-1": ["Digit1", "Numpad1", "ArrowUp"],
  "key-2": ["Digit2", "Numpad2", "ArrowRight"],
  "key-3": ["Digit3", "Numpad3", "ArrowDown"],
  "key-4": ["Digit4", "Numpad4", "ArrowLeft"],
  "key-5": ["Digit5", "Numpad5", "KeyA"],
  "key-6": ["Digit6", "Numpad6", "KeyS"],
  "key-7": ["Digit7", "Numpad7", "KeyD"],
};

const used = memory("sessionStorage", "keys");
/** @type {Map<string, Seat>} */
const seats = new Map();
const down = new Set();

const wanted = () => document.querySelector("[data-keyboard]");
/** @param {string} code */
const idsOf = (code) => Object.keys(KEYS).filter((id) => KEYS[id].includes(code));

/** @param {string} id */
export function seat(id) {
  if (!seats.has(id)) {
    seats.set(id, new Seat(id, LATENCY_MS));
    used.write([...seats.keys()]);
  }
  return seats.get(id);
}

/** Call it after each screen, so that a page which has only just opened speaks for the players' keys. */
export function seatThePlayers() {
  for (const id of wanted()?.dataset.seats.split(/[ ,]/) ?? []) if (Object.hasOwn(KEYS, id)) seat(id);
}

function releaseAll() {
  down.clear();
  seats.forEach((one) => one.release());
}

addEventListener("keydown", (event) => {
  const ids = idsOf(event.code);
  if (!ids.length || !wanted() || forThePage(event)) return;
  event.preventDefault();
  if (event.repeat) return;
  down.add(event.code);
  for (const id of ids) seat(id).press(event, inHand());
});
addEventListener("keyup", (event) => {
  if (event.key === "Meta") releaseAll(); // macOS hides the other keys' releases while it is down.
  if (!down.delete(event.code)) return;
  event.preventDefault();
  for (const id of idsOf(event.code)) {
    if (!KEYS[id].some((code) => down.has(code))) seat(id).release(event);
  }
});
addEventListener("blur", releaseAll);
document.addEventListener("visibilitychange", releaseAll);

if (wanted()) for (const id of [used.read()].flat()) if (Object.hasOwn(KEYS, id)) seat(id);
