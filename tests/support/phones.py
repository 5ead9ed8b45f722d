"""A person with a phone, who uses nothing but the seat page."""

import queue
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from random import Random

from playwright.sync_api import expect

from tests.support.browser import PHONE, TV_SIZES, settle, shows_rev

QUICK_TIMERS = """[timers]
hold = 0.4
echo = 0.0
cover_echo = 0.0
verdict_guard = 0.0
countdown = 0.2
judging = 0.3
curtain = 0.3
lock = 0.3
showing = 0.2
"""
TINY_TEXT = """() => [...document.querySelectorAll(".seat *")]
    .filter((one) => one.checkVisibility() && [...one.childNodes].some((node) => node.data?.trim()))
    .filter((one) => parseFloat(getComputedStyle(one).fontSize) < 12)
    .map((one) => one.textContent)"""


class Phone:
    def __init__(self, visit, hub, url=None, size=PHONE):
        self.hub = hub
        address = f"{url or hub.url}/seat?key={hub.key}"
        self.page = visit.phone(address, size, reduced_motion="reduce")
        self.button = self.page.locator("[data-button]")
        self.heading = self.page.get_by_role("heading", level=1)
        self.id = self.page.evaluate("JSON.parse(localStorage['tablebell-seat-1'])")
        self._glass = self.page.context.new_cdp_session(self.page)
        self.wait_until_online()

    @property
    def player(self):
        return next((s["player"] for s in self.hub.state["seats"] if s["id"] == self.id), None)

    def wait_until_online(self):
        self.hub.when(lambda s: any(x["id"] == self.id and x["online"] for x in s["seats"]))

    def catch_up(self):
        shows_rev(self.page, self.hub.state)

    def join(self, name=""):
        self.page.get_by_label("Your name").fill(name)
        self.page.locator("[data-join] .go").tap()
        expect(self.heading).to_have_text("You’re in!")
        return self

    def join_team(self, team):
        teams = self.page.locator("[data-teams]")
        if teams.get_attribute("open") is None:
            teams.locator("summary").tap()
        teams.locator(f'[data-team="{team}"]').tap()
        expect(self.page.locator(".seat")).to_have_attribute("data-name", team)
        return self

    def give_up_its_place(self):
        question = self.page.locator(".whose-place")
        question.wait_for()
        time.sleep(0.6)  # A sooner answer is taken for the second half of a double tap.
        question.locator("[value=no]").tap()
        question.wait_for(state="hidden")

    def tiny_text(self, size):
        """What is smaller than 12 px on a screen of that size."""
        own = self.page.viewport_size
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        settle(self.page)
        tiny = self.page.evaluate(TINY_TEXT)
        self.page.set_viewport_size(own)
        return tiny

    def tap(self, name):
        self.page.get_by_role("button", name=name).locator("visible=true").first.tap()

    def touch(self, kind, *points, at=None):
        """As the touch screen reports it. `at` is its stamp, in `time.time()`."""
        event = {"type": f"touch{kind}", "touchPoints": list(points)}
        self._glass.send("Input.dispatchTouchEvent", event | ({"timestamp": at} if at else {}))

    @contextmanager
    def holding(self):
        self.touch("Start", middle(self.button))
        yield
        self.touch("End")

    def tile(self, face):
        return self.page.locator(f'[data-faces~="{face}"]')

    def place(self, place):
        return self.page.locator(f'[data-place="{place}"]')

    def drag(self, one, other):
        one.tap(trial=True)  # Waits until it has come to rest.
        self.touch("Start", middle(one))
        self.touch("Move", middle(other))
        self.touch("End")

    def seen_order(self):
        """The order as the phone draws it: each place's ingredient, or None."""
        places = self.page.locator(".plate > span")
        expect(places).to_have_count(6)
        return places.evaluate_all(
            "all => all.map(one => one.querySelector('img')?.alt.split(' ')[0] ?? null)"
        )

    def cook(self, order):
        """The mirror image, with the faces that were ordered underneath."""
        for place, face in enumerate(reversed(order)):
            if face and self.tile(face).get_attribute("aria-label").startswith(face):
                self._tap_at_once(self.tile(face))
            if face:
                self._tap_at_once(self.place(place))
                self._tap_at_once(self.tile(face))

    def _tap_at_once(self, target):
        self.page.touchscreen.tap(**middle(target))


def press_apart(first, second, gap):
    """Each browser is handed its touch with the stamp, as by a touch screen."""
    for phone in (first, second):
        phone.catch_up()
    time.sleep(0.1)
    fingers, began = [middle(phone.button) for phone in (first, second)], time.time()
    for phone, finger, at in zip((first, second), fingers, (began, began + gap), strict=True):
        time.sleep(max(0, at - time.time()))
        phone.touch("Start", finger, at=at)
    for phone in (first, second):
        phone.touch("End")


def quick_tv(visit, hub, **options):
    """Small and still, so that drawing it takes little from the test."""
    return visit(hub.tv, TV_SIZES["720p"], reduced_motion="reduce", **options)


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


@contextmanager
def uneven_network(hub, most_seconds):
    """The address of a proxy that delays each packet, either way, by anything up to that."""
    rng = Random(5)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", hub.port)) as far:
                back = threading.Thread(target=carry, args=(far, self.request), daemon=True)
                back.start()
                carry(self.request, far)
                back.join()

    def carry(source, sink):
        packets = queue.SimpleQueue()
        sender = threading.Thread(target=_deliver, args=(packets, sink), daemon=True)
        sender.start()
        with suppress(OSError):
            while data := source.recv(65536):
                packets.put((time.monotonic() + rng.uniform(0, most_seconds), data))
        packets.put(None)
        sender.join()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()


def _deliver(packets, sink):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for due, data in iter(packets.get, None):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_RDWR)
