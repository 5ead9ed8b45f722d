// The on-screen bell, challenge button and seats. They only press mock pins and simulated seats.

import { post, queue } from "./post.js";

/**
 * @typedef {object} Contact
 * @property {string} route
 * @property {object} body
 * @property {boolean} down
 * @property {boolean} sent The hub may hold it down.
 */

const BUTTONS = ".panel [data-pin], .panel [data-seat]";
const RETRY_MS = 1000;

const inOrder = queue();
/** @type {Map<string | number, HTMLElement>} */
const fingers = new Map(); // A key or a pointer, and the button under it.
/** @type {Map<string, Contact>} */
const contacts = new Map(); // The key is the button's name.
/** @type {HTMLElement} */
let tabbedTo;

/** @param {HTMLElement} button */
function contactsOf({ dataset: { pin, seat } }) {
  /** @type {[name: string, route: string, body: object][]} */
  const named = pin
    ? pin.split(" ").map((button) => [button, "/api/mock/pin", { button }])
    : [[`seat ${seat}`, "/api/mock/seat", { seat }]];
  return named.map(([name, route, body]) => {
    if (!contacts.has(name)) contacts.set(name, { route, body, down: false, sent: false });
    return contacts.get(name);
  });
}

// A contact is down while any finger is on it: a key and the mouse may share one.
function update() {
  const pressed = new Set(fingers.values());
  for (const button of document.querySelectorAll(BUTTONS)) {
    button.toggleAttribute("data-down", pressed.has(button));
  }
  const closed = new Set([...pressed].flatMap(contactsOf));
  for (const contact of contacts.values()) {
    const down = closed.has(contact);
    if (down === contact.down) continue;
    contact.down = down;
    inOrder(() => send(contact, down));
  }
}

/**
 * @param {Contact} contact
 * @param {boolean} down
 */
async function send(contact, down) {
  contact.sent ||= down;
  const heard = await post(contact.route, { ...contact.body, down });
  if (down) return;
  if (heard) contact.sent = false;
  else setTimeout(() => inOrder(() => stuck(contact) && send(contact, false)), RETRY_MS);
}

/** @param {Contact} contact */
function stuck(contact) {
  return contact.sent && !contact.down && document.querySelector(BUTTONS);
}

/**
 * @param {string | number} finger
 * @param {HTMLElement} button
 */
function press(finger, button) {
  fingers.set(finger, button);
  update();
}

/** @param {string | number} finger */
function release(finger) {
  if (fingers.delete(finger)) update();
}

function releaseAll() {
  fingers.clear();
  update();
}

/**
 * Space and Enter still work a control that was reached with Tab.
 * @param {KeyboardEvent} event
 */
function buttonFor({ code, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || target.matches("input, select")) return null;
  if (["Space", "Enter"].includes(code) && target === tabbedTo) {
    return target.matches(BUTTONS) ? target : null;
  }
  return document.querySelector(`.panel [data-keys~="${CSS.escape(code)}"]`);
}

addEventListener("keydown", (event) => {
  const button = buttonFor(event);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) press(event.code, button);
});
addEventListener("keyup", (event) => {
  if (event.code === "Tab") tabbedTo = event.target;
  if (event.key === "Meta") releaseAll(); // macOS hides the other keys' releases while it is down.
  if (fingers.has(event.code)) event.preventDefault();
  release(event.code);
});
addEventListener("pointerdown", (event) => {
  tabbedTo = null;
  const button = event.target.closest(BUTTONS);
  if (!button || event.button) return;
  button.setPointerCapture(event.pointerId);
  press(event.pointerId, button);
});
for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(end, (event) => release(event.pointerId));
}
addEventListener("contextmenu", (event) => event.target.closest(BUTTONS) && event.preventDefault());
addEventListener("blur", releaseAll);
document.addEventListener("visibilitychange", releaseAll);
// A page that is closing cannot wait for its queue.
addEventListener("pagehide", () => {
  for (const { route, body, sent } of contacts.values()) {
    if (sent) post(route, { ...body, down: false });
  }
});
