// The seat's side of the seat protocol, as an ESP32 speaks it.

import { randomName } from "../stream.js";
import { Clock, pause } from "./clock.js";
import { sendUp } from "./uplink.js";

/** @import { Span, Stamped } from "./clock.js" */

const RESEND_MS = 200;
const HELLO_MS = 1000;
const LONELY_MS = 3000;
const EVENT_DELAY_MS = 20; // An idle page may hear of an event just over a frame after its stamp.
const MOST_UNACKED = 64; // A press that finds so many is left out, and so is its release.
const EDGES_AT_ONCE = 12; // A request must have room for other messages too.
const LIGHT_MODES = ["on", "off", "blink"];

/** @type {Map<string, Seat>} */
const seats = new Map();
/** @type {Clock} */
let clock; // A page with no seats does not even keep time.

/** @param {number} ms */
const micros = (ms) => Math.round(ms * 1000);

/**
 * Handlers for the page's stream.
 * @type {{line: () => void, seat: (data: {seat: string, message: unknown}) => void}}
 */
export const overTheLine = {
  line: () => seats.forEach((seat) => seat.sayHello()),
  seat: ({ seat, message }) => seats.get(seat)?.hear(message),
};

export class Seat {
  /** @type {(light: {rgb: string, mode: string}) => void} */
  whenLit = () => {};
  whenPinged = () => {}; // The last chance for a button that has no events to be looked at.
  #id = "";
  #firmware = "web";
  #latency = 0;
  #boot = "";
  #seq = 0;
  /** @type {number | null} */
  #downSince;
  /** @type {Map<number, object>} */
  #unacked;
  #pinged = -Infinity;
  /** @type {number} */
  #resending;

  /**
   * @param {string} id
   * @param {number} latency The most ms that its hardware is taken to need before it stamps an event.
   */
  constructor(id, latency) {
    [this.#id, this.#latency] = [id, latency];
    clock ??= new Clock(rebootAll);
    seats.set(id, this);
    this.reboot();
    setInterval(() => clock.now() - this.#pinged >= LONELY_MS && this.sayHello(), HELLO_MS);
  }

  /** Whether the hub has every press and release. */
  get heard() {
    return !this.#unacked.size;
  }

  /**
   * Tells the hub whether a gamepad has this button now, so that the screens do not call it a key.
   * @param {boolean} plugged
   */
  onGamepad(plugged) {
    const firmware = plugged ? "gamepad" : "web";
    if (firmware === this.#firmware) return;
    this.#firmware = firmware;
    this.sayHello();
  }

  reboot() {
    this.#boot = randomName(8);
    this.#seq = 0;
    this.#downSince = null;
    this.#unacked = new Map();
    this.#pinged = -Infinity;
    this.sayHello();
  }

  sayHello() {
    if (document.hidden) return;
    const slack = micros(this.#latency);
    sendUp(this.#id, [{ t: "hello", v: 1, id: this.#id, boot: this.#boot, fw: this.#firmware, slack }]);
  }

  /**
   * @param {Stamped} event
   * @param {object} [args]
   */
  press(event, args) {
    const span = clock.span(event, this.#latency);
    if (this.#downSince !== null || this.#unacked.size >= MOST_UNACKED) return;
    this.#downSince = span.earliest;
    this.#edge(true, span, args);
  }

  /**
   * With no event the page has lost sight of the button, which may have come up at any time.
   * @param {Stamped} [event]
   */
  release(event) {
    const span = clock.span(event ?? { timeStamp: Infinity }, this.#latency);
    if (this.#downSince === null) return;
    if (!event) span.earliest = this.#downSince;
    this.#downSince = null;
    this.#edge(false, span);
  }

  /** @param {any} message As it came: each field is checked here. */
  hear(message) {
    const { t, n, boot, seq, rgb, mode } = message ?? {};
    if (t === "ping" && Number.isInteger(n)) this.#pong(n);
    if (t === "ack" && boot === this.#boot) this.#unacked.delete(seq);
    if (t === "light" && /^[0-9a-f]{6}$/i.test(rgb) && LIGHT_MODES.includes(mode)) this.whenLit(message);
  }

  /**
   * @param {boolean} down
   * @param {Span} span
   * @param {object} [args]
   */
  #edge(down, { earliest, latest }, args) {
    const [seq, us, slack] = [++this.#seq, micros(latest), micros(latest - earliest)];
    this.#unacked.set(seq, { t: "edge", boot: this.#boot, seq, down, us, slack, args });
    // The hub refuses a stamp that lies after its own arrival, as a blurred one could.
    const early = latest + clock.blur - clock.now();
    if (early > 0 && !document.hidden) this.#sendEdgesIn(early + 1);
    else this.#sendEdges();
  }

  #sendEdges() {
    if (this.heard) return;
    sendUp(this.#id, [...this.#unacked.values()].slice(0, EDGES_AT_ONCE), true);
    if (!document.hidden) this.#sendEdgesIn(RESEND_MS);
  }

  /** @param {number} ms */
  #sendEdgesIn(ms) {
    clearTimeout(this.#resending);
    this.#resending = setTimeout(() => this.#sendEdges(), ms);
  }

  /**
   * A pong vouches for the button, so input that is queued behind the ping must be heard first.
   * It proves a hold up to `tx` itself, and so waits for a release that is still on its way.
   * @param {number} n
   */
  async #pong(n) {
    const now = (this.#pinged = clock.now());
    const boot = this.#boot;
    if (this.#downSince !== null) await clock.caughtUp(this.#latency);
    else if (!document.hidden) await pause(0); // A hidden page has no input, and slow timers.
    this.whenPinged();
    if (boot !== this.#boot) return;
    const slack = micros(this.#latency + clock.blur + EVENT_DELAY_MS);
    sendUp(this.#id, [{ t: "pong", boot, n, rx: micros(now), tx: micros(now), seq: this.#seq, slack }]);
  }
}

function rebootAll() {
  seats.forEach((seat) => seat.reboot());
}

// Behind a locked screen the clock may stop, so what the hub knew of it no longer holds.
document.addEventListener("visibilitychange", () => document.hidden || rebootAll());
