// Requests to the hub, and its refusals. A click on [data-post] is one: see parts.html.

import { markNames } from "./names.js";
import { landing, missed } from "./taps.js";
import { NAME_BOX } from "./typing.js";
import { word } from "./words.js";

const TIMEOUT_MS = 8000;
const REFUSAL_MS = 5000;

/** @type {number} */
let fading;
let tapRefused = false;
/** @type {(body: Record<string, any>) => object | undefined} */
let carried = () => undefined;

/**
 * Lets a page add to what a button sends, as a phone adds what its owner has built to their ring.
 * @param {typeof carried} extras
 */
export function carry(extras) {
  carried = extras;
}

/** @param {string} sentence */
export function refuse(sentence) {
  const refusal = document.getElementById("refusal");
  refusal.textContent = sentence;
  markNames(refusal);
  refusal.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (refusal.hidden = true), REFUSAL_MS);
}

/**
 * Hides this refusal if it is still shown, as it is no longer true.
 * @param {string} sentence
 */
export function withdraw(sentence) {
  const refusal = document.getElementById("refusal");
  if (refusal.textContent === sentence) refusal.hidden = true;
}

/**
 * Gives the hub's answer. Or shows why there is none, and gives null. It never throws.
 * @param {string} route
 * @param {RequestInit} options
 * @param {(sentence: string) => void} refused
 */
async function ask(route, options, refused) {
  try {
    const response = await fetch(route, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const answer = await response.json();
    if (response.ok) return answer;
    refused(answer.error);
  } catch {
    refused(word("unreachable"));
  }
  return null;
}

/**
 * @param {string} route
 * @param {object} [body]
 */
export function post(route, body = {}, refused = refuse) {
  const headers = { "Content-Type": "application/json" };
  return ask(route, { method: "POST", headers, body: JSON.stringify(body), keepalive: true }, refused);
}

/**
 * Gives a function that runs each job after the one before, so that requests keep their order.
 * @returns {(job: () => unknown) => Promise<unknown>}
 */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (job) => (last = last.then(job).catch(reportError));
}

/** The queue of what the user clicks and types: a name is saved before the game starts. */
export const inTurn = queue();

document.addEventListener("click", (click) => {
  const button = click.target.closest("[data-post]");
  const late = missed(click);
  if (late) inTurn(async () => (tapRefused = !(await post(late.post, late.body))));
  if (late || !button) return;
  const { data, tap } = landing(button, click);
  if (data.sure && !confirm(data.sure)) return;
  const body = JSON.parse(data.body);
  const extras = carried(body);
  inTurn(async () => {
    /** @type {HTMLInputElement | false} */
    const unsaved = data.post === "/api/start" && document.querySelector(`${NAME_BOX}:invalid`);
    if (unsaved) {
      unsaved.focus();
      return refuse(unsaved.validationMessage);
    }
    const counted = await post(data.post, { ...body, ...extras, page_tap: tap() });
    // Whoever has tapped again with success should not still read that it did not count.
    if (counted && tapRefused) document.getElementById("refusal").hidden = true;
    tapRefused = !counted;
  });
});
