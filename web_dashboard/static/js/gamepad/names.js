// Gives each gamepad the name that it was taught under, so that it keeps its player.
// A browser tells only a pad's make, and an index that depends on the order of plugging in.

const ID_LENGTH = 150;
// Chromium writes "Pad (Vendor: 0079 Product: 0006)", and Firefox and Safari "79-6-Pad".
const USB_NUMBERS = [/Vendor: (\w+) Product: (\w+)/, /^([\da-f]{1,4})-([\da-f]{1,4})-/i];

/** @param {string} button */
export const padOf = (button) => button.replace(/\d+$/, "");
/** @param {string} name */
const idOf = (name) => name.replace(/ #\d+:$/, "");

/** @param {string} id */
function makeOf(id) {
  const found = USB_NUMBERS.map((form) => form.exec(id)).find(Boolean);
  return found ? `${parseInt(found[1], 16)} ${parseInt(found[2], 16)}` : id;
}

/** @typedef {{id: string, name: string | null}} Pad */

export class Names {
  /** @type {string[]} */
  taught = [];
  /** @type {string[]} */
  inUse = []; // Those of them that have a shared button, or a seat with a player.
  /** @type {Map<number, Pad>} */
  #pads = new Map(); // The key is the browser's index.
  /** @type {Record<number, Pad>} */
  #before; // This holds the same, but it outlasts a reload and a hidden tab.
  #memory;

  /** @param {{read: () => any, write: (value: unknown) => void}} [memory] */
  constructor(memory) {
    this.#memory = memory;
    this.#before = { ...memory?.read() };
  }

  /** The names of the pads that are plugged in, and known. */
  get all() {
    return [...this.#pads.values()].map(({ name }) => name).filter(Boolean);
  }

  /** The name that the table must find among pads that look alike, if there is one. */
  get wanted() {
    return this.inUse.find((name) => this.#unnamed().some((pad) => this.#free(pad).includes(name)));
  }

  /**
   * A button's name begins with this. A pad that is not known yet has no jobs.
   * @param {number} index
   */
  of(index) {
    return this.#pads.get(index).name ?? `? ${index}:`;
  }

  /** @param {Gamepad} pad */
  meet({ index, id: wholeId }) {
    const [id, before] = [wholeId.slice(0, ID_LENGTH), this.#before[index]];
    const kept = before?.id === id && this.taught.includes(before.name) && !this.all.includes(before.name);
    this.#pads.set(index, { id, name: kept ? before.name : null });
  }

  /**
   * @param {number} index
   * @param {boolean} unplugged Otherwise the page has only stopped looking.
   */
  forget(index, unplugged) {
    this.#pads.delete(index);
    if (!unplugged) return;
    delete this.#before[index];
    this.#memory?.write(this.#before);
  }

  /** Names each pad that can have only one name, or for which the choice affects nobody. */
  settle() {
    for (const pad of this.#unnamed()) {
      const free = this.#free(pad);
      if (free.length < 2 || !free.some((name) => this.inUse.includes(name))) this.#name(pad, free[0]);
    }
  }

  /**
   * Takes a press on a pad with no jobs as the answer to `wanted`, or else as taking the place
   * of a pad of its make that has gone. Says whether it was either.
   * @param {number[]} indexes The pad that was pressed, and its doubles.
   */
  answer(indexes) {
    const pads = indexes.map((index) => this.#pads.get(index)).filter((pad) => pad && !this.taught.includes(pad.name));
    const gone = pads.flatMap((pad) => this.#free(pad));
    const wanted = this.wanted ?? (new Set(gone).size === 1 ? gone[0] : null);
    const [pressed, ...doubles] = [...new Set(pads)].filter((pad) => this.#free(pad).includes(wanted));
    if (pressed) this.#name(pressed, wanted);
    for (const pad of doubles) this.#name(pad);
    return Boolean(pressed);
  }

  #unnamed() {
    return [...this.#pads.values()].filter(({ name }) => !name);
  }

  /**
   * The taught names that it could have. Another browser's will do, unless a pad is called just that.
   * @param {Pad} pad
   */
  #free({ id }) {
    const present = [...this.#pads.values()].map((pad) => pad.id);
    /** @param {string} taught */
    const fits = (taught) => taught === id || (makeOf(taught) === makeOf(id) && !present.includes(taught));
    return this.taught.filter((name) => fits(idOf(name)) && !this.all.includes(name));
  }

  /**
   * @param {Pad} pad
   * @param {string} [name] Without one, it gets a name that has no jobs.
   */
  #name(pad, name) {
    const taken = [...this.all, ...this.taught];
    let nth = 1;
    while (taken.includes(`${pad.id} #${nth}:`)) nth++;
    pad.name = name ?? `${pad.id} #${nth}:`;
    this.#before = Object.fromEntries(this.#pads);
    this.#memory?.write(this.#before);
  }
}
