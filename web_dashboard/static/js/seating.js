// Changes to the lobby's players: [data-edit] names the change, [data-animal] around it the player.

import "./guests.js";
import { inTurn, post, withdraw } from "./post.js";
import { landing, request } from "./taps.js";
import { NAME_BOX, isOvertaken } from "./typing.js";

/**
 * @param {Element} element
 * @param {string} [state] A selector that it must match too.
 * @returns {element is HTMLInputElement}
 */
const isNameBox = (element, state = "") => element.matches(NAME_BOX + state);

const queued = new Set();

/** @param {Element} control */
const animalOf = (control) => control.closest("[data-animal]")?.dataset.animal;

/**
 * Each letter goes to the hub, so that a game which somebody else starts has the name.
 * @param {HTMLInputElement} box
 */
function saveSoFar(box) {
  if (queued.has(box) || isOvertaken()) return;
  queued.add(box);
  inTurn(() => {
    queued.delete(box);
    return post("/api/name", { animal: animalOf(box), name: box.value, finished: false }, () => {});
  });
}

/** @param {HTMLInputElement} box */
function save(box) {
  const [animal, name] = [animalOf(box), box.value];
  inTurn(async () => {
    const saved = await post("/api/name", { animal, name });
    if (box.value === name) mark(box, saved ? "" : document.getElementById("refusal").textContent);
  });
}

/**
 * @param {HTMLInputElement} box
 * @param {string} refusal Empty if the hub has the name.
 */
function mark(box, refusal) {
  if (!refusal) delete box.dataset.typed;
  box.setCustomValidity(refusal);
}

// A name that was taken is given as soon as it is free, as when two players swap.
new MutationObserver((changes) => {
  for (const { target } of changes) {
    const box = /** @type {HTMLInputElement} */ (target);
    if (!box.matches(`${NAME_BOX}:invalid`) || box.defaultValue !== box.value.trim()) continue;
    withdraw(box.validationMessage);
    mark(box, "");
  }
}).observe(document.body, { subtree: true, attributeFilter: ["value"] });

document.addEventListener("input", ({ target }) => isNameBox(target) && saveSoFar(target));
document.addEventListener("focusout", ({ target }) => {
  // It also fires when the whole window loses focus, and the typing may then go on.
  if (isNameBox(target, "[data-typed]") && target !== document.activeElement) save(target);
});
document.addEventListener("keydown", ({ target, key, isComposing }) => {
  if (key === "Enter" && !isComposing && target.matches(NAME_BOX)) target.blur();
});
document.addEventListener(
  "click",
  ({ target }) => {
    // Safari leaves the focus in a box when a button is tapped.
    if (target.closest("button") && document.activeElement.matches(NAME_BOX)) document.activeElement.blur();
  },
  true,
);
document.addEventListener("click", (click) => {
  const button = click.target.closest("button[data-edit]");
  if (!button) return;
  const { data, tap } = landing(button, click);
  const asks = request(button);
  if (!data.sure || confirm(data.sure)) inTurn(() => post(asks.post, { ...asks.body, page_tap: tap() }));
});
