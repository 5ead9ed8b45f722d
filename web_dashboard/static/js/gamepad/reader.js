// Turns looks at the gamepads into presses and releases, each with the times that it lies between.
// The Gamepad API has no event for a button, and one `timestamp` for a pad's latest change of any kind.

import { Names } from "./names.js";

const SAMPLING_MS = 16; // How old a browser's reading can be: 4 ms today, and this in older Chromium.
const BOUNCE_MS = 20;
const WAKING_MS = 1000;

/**
 * @typedef {object} Edge
 * @property {string} button The same whenever and wherever its pad is plugged in.
 * @property {number} pad The browser's index.
 * @property {boolean} down
 * @property {{since: number, timeStamp: number}} [when] The browser's reading changed
 *   between these times. Undefined if the page has lost sight of the button.
 */

/**
 * @typedef {object} Pad
 * @property {string} id
 * @property {Set<number>} down
 * @property {Map<number, Edge["when"]>} rising
 * @property {Set<number>} ignored
 */

export class Reader {
  /** @type {Map<number, Pad>} */
  #pads = new Map(); // The key is the browser's index.
  /** @type {number | null} */
  #looked = null;
  /** @type {number | null} */
  #began = null;
  #awake = false;
  #names;

  constructor(names = new Names()) {
    this.#names = names;
  }

  /** Whether any pad is plugged in. */
  get hasPads() {
    return this.#pads.size > 0;
  }

  /**
   * @param {() => Iterable<Gamepad | null> | null} getGamepads Null while this page is not to look.
   * @param {() => number} clock
   * @returns {Edge[]}
   */
  look(getGamepads, clock) {
    const [before, looked] = [this.#looked, clock()];
    const pads = getGamepads();
    const found = [...(pads ?? [])].filter((pad) => pad?.connected);
    const now = clock();
    this.#looked = looked;
    this.#began ??= looked;
    const edges = [...this.#forget(found, Boolean(pads))];
    for (const pad of found) {
      // Browsers hide all pads until a button is pressed, so one that is down then has woken them.
      if (!this.#pads.has(pad.index)) this.#meet(pad, !this.#awake && now - this.#began > WAKING_MS);
    }
    this.#names.settle();
    for (const pad of found) {
      const since = before - SAMPLING_MS;
      const timeStamp = pad.timestamp >= before && pad.timestamp <= now ? pad.timestamp : now;
      edges.push(...this.#changes(pad, { since, timeStamp }, now));
    }
    this.#awake ||= found.length > 0;
    return edges;
  }

  /**
   * @param {Gamepad[]} found
   * @param {boolean} unplugged
   */
  *#forget(found, unplugged) {
    const gone = [...this.#pads].filter(([index, { id }]) => !found.some((pad) => pad.index === index && pad.id === id));
    for (const [index, { down }] of gone) {
      for (const at of down) yield this.#edge(index, at, false);
      this.#pads.delete(index);
      this.#names.forget(index, unplugged);
    }
  }

  /**
   * @param {Gamepad} pad
   * @param {boolean} woken
   */
  #meet(pad, woken) {
    const { index, id, buttons } = pad;
    this.#names.meet(pad);
    const held = woken ? [] : buttons.flatMap(({ pressed }, at) => (pressed ? [at] : []));
    this.#pads.set(index, { id, down: new Set(), rising: new Map(), ignored: new Set(held) });
  }

  /**
   * @param {number} pad
   * @param {number} at
   * @param {boolean} down
   * @param {Edge["when"]} [when]
   * @returns {Edge}
   */
  #edge(pad, at, down, when) {
    return { button: `${this.#names.of(pad)}${at}`, pad, down, when };
  }

  /**
   * @param {Gamepad} pad
   * @param {Edge["when"]} when
   * @param {number} now
   */
  *#changes({ index, buttons }, when, now) {
    const { down, rising, ignored } = this.#pads.get(index);
    for (const [at, { pressed }] of buttons.entries()) {
      if (pressed) {
        rising.delete(at);
        if (down.has(at) || ignored.has(at)) continue;
        down.add(at);
        yield this.#edge(index, at, true, when);
      } else if (!down.has(at)) {
        ignored.delete(at);
      } else if (!rising.has(at)) {
        rising.set(at, when);
      } else if (now - rising.get(at).timeStamp >= BOUNCE_MS) {
        down.delete(at);
        yield this.#edge(index, at, false, rising.get(at));
        rising.delete(at);
      }
    }
  }
}
