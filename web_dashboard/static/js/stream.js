// A page's one event stream. It reconnects for ever, and says when it is cut off.

import { whileItsTurn } from "./tabs.js";

/**
 * @typedef {{button: string, seat: string | null, player: string | null, down: boolean, hold: string | null, seconds: number}} Press
 * @typedef {{place: number | null, player: string | null, quiet: boolean, again: boolean}} Ding
 */

/**
 * @template T
 * @typedef {(data: T, first: boolean) => void} Handler `first`: of its name, since the page connected.
 */

/**
 * @typedef {object} Handlers By the name of the hub's event.
 * @property {Handler<unknown>} [beat]
 * @property {Handler<unknown>} [state]
 * @property {Handler<string>} [frame]
 * @property {Handler<string>} [screen]
 * @property {Handler<Ding>} [ding]
 * @property {Handler<Press>} [press]
 * @property {Handler<{seat: string}>} [line]
 * @property {Handler<{seat: string, message: unknown}>} [seat]
 */

const SILENCE_MS = 12000; // The hub beats every 5 s.
const RETRY_MS = [250, 500, 1000, 2000];
const RELEASE = document.documentElement.dataset.release;

/** Names this page to the hub, which sends the messages for its seats down its stream. */
export const LINE = randomName(24);

/**
 * Plain HTTP is no secure context, so there is no crypto.randomUUID.
 * @param {number} length
 */
export function randomName(length) {
  return [...crypto.getRandomValues(new Uint8Array(length))].map((n) => (n % 36).toString(36)).join("");
}

/** The key may have been changed, but EventSource does not say why it failed. A reload gives the locked page. */
async function leaveIfLockedOut() {
  const answer = await fetch("/let-in", { method: "HEAD", signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => ({ status: 0 }));
  if (answer.status === 401) location.reload();
}

/** @param {boolean} cutOff */
function showCutOff(cutOff) {
  document.getElementById("cut-off").toggleAttribute("hidden", !cutOff);
  document.body.classList.toggle("no-stream", cutOff);
}

/**
 * @param {() => Record<string, string>} query Says who is asking.
 * @param {Handlers} handlers
 */
export function listen(query, handlers) {
  /** @type {EventSource} */
  let source;
  /** @type {number} */
  let alarm;
  let failures = 0;

  function close() {
    clearTimeout(alarm);
    source?.close();
  }

  function expectMore() {
    clearTimeout(alarm);
    alarm = setTimeout(retry, SILENCE_MS);
  }

  // EventSource's own retry gives up at a 503, and never notices a link that has gone quiet.
  function retry() {
    close();
    showCutOff(true);
    alarm = setTimeout(open, RETRY_MS[failures++] ?? RETRY_MS.at(-1));
  }

  function open() {
    source = new EventSource(`/api/events?${new URLSearchParams({ ...query(), line: LINE, release: RELEASE })}`);
    source.addEventListener("release", () => {
      close();
      location.reload();
    });
    source.onerror = () => {
      retry();
      leaveIfLockedOut();
    };
    expectMore();
    for (const name of new Set(["beat", ...Object.keys(handlers)])) {
      let count = 0;
      source.addEventListener(name, (event) => {
        failures = 0;
        showCutOff(false);
        expectMore();
        handlers[/** @type {keyof Handlers} */ (name)]?.(JSON.parse(event.data), count++ === 0);
      });
    }
  }

  whileItsTurn(open, close);
}
