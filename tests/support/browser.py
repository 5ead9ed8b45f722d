"""Chromium, and the checks that every page must pass.

    def test_the_stage(visit):
        tv = visit(f"{url}/?key={key}", size=TV_SIZES["720p"])
        expect(tv.get_by_role("heading", level=1)).to_have_text("Cook!")
        check_page(tv)

A test that leaves a console error or a request to another host behind fails at its end. Under
tests/web_dashboard the fixtures are at hand; elsewhere import `browser` and `visit`.
"""

from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from tests.programs import PROGRAMS
from tests.support.programs import need
from tests.support.waiting import until

TV_SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "4K": (3840, 2160)}
PHONE = (360, 740)
LONG_NAMES = [
    "Bartholomew Featherstone",
    "Wilhelmina von Hohenberg",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Maximiliana Wiśniewska-Ż",
    "Great-Grandmother Mildre",
    "Oluwadamilola Adeyemi Jr",
    "Siobhán Ní Mhaolchatha 2",
]
PATIENCE_MS = 30_000
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
NO_PIXELS = "--force-gpu-mem-available-mb=1"
"""Pages are laid out as ever, but there is no room to paint them in, which saves a third of the
work. A test that looks at pixels, or times them, starts a `chromium` of its own."""
LAYOUT = (Path(__file__).parent / "layout.js").read_text()
SETTLE = """async () => {
    await document.fonts.ready;
    await Promise.allSettled([...document.images].map((image) => image.decode()));
    await new Promise(requestAnimationFrame);
    for (const animation of document.getAnimations()) {
        const { target } = animation.effect;
        if (target.closest("svg *")) throw Error(`The compositor cannot move ${target.outerHTML}`);
        if (!target.closest(".meter, .confetti")) animation.finish();
    }
}"""
SERIOUS_FAULTS = """async () => {
    const options = { reporter: "no-passes", resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run({ ...options, selectors: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map(({ html, any, all, none }) =>
            `${id}: ${html} ${[...any, ...all, ...none].map((one) => one.message).join(" ")}`));
}"""
# With no graphics card, drawing one of these costs most of a core for several seconds.
STILL_THE_REPEATING = """addEventListener("animationstart", () => {
    for (const animation of document.getAnimations()) {
        if (animation.effect.getTiming().iterations > 1) animation.pause();
    }
}, true)"""
COUNT_NOTES = """
    window.notes = 0;
    for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
        const { start } = prototype;
        prototype.start = function (when) {
            if (this.context instanceof AudioContext) notes++;
            start.call(this, when);
        };
    }"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium(*flags):
    program = PROGRAMS["chromium-headless-shell"].find() or need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags])


class Visits:
    """Opens pages, each as on a device of its own, and notes what goes wrong on them."""

    def __init__(self, browser, lively=False):
        self.browser = browser
        self.lively = lively
        self.contexts = []
        self.faults = []
        self.expected = []

    def __call__(self, url, size=TV_SIZES["720p"], *, beside=None, before=None, **options):
        """The page, once its stream has drawn it.

        `beside` is a page whose browser gets a new tab, `before(page)` runs ahead of loading,
        and `options` are those of Playwright's `new_context`.
        """
        page = (beside.context if beside else self._device(url, size, options)).new_page()
        if before:
            before(page)
        page.goto(url)
        if page.locator("#screen").count():
            page.locator("#screen[data-live]").wait_for(state="attached")
        return page

    def phone(self, url, size=PHONE, **options):
        return self(url, size, is_mobile=True, has_touch=True, **options)

    def allow(self, *texts):
        """Console errors that the test provokes: Chromium logs each "409" and "net::ERR"."""
        self.expected += texts

    def close(self):
        faults = [f for f in self.faults if not any(text in f for text in self.expected)]
        for context in self.contexts:
            context.close()
        assert not faults, "\n".join(faults)

    def _device(self, url, size, options):
        width, height = size
        context = self.browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE_MS)
        if not self.lively:
            context.add_init_script(STILL_THE_REPEATING)
        context.on("console", self._logged)
        context.on("weberror", lambda error: self.faults.append(f"uncaught: {error.error}"))
        context.on("request", lambda request: self._requested(request.url, urlsplit(url).netloc))
        self.contexts.append(context)
        return context

    def _logged(self, message):
        if message.type == "error":
            self.faults.append(f"console error: {message.text} ({message.location['url']})")

    def _requested(self, url, hub):
        if urlsplit(url).netloc not in ("", hub):
            self.faults.append(f"request to another host: {url}")


class SharedBrowser:
    """Stays open from one file of tests to the next. tests/conftest.py closes it."""

    def __init__(self):
        self._stack, self._browser = ExitStack(), None

    def open(self):
        self._browser = self._browser or self._stack.enter_context(chromium(NO_PIXELS))
        return self._browser

    def close(self):
        self._browser = None
        self._stack.close()


SHARED = SharedBrowser()


@pytest.fixture(scope="module")
def browser():
    launched = SHARED.open()
    yield launched
    for context in launched.contexts:
        context.close()


@pytest.fixture
def visit(browser):
    visits = Visits(browser)
    yield visits
    visits.close()


def stop_clock(page):
    """For `before`: the page's timers then run only by `page.clock.run_for`."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def settle(page):
    """Waits for fonts and pictures, and skips to the end of every entrance."""
    page.evaluate(SETTLE)


def shows_rev(page, state):
    """Waits until the page has drawn this state or a later one, as a timer may have moved on."""
    screen = page.locator("[data-rev]:visible")
    until(lambda: int(screen.get_attribute("data-rev")) >= state["rev"], f"rev {state['rev']}")


def screenshot(page, path, **options):
    settle(page)
    page.screenshot(path=path, **options)


def check_layout(page, sizes=()):
    """Nothing scrolls, sticks out or is cut off: at the page's own size, then at each of these."""
    own = page.viewport_size
    others = [size for w, h in sizes if (size := {"width": w, "height": h}) != own]
    for size in [own, *others]:
        if size != own:
            page.set_viewport_size(size)
        settle(page)
        faults = page.evaluate(LAYOUT)
        assert not faults, f"at {size}:\n" + "\n".join(faults)
    if others:
        page.set_viewport_size(own)


def check_access(page):
    """axe finds nothing serious."""
    settle(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    faults = page.evaluate(SERIOUS_FAULTS)
    assert not faults, "\n".join(faults)


def check_page(page, sizes=()):
    """Both checks. For the TV, `sizes` is `TV_SIZES.values()`."""
    check_layout(page, sizes)
    check_access(page)
