// The offer to switch to the browser's own language. It is made until the table has answered it once:
// by declining, by choosing any language, or by starting a game under it.

import { memory } from "./memory.js";

const answered = memory("localStorage", "offer");
const root = document.documentElement;

/** @type {{language?: string, lobby?: boolean}} */
let before = {};

/** The hub offers this language if it has it and the table speaks another. */
export const ownLanguage = () => (answered.read() ? "" : navigator.language.split("-")[0]);

function putAway() {
  answered.write(true);
  root.dataset.answered = "";
}

/** Call it after each screen. */
export function watchOffer() {
  const now = { language: root.lang, lobby: Boolean(document.querySelector('[data-in-lobby]')) };
  const chosen = before.language && before.language !== now.language;
  const passedOver = before.lobby && !now.lobby && document.querySelector(".offer");
  if (chosen || passedOver) putAway();
  before = now;
}

document.addEventListener("click", ({ target }) => target.closest("[data-decline]") && putAway());
