// Keeps the screen on while people play: the TV's, the host page's and each phone's.
// Plain HTTP has no Wake Lock, so there a tiny video plays instead, as browsers do not sleep during one.

const QUIET_MS = 20 * 60 * 1000; // A table that has gone to bed must not drain the battery.
const FRAME_MS = 1000;
const REWIND_SECONDS = 5; // Half of the clip.
const WEBKIT = navigator.vendor === "Apple Computer, Inc."; // That includes every browser on an iPhone.

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;
/** @type {number} */
let quiet;

/** Call it whenever something happens at the table. */
export function stayAwake() {
  clearTimeout(quiet);
  quiet = setTimeout(() => {
    wanted = false;
    letGo();
  }, QUIET_MS);
  wanted = true;
  hold();
}

async function hold() {
  if (!wanted || document.hidden) return;
  // Nothing may be awaited before the video starts, or WebKit no longer counts that as part of a tap.
  if (navigator.wakeLock) {
    const asked = (lock ??= navigator.wakeLock.request("screen").catch(/** @returns {null} */ () => null));
    const held = await asked;
    if (asked !== lock) return;
    if (held && !held.released) return video?.pause();
    lock = null;
  }
  video ??= document.body.appendChild(WEBKIT ? silentClip() : liveVideo());
  // WebKit, and a phone that is saving power, refuse until the page is touched.
  if (video.paused) video.play().catch(() => {});
}

function letGo() {
  video?.pause();
  lock?.then((held) => held?.release());
  lock = null;
}

function tinyVideo() {
  const element = Object.assign(document.createElement("video"), { className: "awake", playsInline: true });
  element.setAttribute("aria-hidden", "true");
  return element;
}

/** It is muted, so it needs no tap, and a TV that nobody touches stays on too. */
function liveVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const paint = canvas.getContext("2d");
  const element = Object.assign(tinyVideo(), { muted: true, srcObject: canvas.captureStream() });
  paint.fillRect(0, 0, 16, 16);
  setInterval(() => wanted && paint.fillRect(0, 0, 16, 16), FRAME_MS);
  return element;
}

/** WebKit stays awake only for a video that has a sound track, is not muted and does not loop. */
function silentClip() {
  const element = Object.assign(tinyVideo(), { disableRemotePlayback: true });
  // WebKit on Linux often has no decoder for the first.
  for (const kind of ["mp4", "webm"]) {
    const source = { src: `/static/media/silence.${kind}`, type: `video/${kind}` };
    element.append(Object.assign(document.createElement("source"), source));
  }
  element.addEventListener("timeupdate", () => {
    if (element.currentTime > REWIND_SECONDS) element.currentTime = 0;
  });
  element.addEventListener("ended", hold);
  // An iPhone would otherwise stop its owner's music for our silence.
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  return element;
}

document.addEventListener("visibilitychange", () => (document.hidden ? letGo() : hold()));
// Browsers differ in which of these lets a page start a sound.
for (const use of ["pointerup", "touchend", "click", "keydown"]) addEventListener(use, stayAwake, true);
