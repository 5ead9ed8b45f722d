// The hub says how long is left when it draws a screen; the page counts down from there.

import { sweep } from "./motion.js";

const SWEPT_MS = 6000; // Until its last seconds a bar steps with the number, so that few frames are drawn.

/** @type {Map<Element, number>} */
const ticking = new Map(); // The key is a timer on the screen.

/** @param {ParentNode} root */
export function countDown(root) {
  ticking.forEach((timeout) => clearTimeout(timeout));
  ticking.clear();
  for (const timer of root.querySelectorAll("[data-left]")) {
    tick(timer, performance.now() + Number(timer.dataset.left) * 1000);
  }
}

/**
 * @param {HTMLElement} timer
 * @param {number} end
 */
function tick(timer, end) {
  const left = Math.max(0, end - performance.now());
  const share = left / 1000 / Number(timer.dataset.seconds) || 0;
  const bar = timer.querySelector(".meter i");
  const paused = "paused" in timer.dataset;
  const sweeps = !paused && left <= SWEPT_MS;
  if (bar) sweep(bar, share, sweeps ? 0 : share, sweeps ? left / 1000 : 0);
  if (paused) return;
  timer.querySelector("b").textContent = String(Math.ceil(left / 1000));
  if (left) ticking.set(timer, setTimeout(tick, (left % 1000) + 1, timer, end));
}
