// The locked page. It loads itself again when it has been let in, or when its code has changed.
// It imports nothing, as the other scripts need the key.

const ASK_MS = 1000;
const TIMEOUT_MS = 3000;

const shown = document.querySelector(".code").dataset.code;

async function ask() {
  try {
    const { ok, headers } = await fetch("/let-in", { method: "HEAD", signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (ok || (headers.get("Tablebell-Code") ?? shown) !== shown) return location.reload();
  } catch {
    // The hub may be restarting.
  }
  setTimeout(ask, ASK_MS);
}

setTimeout(ask, ASK_MS);
