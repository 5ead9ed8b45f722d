"""One hub and one browser of each engine for all these tests, each with a TV and a phone."""

from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from tests.engines.browsers import firefox, webkit
from tests.engines.desktop import Loudspeaker, loudspeaker, screen
from tests.engines.network import Network, network_to
from tests.engines.screen_saver import ScreenSaver, screen_saver
from tests.engines.windows import TV, Browser, Phone
from tests.support.hub import Hub

TIMERS = """[timers]
hold = 3
echo = 0
cover_echo = 0
verdict_guard = 0
countdown = 0.2
judging = 0.3
curtain = 0.3
lock = 0.3
last_call = 90
showing = 90
"""
"""What only holds a game up is short, and what a slow test could miss is long."""


@dataclass
class Room:
    hub: Hub
    network: Network
    loudspeaker: Loudspeaker
    screen_saver: ScreenSaver
    """WebKit's alone."""
    tvs: list[TV]
    phones: list[Phone]

    @property
    def windows(self):
        return [*self.tvs, *self.phones]

    def check_layout(self):
        for window in self.windows:
            window.check_layout()


@pytest.fixture(scope="module")
def open_room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engines")
    (folder / "timers.toml").write_text(TIMERS)
    with ExitStack() as stack:
        start = stack.enter_context
        display = start(screen(folder / "screen"))
        speaker = start(loudspeaker(folder / "sound"))
        saver = start(screen_saver(folder / "bus"))
        hub = start(Hub(folder / "data", "--config", folder / "timers.toml"))
        room = Room(hub, start(network_to(hub)), speaker, saver, [], [])
        env = {"DISPLAY": display, "PULSE_SERVER": speaker.address}
        bus = {"DBUS_SESSION_BUS_ADDRESS": saver.address}
        for name, launch, own in (("WebKit", webkit, bus), ("Firefox", firefox, {})):
            driver = start(launch(folder / name, room.network.address, env | own))
            browser = Browser(name, driver, folder / name / "log")
            room.tvs.append(TV(browser, hub, (0, 0), (1280, 720)))
            room.phones.append(Phone(browser, hub, (1400, 0), (360, 740)))
        for window in room.windows:
            window.open()
        yield room


@pytest.fixture
def room(open_room):
    """In the lobby, which both phones have joined. No page may throw, or ask for another host."""
    hub = open_room.hub
    hub.post("sound", sound="off")
    if hub.state["game"]:
        hub.post("end")
    for phone in open_room.phones:
        if phone.name not in [player["name"] for player in hub.state["players"]]:
            phone.join()
    yield open_room
    assert [fault for window in open_room.windows for fault in window.new_faults()] == []
    assert open_room.network.refused == []
