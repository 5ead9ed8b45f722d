// The sounds that any game may use. A stage asks for one by name: data-cue="good".
// A cue is the same whatever the card, so that it gives nothing away.

import { bell, horn, marimba, noise, tone } from "./synth.js";

/** @param {number} semitones */
const note = (semitones) => 523.25 * 2 ** (semitones / 12); // 0 is the C above middle C.

// First place is the highest, and the rest walk down a pentatonic scale: they chime together.
const PLACES = [24, 21, 19, 16, 14, 12, 9];
const NO_PLACE = 23;

/**
 * @param {AudioNode} out
 * @param {number | null} place
 */
export function ding(out, place) {
  bell(out, { hz: note(place ? (PLACES[place - 1] ?? PLACES.at(-1)) : NO_PLACE) });
}

/** @type {Record<string, (out: AudioNode) => void>} */
export const CUES = {
  /** A verdict for. */
  good(out) {
    [0, 4, 7, 12].forEach((step, n) => marimba(out, { hz: note(step), at: n * 0.08 }));
  },
  /** A verdict against. */
  bad(out) {
    horn(out, { hz: note(-14), seconds: 0.22 });
    horn(out, { hz: note(-17), to: note(-20), at: 0.26, seconds: 0.55 });
  },
  /** An alarm: everyone is to stop. */
  stop(out) {
    for (const [at, seconds] of [[0, 0.13], [0.18, 0.4]]) {
      for (const step of [-6, 0]) horn(out, { hz: note(step), at, seconds });
    }
  },
  win(out) {
    const fanfare = [[-5, 0], [0, 0.15], [4, 0.3], [7, 0.45], [4, 0.75]];
    for (const [step, at] of fanfare) horn(out, { hz: note(step), at, seconds: 0.14 });
    for (const step of [-12, 0, 4, 7]) horn(out, { hz: note(step), at: 0.9, seconds: 1, level: 0.07 });
    for (const [n, step] of [12, 16, 19, 24].entries()) {
      bell(out, { hz: note(step), at: 0.9 + n * 0.12, level: 0.2, length: 0.6 });
    }
  },
  /** A card or a tile is dealt or turned. */
  card(out) {
    noise(out, { hz: 2500, seconds: 0.16, level: 0.4, attack: 0.05 });
    tone(out, { hz: 240, to: 140, at: 0.07, seconds: 0.09, level: 0.2 });
  },
  /** Money or a chip changes hands. */
  coin(out) {
    bell(out, { hz: note(26), level: 0.25, length: 0.15 });
    bell(out, { hz: note(31), at: 0.09, level: 0.3, length: 0.35 });
  },
  /** Someone sits down. */
  join(out) {
    marimba(out, { hz: note(-5) });
    marimba(out, { hz: note(0), at: 0.1 });
  },
  /** A press that only works a picker. */
  tick(out) {
    marimba(out, { hz: note(7), level: 0.15, seconds: 0.12 });
  },
};
