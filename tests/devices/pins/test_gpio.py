import gc
import shutil
import sys
import threading
import time
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import pytest
from gpiozero.pins import local

from hub import pins
from hub.inputs.devices import clock
from hub.inputs.devices.inputs import WIRED_SEATS, PinChanged
from hub.inputs.devices.pins import gpio_chip
from hub.inputs.devices.pins.gpio import Gpio
from hub.store.config import Config
from tests.support.devices import Inbox, as_ordinary_user, ordinary_users_folder
from tests.support.waiting import until

FAKE_PI = Path(__file__).parent / "fake_pi"
PI_5 = 0xC04170


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def start(inbox):
    started = []

    def start(mode, post=inbox.append, **settings):
        started.append(Gpio(mode, Config(**settings), post))
        return started[-1]

    yield start
    for gpio in started:
        gpio.close()


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    """Makes this machine a Pi 5."""
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(gpio_chip, "MODEL", tmp_path / "model")
    monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.syspath_prepend(FAKE_PI)
    monkeypatch.chdir(tmp_path)
    yield __import__("lgpio")
    for name in ("lgpio", "gpiozero.pins.lgpio"):
        sys.modules.pop(name, None)


def edges(inbox):
    return [(item.button, item.down) for item in inbox if isinstance(item, PinChanged)]


def test_every_raw_edge_of_every_button_is_posted(start, inbox):
    gpio = start("mock")
    gc.collect()  # gpiozero holds its handlers weakly.
    bouncing = [(b, d) for b in ("bell", "challenge", *WIRED_SEATS) for d in (True, False) * 2]
    before = clock.now()
    for button, down in bouncing:
        gpio.drive(button, down)
    assert edges(inbox) == bouncing
    assert before - 1000 <= inbox[0].at <= inbox[-1].at <= clock.now()


def test_a_normally_closed_mock_starts_released(start, inbox):
    gpio = start("mock", normally_closed=frozenset({"bell"}))
    assert inbox == []
    gpio.drive("bell", True)
    assert edges(inbox) == [("bell", True)]


def test_auto_says_why_it_chose_mocks(start, monkeypatch):
    monkeypatch.setattr(gpio_chip, "on_a_pi", lambda: False)
    gpio = start("auto")
    assert gpio.mocked
    assert gpio.chosen == "GPIO uses mock pins, as this is not a Raspberry Pi."


def test_off_touches_no_pin(lgpio, start, inbox):
    gpio = start("off")
    gpio.set_lamp("bell", "on")
    assert (gpio.mocked, gpio.chosen, lgpio.modes, inbox) == (False, "GPIO is off.", {}, [])
    with pytest.raises(ValueError, match="Only mock pins"):
        gpio.drive("bell", True)


@pytest.mark.parametrize("age", [250, 2500, 30_000])
def test_a_press_has_the_kernels_time_on_the_hubs_clock(lgpio, start, inbox, monkeypatch, age):
    monkeypatch.setattr(clock, "now", lambda: 1_000_000)
    gpio = start("auto")
    monkeypatch.setattr(local, "monotonic", lambda: 50.0)
    monkeypatch.setattr(clock, "now", lambda: 40_000_000)
    lgpio.edge(pins.BELL, 0, (50_000 - age) * 1_000_000)
    assert inbox == [PinChanged("bell", True, (40_000 - age) * 1000)]
    assert (gpio.mocked, gpio.chosen) == (False, "GPIO uses the Pi's pins, on /dev/gpiochip0.")
    assert (lgpio.debounce[pins.BELL], lgpio.modes[pins.BELL]) == (0, lgpio.SET_PULL_UP)


@pytest.mark.parametrize("stamp", [0, 1_800_000_000 * 10**9])
def test_a_stamp_from_another_clock_gives_way_to_arrival(lgpio, start, inbox, stamp, caplog):
    start("auto")
    before = clock.now()
    lgpio.edge(pins.BELL, 0, stamp)
    assert before <= inbox[0].at <= clock.now()
    assert inbox[0].doubted
    assert "using its arrival time" in caplog.text


def test_a_normally_closed_switch_is_down_when_open(lgpio, start, inbox):
    start("auto", normally_closed=frozenset({"bell"}))
    lgpio.edge(pins.BELL, 0, time.monotonic_ns())
    assert edges(inbox) == [("bell", True), ("bell", False)]
    assert [edge.at_start for edge in inbox] == [True, False]


def test_a_pin_can_be_read_before_its_edge_is_reported(lgpio, start):
    gpio = start("auto", normally_closed=frozenset({"challenge"}))
    lgpio.levels |= {pins.BELL: 0, pins.CHALLENGE: 0}
    assert [gpio.read(name) for name in ("bell", "challenge", "a1")] == [True, False, None]


def test_an_exception_does_not_reach_lgpios_thread(lgpio, start, caplog):
    start("auto", post=lambda _: 1 / 0)
    lgpio.edge(pins.BELL, 0, time.monotonic_ns())
    assert "An edge of bell was lost" in caplog.text


def test_lamps_light_blink_and_go_dark_at_the_end(lgpio, start):
    threads = set(threading.enumerate())
    gpio = start("auto")
    gpio.set_lamp("bell", "on")
    gpio.set_lamp("challenge", "blink")
    gpio.set_lamp("a1", "on")
    for lit in (True, False, True):
        until(lambda lit=lit: lgpio.levels[pins.CHALLENGE_LAMP] == lit, "a blink")
    assert lgpio.levels[pins.BELL_LAMP]
    gpio.close()
    assert not any(lgpio.levels.values())
    assert set(threading.enumerate()) <= threads


def test_a_busy_pin_takes_only_its_own_button_down(lgpio, start, inbox):
    lgpio.busy.add(pins.BELL)
    start("auto")
    lgpio.edge(pins.CHALLENGE, 0, time.monotonic_ns())
    assert f"The bell button is down: GPIO {pins.BELL} cannot be used" in inbox.troubles()
    assert edges(inbox) == [("challenge", True)]


@pytest.mark.parametrize("installed", [None, ModuleType("lgpio")], ids=["absent", "empty"])
def test_a_pi_without_lgpio_never_falls_back_to_mocks(lgpio, start, inbox, installed):
    sys.modules["lgpio"] = installed
    assert not start("auto").mocked
    assert "sudo apt install python3-lgpio" in inbox.troubles()


def test_a_refused_chip_shows_the_bell_as_down(lgpio, start, inbox):
    gpio = start("auto", chip=4)
    assert not gpio.mocked
    assert inbox.troubles().startswith("The bell and the wired buttons are down")
    assert "gpiochip4 did not open" in inbox.troubles()
    assert "Set chip under [gpio]" in gpio.chosen


def test_a_renumbered_chip_is_found_by_its_label(lgpio, start, inbox, tmp_path):
    lgpio.labels = {0: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}
    (tmp_path / "gpiochip15").touch()
    assert "gpiochip15" in start("auto").chosen
    assert inbox == []


def start_as_ordinary_user(folder, preparation=""):
    shutil.copy(FAKE_PI / "lgpio.py", folder)
    # The hub imports this late, and that user may not read a `.venv` in root's home.
    (folder / "pins").mkdir(mode=0o755)
    shutil.copy(find_spec("gpiozero.pins.lgpio").origin, folder / "pins")
    imports = f"""
        import gpiozero.pins.local
        from pathlib import Path
        from hub.store.config import Config
        from hub.inputs.devices.pins import gpio
        from hub.inputs.devices.pins import gpio_chip
        gpiozero.pins.__path__ = [{str(folder / "pins")!r}]
        gpiozero.pins.local.get_pi_revision = lambda: {PI_5}
        gpio_chip.on_a_pi = lambda: True
        gpio_chip.DEVICES = Path({str(folder)!r})
        sys.path.insert(0, {str(folder)!r})
    """
    script = f"{preparation}\nprint(gpio.Gpio('auto', Config(), print).chosen, os.getcwd())"
    return as_ordinary_user(imports, script, cwd=folder)


@pytest.mark.unix
def test_a_read_only_working_directory_does_no_harm():
    with ordinary_users_folder() as folder:
        said = start_as_ordinary_user(folder, "os.chmod('.', 0o500)")
        assert said == f"GPIO uses the Pi's pins, on /dev/gpiochip0. {folder.resolve()}\n"


@pytest.mark.unix
def test_a_chip_that_the_user_may_not_open_names_the_group():
    with ordinary_users_folder() as folder:
        (folder / "gpiochip0").touch(mode=0)
        assert "usermod -aG gpio" in start_as_ordinary_user(
            folder, "import lgpio; lgpio.labels = {}"
        )
