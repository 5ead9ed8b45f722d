// Asks for the bell, the challenge button and each seat. templates/tv/gamepad.html has its words.

import { playCues } from "../sound.js";

const GIVES_UP_MS = 60_000;
const DOUBLE_TAP_MS = 500;

const dialog = document.getElementById("gamepad");
const slots = [...dialog.querySelectorAll("li")];

/** @type {string[]} */
let learnt = [];
/** @type {{button: string | null, at: number}} */
let last = { button: null, at: -Infinity };
/** @type {number} */
let givingUp;

export const isLearning = () => !dialog.hidden;

export function startLearning() {
  learnt = [];
  dialog.hidden = false;
  show();
}

/**
 * Once the bell and challenge are known, the one ends the lesson and the other goes back a step.
 * @param {string[]} buttons All that one press has brought.
 * @returns {string[] | null} The bell, challenge and the seats, once that is all.
 */
export function learn(buttons) {
  const button = buttons.find((one) => learnt.includes(one)) ?? buttons[0];
  const doubled = button === last.button && performance.now() - last.at < DOUBLE_TAP_MS;
  last = { button, at: performance.now() };
  if (doubled) return null;
  const known = learnt.indexOf(button);
  if (known === 0 && learnt.length >= 2) {
    stop();
    playCues(["good"]);
    return learnt;
  }
  if (known === 1) learnt = learnt.slice(0, learnt.length > 2 ? -1 : 0);
  else if (known < 0 && learnt.length < slots.length) learnt.push(button);
  playCues([known < 0 || known === 1 ? "card" : "bad"]);
  show();
  return null;
}

function show() {
  dialog.dataset.step = ["bell", "challenge"][learnt.length] ?? (learnt.length < slots.length ? "seats" : "full");
  slots.forEach((slot, at) => {
    slot.classList.toggle("learnt", at < learnt.length);
    slot.setAttribute("aria-current", String(at === learnt.length));
  });
  clearTimeout(givingUp);
  givingUp = setTimeout(stop, GIVES_UP_MS);
}

function stop() {
  clearTimeout(givingUp);
  dialog.hidden = true;
}

document.getElementById("gamepad-cancel").addEventListener("click", stop);
addEventListener("keydown", ({ key }) => key === "Escape" && stop());
