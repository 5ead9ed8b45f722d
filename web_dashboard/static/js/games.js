// The games' own scripts, which the page links. templates/stage.html and seat/game.html say what they export.
// A mistake in one is reported in the console, and stops nothing else.

const TIMEOUT_MS = 3000;

/**
 * @typedef {object} GameScript
 * @property {Record<string, (out: AudioNode) => void>} [CUES]
 * @property {(added: HTMLElement[]) => void} [drawn]
 * @property {(settled: () => Promise<void>) => object | undefined} [pressed]
 */

/** @type {Map<string, GameScript>} */
const scripts = new Map();

/** @type {NodeListOf<HTMLLinkElement>} */
const links = document.querySelectorAll("link[data-script-of]");
const loading = [...links].map(({ href, dataset }) =>
  import(href).then((script) => scripts.set(dataset.scriptOf, { ...scripts.get(dataset.scriptOf), ...script }), reportError),
);

/** Settles when all have loaded, or one has been waited for long enough. */
export const loaded = Promise.race([Promise.all(loading), new Promise((go) => setTimeout(go, TIMEOUT_MS))]);

/**
 * Gives what `use` makes of the script of the game on the screen. With no script, it is given `{}`.
 * @template T
 * @param {(script: GameScript) => T} use
 */
export function withGame(use) {
  try {
    return use(scripts.get(document.querySelector("[data-game]")?.dataset.game) ?? {});
  } catch (error) {
    reportError(error);
  }
}

/**
 * What the game sends along with a ring from this page.
 * @param {() => Promise<void>} settled Resolves once the screen has had time to show the ring.
 */
export const inHand = (settled = async () => {}) => withGame(({ pressed }) => pressed?.(settled));
