// The player's big button: [data-button], wherever the screen has put it.

import { sweep } from "../motion.js";
import { pause } from "./clock.js";
import { forThePage } from "./focus.js";

/** @import { Press } from "../stream.js" */
/** @import { Seat } from "./protocol.js" */

const BUTTON = "[data-button]";
const BELL = ".dome.bell"; // It can stand in the seat's place, and is clicked like any other button.
const SLOW_MS = 400; // Even busy Wi-Fi has acknowledged a press by then.
const LOOK_MS = 100;

/**
 * Browsers allow it only once the page has been touched, and an iPhone never does.
 * @param {number | number[]} pattern In ms.
 */
export function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(pattern);
}

/**
 * @param {Seat} seat
 * @param {() => object | undefined} whenPressed Gives what is to travel with a press.
 */
export function wire(seat, whenPressed) {
  const fingers = new Set();

  /**
   * @param {string | number} finger
   * @param {Event} event
   */
  function press(finger, event) {
    if (!fingers.size) {
      seat.press(event, whenPressed());
      buzz(15);
      showUntilHeard(seat);
    }
    fingers.add(finger);
    document.body.dataset.pressed = "";
  }

  /** @param {Event} [event] */
  function lift(event) {
    fingers.clear();
    seat.release(event);
    delete document.body.dataset.pressed;
    showHold({});
  }

  /**
   * @param {string | number} finger
   * @param {Event} [event]
   */
  function release(finger, event) {
    if (fingers.delete(finger) && !fingers.size) lift(event);
  }

  addEventListener("pointerdown", (event) => {
    if (event.button || !event.target.closest(BUTTON)) return;
    press(event.pointerId, event);
    // The button may be redrawn under the finger, and the release must still be heard.
    document.body.setPointerCapture(event.pointerId);
  });
  addEventListener("pointerup", (event) => release(event.pointerId, event));
  addEventListener("pointercancel", (event) => release(event.pointerId));
  addEventListener("keydown", (event) => {
    const button = aimedAt(event);
    if (!button) return;
    event.preventDefault();
    if (event.repeat) return;
    if (button.matches(BUTTON)) press(event.code, event);
    else button.click();
  });
  addEventListener("keyup", (event) => {
    if (aimedAt(event)) event.preventDefault(); // Otherwise Firefox clicks what has the focus.
    release(event.code, event);
  });
  addEventListener("blur", () => lift());
  document.addEventListener("visibilitychange", () => lift());
  addEventListener("contextmenu", (event) => {
    if (fingers.size || event.target.closest(BUTTON)) event.preventDefault();
  });
}

/**
 * Space works the big button from anywhere on the page, and Enter does so when it has the focus.
 * @param {KeyboardEvent} event
 */
function aimedAt(event) {
  if ([" ", "Enter"].includes(event.key) && event.target.matches(BUTTON)) return event.target;
  if (event.key !== " " || forThePage(event) || document.querySelector(".more[open]")) return null;
  return document.querySelector(BUTTON) ?? document.querySelector(BELL);
}

/**
 * A press is kept until the hub has it, so the button stays down meanwhile, and says why.
 * @param {Seat} seat
 */
async function showUntilHeard(seat) {
  await pause(SLOW_MS);
  while (!seat.heard) {
    document.body.dataset.sending = "";
    await pause(LOOK_MS);
  }
  delete document.body.dataset.sending;
}

/**
 * Takes the hub's `press` event for this seat.
 * @param {Partial<Press>} press
 */
export function showHold({ down, hold, seconds }) {
  const fill = document.querySelector(`${BUTTON} .meter i`);
  const filling = down && hold && "pressed" in document.body.dataset;
  if (fill) sweep(fill, 0, filling ? 1 : 0, filling ? seconds : 0);
}
