// Keeps #screen as the hub draws it. templates/stage.html lists the data- attributes.

import { stayAwake } from "./awake.js";
import { fit } from "./fit.js";
import { morph } from "./morph.js";
import { glide, flyIn } from "./motion.js";
import { ownLanguage, watchOffer } from "./offer.js";
import { listen } from "./stream.js";
import { watchControls } from "./taps.js";
import { countDown } from "./timer.js";
import { afterTyping } from "./typing.js";
import { reword } from "./words.js";
import "./post.js";

/** @import { Handlers } from "./stream.js" */

const screen = document.getElementById("screen");
const rev = () => screen.querySelector("[data-rev]")?.dataset.rev;
/** @type {WeakMap<Element, string>} */
const varsSet = new WeakMap(); // Each element's data-vars, as they were last applied.
// The moves in the TV's drawer are half of its HTML, and would slow each ring while nobody sees them.
const IF_OPEN = /<!--if open-->.*<!--end if-->/s;
let leftOut = ""; // The whole of the last screen, if that part was not drawn.

/**
 * @typedef {object} Page
 * @property {(added: HTMLElement[]) => void} [drawn] This is called after each screen is drawn.
 * @property {() => string} [ownSeat] This returns a phone's seat.
 * @property {boolean} [touch] The TV is a touch screen.
 */

/**
 * @param {string} page
 * @param {Page & Handlers} [parts]
 */
export function show(page, { drawn, ownSeat, touch, ...handlers } = {}) {
  dress();
  stayAwake();
  document.fonts.addEventListener("loadingdone", () => fit(screen));
  addEventListener("resize", () => fit(screen));
  screen.addEventListener("toggle", () => fit(screen), true);
  listen(() => ({ page, seat: ownSeat?.() ?? "", offer: ownLanguage(), touch: touch ? "1" : "" }), {
    ...handlers,
    frame: reword,
    screen: (html, first) => afterTyping(html, () => draw(html, first, drawn)),
  });
}

/**
 * @param {string} html
 * @param {boolean} first
 * @param {Page["drawn"]} drawn
 */
function draw(html, first, drawn) {
  const slide = glide(screen);
  const noteChanges = watchControls(!first);
  const before = rev();
  const shown = screen.querySelector(".drawer[open]") ? html : html.replace(IF_OPEN, "");
  leftOut = shown === html ? "" : html;
  const added = morph(screen, shown);
  if (rev() !== before) stayAwake(); // A seat that comes or goes by itself is not play.
  watchOffer();
  dress();
  noteChanges();
  slide();
  flyIn(added);
  for (const { dataset } of added) {
    if (dataset.broken) console.error(`${dataset.broken} cannot be drawn. The hub's log says why.`);
  }
  drawn?.(added);
  screen.dataset.live = "";
}

/** Call it before the drawer opens. */
export function fillDrawer() {
  if (!leftOut) return;
  const whole = document.createElement("template");
  whole.innerHTML = leftOut;
  morph(screen.querySelector(".drawer"), whole.content.querySelector(".drawer").innerHTML);
  leftOut = "";
}

function dress() {
  // These set the TV's scale. A :has() on the root would restyle the whole page at every move.
  for (const part of ["touch", "panel"]) {
    document.documentElement.classList.toggle(`with-${part}`, Boolean(screen.querySelector(`:scope > .${part}`)));
  }
  for (const element of screen.querySelectorAll("[data-vars], [style*='--']")) setVars(element);
  countDown(screen);
  fit(screen);
}

/** @param {HTMLElement} element */
function setVars(element) {
  const { dataset, style } = element;
  if (varsSet.get(element) === dataset.vars) return;
  varsSet.set(element, dataset.vars);
  const pairs = (dataset.vars ?? "").matchAll(/([\w-]+)\s*:([^;]*)/g);
  const vars = new Map([...pairs].map(([, name, value]) => [`--${name}`, value.trim()]));
  for (const name of [...style]) {
    if (name.startsWith("--") && !vars.has(name)) style.removeProperty(name);
  }
  for (const [name, value] of vars) style.setProperty(name, value);
}
