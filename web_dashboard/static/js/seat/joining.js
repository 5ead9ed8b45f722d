// How a phone gets a place at the table or in a team, gives back one that it took by mistake, and hears that it has lost one.

import { memory } from "../memory.js";
import { inTurn, post, refuse, withdraw } from "../post.js";
import { landing } from "../taps.js";
import { word } from "../words.js";

/**
 * @typedef {ReturnType<typeof landing>["tap"]} Tap
 * @typedef {{name: string, label: string, seat: string | null, playing: boolean, free: boolean}} Place
 */

const DOUBLE_TAP_MS = 500;
const LEAVING_MS = 10000;

const taken = memory("localStorage", "taken"); // {player, had}: the last place, and its seat before.
const held = memory("localStorage", "held"); // The name under which this phone was last shown.
const teamed = memory("localStorage", "teamed"); // Whether it then shared that place.
/** @type {HTMLDialogElement} */
const question = document.querySelector("dialog");

/** @type {() => string} */
let ownSeat;
/** @type {{at: number, yes: (tap: Tap) => void, no: () => void}} */
let asked;
let leftAt = -Infinity;

/** @param {() => string} seat */
export function watchJoining(seat) {
  ownSeat = seat;
  // Enter clicks the form's button too.
  document.addEventListener("click", (click) => {
    if (click.target.closest("[data-give-back], [data-leave]")) leftAt = performance.now();
    /** @type {HTMLButtonElement} */
    const button = click.target.closest("[data-join] button:not([type='button']), [data-take], [data-team], [data-leave-team], [data-give-back], dialog button");
    if (!button) return;
    click.preventDefault();
    const { data, tap } = landing(button, click);
    if (data.take) take(placeOf(data.take), tap);
    else if (data.team) inTurn(() => post("/api/join", { team: data.team, seat: ownSeat(), page_tap: tap() }));
    else if ("leaveTeam" in data) inTurn(() => post("/api/leave-team", { seat: ownSeat(), page_tap: tap() }));
    else if (data.giveBack) giveBack(data.giveBack, JSON.parse(data.seatsInUse), tap);
    else if (button.form) join(button.form, tap);
    else answer(button.value === "yes", tap);
  });
}

/** Call it after each screen. */
export function noticeLostPlace() {
  const { name, inTeam } = document.querySelector(".seat").dataset;
  const before = held.read();
  if (name) {
    question.close();
    if (!before) withdraw(word("removed"));
    if (name !== before) held.write(name);
    if ((inTeam !== undefined) !== teamed.read()) teamed.write(inTeam !== undefined);
  } else if (before && !question.open) {
    if (performance.now() - leftAt > LEAVING_MS) tellOfLoss(before);
    else forget();
    leftAt = -Infinity;
  }
}

const forget = () => held.write(null);

/**
 * The offer outlasts a reload or a refusal, as there is no other way to a place that is in use.
 * @param {string} name
 */
function tellOfLoss(name) {
  const place = placeOf(name);
  // To take a team's place back would put another member out.
  if (place?.playing && !teamed.read()) return ask("lost", place, (tap) => take(placeOf(name) ?? place, tap), forget);
  forget();
  refuse(word("removed"));
  if (!teamed.read()) Object.assign(nameBox(), { value: name }).dataset.typed = "";
}

/**
 * A name that is known at the table may be that person's, or a namesake's. Only they can say.
 * @param {HTMLFormElement} form
 * @param {Tap} tap
 */
function join(form, tap) {
  const fields = Object.fromEntries([...new FormData(form)].map(([name, text]) => [name, String(text).trim() || null]));
  /** @param {Tap} agreed */
  const sitDown = (agreed) => {
    const now = placeOf(fields.name);
    if (now?.free) take(now, agreed);
    else inTurn(() => post("/api/join", { ...fields, seat: ownSeat(), page_tap: agreed() }));
  };
  const place = placeOf(fields.name);
  const couldBecomeThem = place && (place.free || !place.playing) && place.seat !== ownSeat();
  if (couldBecomeThem) ask("namesake", place, sitDown, () => nameBox().focus());
  else sitDown(tap);
}

/**
 * @param {Place} place
 * @param {Tap} tap
 */
function take({ name: player, seat: had }, tap) {
  inTurn(async () => {
    const seated = await post("/api/seat", { player, seat: ownSeat(), rev: tap().rev, page_tap: tap() });
    if (seated) taken.write({ player, had });
    else noticeLostPlace();
  });
}

/**
 * The player has the seat again that they had before, unless that is somebody else's by now.
 * @param {string} player
 * @param {string[]} inUse
 * @param {Tap} tap
 */
function giveBack(player, inUse, tap) {
  const last = taken.read();
  const seat = last?.player === player && last.had && !inUse.includes(last.had) ? last.had : null;
  inTurn(() => post("/api/seat", { player, seat, page_tap: tap() }));
}

/**
 * @param {string} id Of the question's words, which are in seat/page.html.
 * @param {Place} place
 * @param {(tap: Tap) => void} yes
 * @param {() => void} no
 */
function ask(id, { label }, yes, no) {
  for (const part of question.querySelectorAll("[data-part]")) {
    part.textContent = word(`${id}-${part.dataset.part}`).replaceAll("%", () => label);
  }
  asked = { at: performance.now(), yes, no };
  question.showModal();
}

/**
 * @param {boolean} yes
 * @param {Tap} tap
 */
function answer(yes, tap) {
  // The second half of a double tap on Join can land on an answer.
  if (tap().down - asked.at < DOUBLE_TAP_MS) return;
  question.close();
  if (yes) asked.yes(tap);
  else asked.no();
}

/** @param {string | null} typed */
function placeOf(typed) {
  /** @type {Place[]} */
  const places = JSON.parse(document.querySelector(".seat").dataset.places ?? "[]");
  const plain = (/** @type {string} */ name) => name.replace(/\s+/g, " ").replace(/[’‘ʼ]/g, "'");
  const alike = (/** @type {Place} */ { name }) => plain(name).localeCompare(plain(typed ?? ""), undefined, { sensitivity: "accent" }) === 0;
  return places.find(({ name }) => name === typed) ?? places.find(alike);
}

/** @returns {HTMLInputElement} */
const nameBox = () => document.querySelector("[data-join] [name='name']");
