"""A headless Chromium that draws without a GPU, and plays sound unasked as the Pi's kiosk does."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from hub.bench.findings import CannotMeasure

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--disable-gpu",
    "--autoplay-policy=no-user-gesture-required",
)
FULL_HD = {"width": 1920, "height": 1080}


@contextmanager
def chromium() -> Iterator[Callable[[], Any]]:
    """Give a function that starts a browser. Each has processes of its own."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise CannotMeasure("It needs Playwright: run `pip install playwright`.") from None
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        raise CannotMeasure("It needs Chromium: run `sudo apt install chromium`.")
    try:
        with sync_playwright() as playwright:
            yield lambda: playwright.chromium.launch(executable_path=program, args=FLAGS)
    except Error as error:
        raise CannotMeasure(f"Chromium failed: {error.message.splitlines()[0]}") from None


def processes(session: Any) -> Any:
    """Each process of a browser has an `id`, a `type` and the `cpuTime` that it has used."""
    return session.send("SystemInfo.getProcessInfo")["processInfo"]
