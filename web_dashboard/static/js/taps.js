// What a finger came down on, and when. The hub's guard decides whether that counts.

import { isFoldedAway } from "./fit.js";
import { randomName } from "./stream.js";

/**
 * @typedef {{at: number, box: DOMRect | null}} Change `box` is where the control was, if anywhere.
 * @typedef {{post: string, body: Record<string, any>}} Asked
 * @typedef {ReturnType<typeof look> & {control: Element, at: number}} Departure
 * @typedef {{when: ReturnType<typeof began>, under?: ReturnType<typeof describe>, gone?: Departure}} Landing
 */

const CONTROLS = "#screen button, #screen [data-post]";

const PANELS = ".more, .drawer";
const ANSWERS_A_TAP = "button, a, input, select, label, summary, [data-post]";

const SIDES = /** @type {const} */ (["left", "top", "right", "bottom"]);
const CHANGES_KEPT = 8;
const DEPARTURES_KEPT_MS = 3000;

/** @type {{page: string, seat: string | null}} */
const speaker = { page: randomName(12), seat: null };
/** @type {WeakMap<Element, {number: number, changes: Change[]}>} */
const known = new WeakMap();
let numbered = 0;
/** @type {{rev: number | null, drawn: number | null}} */
let shown = { rev: null, drawn: null };
/** @type {Landing | null} */
let touch = null; // The last finger that came down.
/** @type {Departure[]} */
let departures = []; // The controls that have just left their places, the latest first.

/**
 * The hub then tells others whose phone it was.
 * @param {string} seat
 */
export function tapAs(seat) {
  speaker.seat = seat;
}

/**
 * Call it before each screen. Gives the function to call after, before anything glides.
 * @param {boolean} live
 */
export function watchControls(live) {
  const opened = document.querySelector("#screen[data-live]");
  const before = new Map(controls().map((control) => [control, look(control)]));
  return () => {
    const now = performance.now();
    for (const control of opened ? controls() : []) {
      const [was, is] = [before.get(control), look(control)];
      if (was?.meaning !== is.meaning) noteChange(control, null);
      else if (SIDES.some((side) => Math.abs(was.box[side] - is.box[side]) > 1)) noteChange(control, was.box);
      else before.delete(control);
    }
    const left = [...before].filter(([, was]) => opened && was.asks).map(([control, was]) => ({ ...was, control, at: now }));
    departures = [...left, ...departures.filter(isRecent)];
    if (rev() !== shown.rev) shown = { rev: rev(), drawn: live ? now : null };
  };
}

/**
 * Returns a clicked control's `dataset` as the finger found it, and `tap()` for the request.
 * @param {HTMLElement} element
 * @param {MouseEvent} click
 */
export function landing(element, click) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const byKey = !click.detail || !touch;
  /** @type {Landing} */
  const { when, under } = byKey ? { when: began(click, x + width / 2, y + height / 2) } : touch;
  const { data, where } = under?.element === element ? under : describe(element, ...when.finger);
  return { data, tap: () => ({ ...speaker, ...when, ...where, sent: performance.now() }) };
}

/**
 * If a click hit nothing, this returns the request of any control that has just left that place.
 * The hub never grants it, but says who was quicker.
 * @param {MouseEvent} click
 * @returns {Asked | null}
 */
export function missed(click) {
  if (!click.detail || !touch?.gone) return null;
  const { asks, box, control } = touch.gone;
  const where = { control: facts(control).number, does: kind(asks), box: SIDES.map((side) => box[side]), gone: true };
  return { post: asks.post, body: { ...asks.body, page_tap: { ...speaker, ...touch.when, ...where, sent: performance.now() } } };
}

/**
 * @param {Event} event
 * @param {number} x
 * @param {number} y
 * @returns {{rev: number, drawn: number | null, finger: [number, number], over_seat: boolean, down: number}}
 */
function began({ timeStamp }, x, y) {
  const down = Math.min(timeStamp || Infinity, performance.now());
  const over_seat = document.elementsFromPoint(x, y).some((element) => element.matches("[data-button]"));
  return { rev: rev(), drawn: rev() === shown.rev ? shown.drawn : null, finger: [x, y], over_seat, down };
}

/**
 * @param {HTMLElement} element
 * @param {number} x
 * @param {number} y
 */
function describe(element, x, y) {
  const box = element.getBoundingClientRect();
  const { number, changes } = facts(element);
  // A control that has only grown or slid is new to a finger on the part that was not there.
  const appeared = changes.find((change) => !covers(change.box, x, y))?.at ?? null;
  const { meaning } = look(element);
  const others = departedFrom(element, x, y).filter((was) => was.control !== element || was.meaning !== meaning);
  const replaced = [...new Set(others.map((was) => kind(was.asks)))];
  const where = { control: number, does: kind(request(element)), appeared, replaced, box: SIDES.map((side) => box[side]) };
  return { element, data: { ...element.dataset }, where };
}

/**
 * @param {Element} target What is in that place now.
 * @param {number} x
 * @param {number} y
 */
function departedFrom(target, x, y) {
  return departures.filter((was) => isRecent(was) && covers(was.box, x, y) && was.panel === panelOf(target));
}

/**
 * @param {DOMRect | null} box
 * @param {number} x
 * @param {number} y
 */
const covers = (box, x, y) => box !== null && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
/** @param {Departure} departure */
const isRecent = ({ at }) => performance.now() - at < DEPARTURES_KEPT_MS;
/** @param {Element} element */
const panelOf = (element) => element.closest(PANELS)?.className;
/** @param {Asked | null} asks */
const kind = (asks) => asks && (asks.body.move ?? asks.body.edit ?? asks.post);

/**
 * @param {HTMLElement} control
 * @returns {Asked | null}
 */
export function request(control) {
  const { post, body, edit } = control.dataset;
  if (edit) return { post: "/api/seating", body: { edit, animal: control.closest("[data-animal]")?.dataset.animal } };
  return post ? { post, body: JSON.parse(body) } : null;
}

const controls = () => [...document.querySelectorAll(CONTROLS)];
const rev = () => Number(document.querySelector("[data-rev]")?.dataset.rev);

/** @param {Element} control */
function facts(control) {
  if (!known.has(control)) known.set(control, { number: ++numbered, changes: [] });
  return known.get(control);
}

/** @param {HTMLElement & {disabled?: boolean}} control */
function look(control) {
  const asks = request(control);
  const body = JSON.stringify({ ...asks?.body, rev: null });
  // [data-same] means the same whatever it says, as a player's button does while their name is typed.
  const meaning = [asks?.post, body, control.disabled, "same" in control.dataset || control.textContent].join();
  const folded = isFoldedAway(control);
  const box = folded ? new DOMRect() : control.getBoundingClientRect();
  return { meaning, box, asks: folded || control.disabled ? null : asks, panel: panelOf(control) };
}

/**
 * @param {Element} control
 * @param {DOMRect | null} box
 */
function noteChange(control, box) {
  const { changes } = facts(control);
  changes.unshift({ at: performance.now(), box });
  changes.splice(CHANGES_KEPT);
}

addEventListener(
  "pointerdown",
  (event) => {
    const { target, clientX: x, clientY: y } = event;
    const control = target.closest(CONTROLS);
    const [gone] = target.closest(ANSWERS_A_TAP) ? [] : departedFrom(target, x, y);
    touch = { when: began(event, x, y), under: control && describe(control, x, y), gone };
  },
  true,
);

// Whoever scrolls is looking for something else.
for (const scrolling of ["pointercancel", "wheel"]) addEventListener(scrolling, () => (departures = []), { passive: true });

// A panel that opens or shuts can bring a control under the finger that did it.
addEventListener(
  "toggle",
  () => {
    const control = touch && document.elementFromPoint(...touch.when.finger)?.closest(CONTROLS);
    if (control) noteChange(control, null);
  },
  true,
);
