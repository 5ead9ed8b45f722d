// Shows each hold filling, from the hub's `press` events.

import { sweep } from "./motion.js";
import { markNames } from "./names.js";

/** @import { Press } from "./stream.js" */

const TAP_MS = 150; // A tap should not flash a card.
const LINGER_MS = 400; // It goes by itself, as the release may never be heard.

/** @type {Map<string, Element>} */
const cards = new Map();

/**
 * @param {Press} press
 * @param {string} [animal]
 */
export function showPress({ button, seat, down, hold, seconds }, animal) {
  const shared = button !== "seat";
  const key = shared ? "shared" : `seat ${seat}`;
  cards.get(key)?.remove();
  cards.delete(key);
  if (!down || !hold) return;

  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("hold"));
  const card = /** @type {Element} */ (content.firstElementChild.cloneNode(true));
  card.querySelector("b").textContent = hold;
  markNames(card);
  card.querySelector(".buttons").append(...pictures(button, animal));
  document.getElementById("holds").append(card);
  cards.set(key, card);
  card.animate({ opacity: [0, 0] }, TAP_MS);
  sweep(card.querySelector(".meter i"), 0, 1, seconds);
  setTimeout(() => card.remove(), seconds * 1000 + LINGER_MS);
}

/**
 * @param {string} button
 * @param {string} [animal]
 */
function pictures(button, animal) {
  if (button !== "seat" && document.querySelector('.set[data-bell="key"]')) return [];
  const one = button === "seat" && animal ? `animals/${animal}` : button;
  return (button === "both" ? ["bell", "challenge"] : [one]).map((name) =>
    Object.assign(new Image(), { src: `/static/art/${name}.svg`, alt: "" }),
  );
}
