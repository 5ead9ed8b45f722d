// A cook's six tiles. They stay on the phone until a ring takes the pan to the hub.

import { memory } from "/static/js/memory.js";

/** @typedef {{place: number | null, side: number}} Tile */

const TILES = 6;
const ORDERS_KEPT = 36; // An undo can go back to any order of the game.
const kept = memory("localStorage", "pan");

const untouched = () => Array.from({ length: TILES }, () => /** @type {Tile} */ ({ place: null, side: 0 }));

export class Pan {
  /** For each tile its place in the pan, or null on the board, and the side that is up. */
  tiles = untouched();
  /** @type {string} */
  #order;
  /** @type {[order: string, tiles: Tile[]][]} */
  #pans = []; // The latest last.

  /**
   * A new order begins with an empty pan, and one that an undo brings back with its own.
   * @param {string} order
   */
  cook(order) {
    if (order === this.#order) return;
    const saved = kept.read();
    if (saved) this.#pans = [...(saved.earlier ?? []), [saved.order, saved.tiles]];
    const tiles = new Map(this.#pans).get(order);
    this.#order = order;
    this.tiles = tiles?.length === TILES ? tiles : untouched();
    this.#save();
  }

  empty() {
    this.tiles = untouched();
    this.#save();
  }

  /** Whether a tile has gone into the pan for any order of this game. An order's name starts with its game's. */
  get used() {
    const game = (/** @type {string} */ order) => order.split(" ")[0];
    return this.#pans.some(([order, tiles]) => game(order) === game(this.#order) && tiles.some(({ place }) => place !== null));
  }

  /** @param {number} tile */
  turn(tile) {
    this.tiles[tile].side ^= 1;
    this.#save();
  }

  /**
   * A tile that is in the way takes the place that this one leaves.
   * @param {number} tile
   * @param {number | null} place
   */
  put(tile, place) {
    const other = place !== null && this.tiles.find((one) => one.place === place);
    if (other) other.place = this.tiles[tile].place;
    this.tiles[tile].place = place;
    this.#save();
  }

  /**
   * Returns the pan in the form that the hub reads, given each tile's two faces.
   * @param {string[][]} pairs
   */
  faces(pairs) {
    const faces = Array(TILES).fill(null);
    this.tiles.forEach(({ place, side }, tile) => {
      if (place !== null) faces[place] = pairs[tile][side];
    });
    return faces;
  }

  /**
   * Flips the pan as the hub would. `difference` is the first place that is wrong, or -1.
   * @param {string[][]} pairs
   * @param {(string | null)[]} order
   */
  judged(pairs, order) {
    const served = this.faces(pairs.map(([front, back]) => [back, front])).reverse();
    return { served, difference: served.findIndex((face, place) => face !== order[place]) };
  }

  #save() {
    const earlier = this.#pans.filter(([order]) => order !== this.#order).slice(-ORDERS_KEPT);
    this.#pans = [...earlier, [this.#order, this.tiles]];
    kept.write({ order: this.#order, tiles: this.tiles, earlier });
  }
}
