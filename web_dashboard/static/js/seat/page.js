// The seat page. It names its seat to the hub, which gives it one if it has none.

import { inHand, loaded, withGame } from "../games.js";
import { memory } from "../memory.js";
import { carry } from "../post.js";
import { show } from "../screen.js";
import { tapAs } from "../taps.js";
import { buzz, showHold, wire } from "./button.js";
import { pause } from "./clock.js";
import { noticeLostPlace, watchJoining } from "./joining.js";
import { overTheLine, Seat } from "./protocol.js";
import { inTouch } from "./secrets.js";
import "../seating.js";

const LATENCY_MS = 40; // A slow touch screen stamps a finger this late.
const SETTLE_MS = 400; // The screen that shows a press follows the hub's ack within this time.
const YOUR_TURN_MS = [120, 80, 120];
const BACK_TO_THE_GAME = '[data-post="/api/move"]:not([data-adds-up]), [data-post="/api/pause"], [data-give-back], [data-leave]';

const kept = memory("localStorage", "seat");
/** @type {string | null} */
let id = kept.read();
/** @type {Seat} */
let seat;

async function heard() {
  do await pause(SETTLE_MS / 4);
  while (!seat.heard);
  await pause(SETTLE_MS);
}

const ownName = () => document.querySelector(".seat[data-name]")?.dataset.name;

/** @param {string} given */
function sitDown(given) {
  id = given;
  kept.write(id);
  tapAs(id);
  seat = new Seat(id, LATENCY_MS);
  seat.whenLit = ({ mode }) => (document.body.dataset.light = mode);
  wire(seat, () => inHand(heard));
}

/** @param {HTMLElement[]} added */
function drawn(added) {
  if (added.some(({ dataset }) => "buzz" in dataset)) buzz(YOUR_TURN_MS);
  noticeLostPlace();
  inTouch();
  withGame((game) => game.drawn?.(added));
}

carry(({ move, player }) => (move === "ring" && player === ownName() ? inHand(heard) : undefined));
watchJoining(() => id);
await loaded;
show("seat", {
  ...overTheLine,
  ownSeat: () => id,
  line: (line) => (seat ? seat.sayHello() : sitDown(line.seat)),
  seat(message) {
    overTheLine.seat(message);
    inTouch();
  },
  drawn,
  press: showHold,
});

document.addEventListener("click", ({ target }) => {
  /** @type {[HTMLDetailsElement, HTMLElement]} */
  const [panel, opener] = [document.querySelector(".more"), target.closest("[data-more]")];
  if (opener) {
    panel.open = true;
    if (opener.dataset.more) panel.querySelector(opener.dataset.more)?.scrollIntoView();
  }
  if (target.closest(BACK_TO_THE_GAME)) panel.open = false;
});
