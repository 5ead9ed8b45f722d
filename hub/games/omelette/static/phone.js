// Cooking by touch: tap a tile to turn it over, and drag it, or tap a place and then the tile.

import { fit } from "/static/js/fit.js";
import { Pan } from "./pan.js";

export { drawn, ring as pressed };

const DRAG_PX = 10;
const REACH = 1.1; // A tile snaps to a place that is this many of its widths away.

const pan = new Pan();
/** @type {Map<number, {tile: number, x: number, y: number, moved: boolean}>} */
const drags = new Map(); // The key is the pointer's id.
/** @type {number | null} */
let chosen = null; // The place that waits for a tile.
/** @type {string | null} */
let ringingFor = null; // The order whose ring is on its way to the screen.

/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(`.worktop ${selector}`)];
const pairs = () => all("[data-tile]").map((tile) => tile.dataset.faces.split(" "));
/** @returns {HTMLElement | null} */
const cooking = () => document.querySelector(".worktop[data-cooking]");
const worktop = () => document.querySelector(".worktop [data-order]")?.dataset ?? {};
const open = () => cooking() && worktop().order !== ringingFor;

/**
 * @param {string} x
 * @param {string} y
 */
const centredOn = (x, y) => `calc(${x} - 50%) calc(${y} - 50%)`;

function drawn() {
  layOut();
  /** @type {HTMLElement | null} */
  const verdict = document.querySelector(".own-verdict[data-unsent]");
  if (verdict) judge(verdict);
}

/**
 * A cook who never rang has sent the hub no pan, so the phone fills in the verdict.
 * @param {HTMLElement} verdict
 */
function judge(verdict) {
  const { name, order, tiles, right, wrong } = JSON.parse(verdict.dataset.unsent);
  pan.cook(name);
  if (!pan.used) return; // Somebody with printed tiles sees only the order.
  const { served, difference } = pan.judged(tiles, order);
  /** @type {(face: string | null) => HTMLElement} */
  const sample = (face) => verdict.querySelector(`[data-face="${face ?? "nothing"}"]`);
  const [ordered, yours] = verdict.querySelectorAll(".plate");
  yours.querySelectorAll(":scope > span").forEach((place, index) => {
    place.replaceChildren(...[...sample(served[index]).children].map((picture) => picture.cloneNode()));
  });
  for (const plate of [ordered, yours]) plate.querySelectorAll(":scope > span")[difference]?.classList.add("mark");
  const isRight = difference < 0;
  verdict.querySelector("p").classList.toggle("right", isRight);
  verdict.querySelector(`[data-stamp="${isRight ? "wrong" : "right"}"]`).setAttribute("hidden", "");
  verdict.querySelector("[data-fit]").textContent = isRight
    ? right
    : wrong.replace("{served}", sample(served[difference]).dataset.capital).replace("{wanted}", sample(order[difference]).dataset.word);
  verdict.classList.add("judged");
  fit(verdict);
}

/** Only `style` survives a screen, so that is where the tiles' places go. */
function layOut() {
  const { order, coming, onBoard, inPan } = worktop();
  if (order) pan.cook(order);
  if (coming !== undefined) pan.empty(); // An order that is dealt again after an undo starts afresh.
  if (!open()) {
    chosen = null;
    drags.clear();
  }
  const [places, homes, faces] = [all("[data-place]"), all("[data-home]"), pairs()];
  places.forEach((place, index) => place.setAttribute("aria-pressed", String(index === chosen)));
  all("[data-tile]").forEach((element, tile) => {
    const { place, side } = pan.tiles[tile];
    const { x, y, size } = (places[place] ?? homes[tile]).dataset;
    const face = element.dataset.words?.split("|")[side] ?? faces[tile][side];
    const label = place === null ? onBoard : inPan.replace("{place}", places[place].getAttribute("aria-label"));
    element.setAttribute("aria-label", label.replace("{tile}", face));
    /** @type {HTMLElement} */ (element.firstElementChild).style.transform = `rotateY(${side * 180}deg)`;
    if ([...drags.values()].some((drag) => drag.tile === tile && drag.moved)) return;
    Object.assign(element.style, { translate: centredOn(`${x}em`, `${y}em`), scale: size, zIndex: "" });
    delete element.dataset.down;
  });
}

/**
 * What goes with a ring. The pan is locked until `settled`, and from then on by the screen.
 * @param {() => Promise<void>} settled
 */
function ring(settled) {
  if (!cooking()) return undefined;
  ringingFor = worktop().order;
  layOut();
  settled().then(() => {
    ringingFor = null;
  });
  return { pan: pan.faces(pairs()) };
}

/** @param {number} tile */
function tap(tile) {
  if (chosen === null) pan.turn(tile);
  else put(tile, chosen);
}

/**
 * @param {number} tile
 * @param {number | null} place
 */
function put(tile, place) {
  pan.put(tile, place);
  chosen = null;
}

/** @param {PointerEvent} event */
function placeNear({ clientX, clientY }) {
  const distances = all("[data-place]").map((place) => {
    const { x, y, width } = place.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY) / width;
  });
  const nearest = Math.min(...distances);
  return nearest < REACH ? distances.indexOf(nearest) : null;
}

addEventListener("pointerdown", ({ target, button, pointerId, clientX: x, clientY: y }) => {
  if (button || !open()) return;
  const element = target.closest(".worktop [data-tile]");
  if (!element) return touch(target);
  element.setPointerCapture(pointerId);
  drags.set(pointerId, { tile: Number(element.dataset.tile), x, y, moved: false });
});

addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
  const drag = drags.get(pointerId);
  if (!drag || !(drag.moved ||= Math.hypot(clientX - drag.x, clientY - drag.y) > DRAG_PX)) return;
  const element = all("[data-tile]")[drag.tile];
  const { x, y } = cooking().getBoundingClientRect();
  const translate = centredOn(`${clientX - x}px`, `${clientY - y}px`);
  element.dataset.down = "";
  Object.assign(element.style, { translate, scale: 1.2, zIndex: 3 });
});

addEventListener("pointerup", (event) => {
  const drag = drags.get(event.pointerId);
  if (!drags.delete(event.pointerId)) return;
  if (drag.moved) put(drag.tile, placeNear(event));
  else tap(drag.tile);
  layOut();
});

addEventListener("pointercancel", ({ pointerId }) => drags.delete(pointerId) && layOut());

addEventListener("contextmenu", (event) => event.target.closest(".worktop") && event.preventDefault());

// A keyboard or a switch clicks with no pointer.
addEventListener("click", ({ target, detail }) => detail === 0 && open() && touch(target));

/** @param {Element} target */
function touch(target) {
  const { tile, place, home } = target.closest(".worktop button")?.dataset ?? {};
  if (tile) tap(Number(tile));
  if (place) chosen = chosen === Number(place) ? null : Number(place);
  if (home) put(Number(home), null);
  layOut();
}
