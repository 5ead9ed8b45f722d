import tomllib

import pytest

from hub import pins
from hub.games import GAMES
from hub.inputs.devices.inputs import WIRED_SEATS
from hub.inputs.timing.timers import NAMES, Timers
from hub.store.config import BadFile, Config, load
from hub.store.config.broker import BrokerAddress
from tests.support.manual import examples
from tests.support.programs import ROOT


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "config.toml").write_text(text)
        return load(None, tmp_path)

    return read


def test_without_a_file_the_defaults_hold(tmp_path):
    config = load(None, tmp_path)
    assert config == Config()
    assert (config.pins["bell"], config.lamps["challenge"]) == (pins.BELL, pins.CHALLENGE_LAMP)
    assert tuple(config.pins[seat] for seat in WIRED_SEATS) == pins.SEATS


def test_the_example_shows_every_default(tmp_path):
    example = ROOT / "config.example.toml"
    of_games = {id: game.timers for id, game in GAMES.items()}
    assert load(example, tmp_path) == Config(broker="auto", timers=Timers(by_game=of_games))
    shown = tomllib.loads(example.read_text())
    assert (shown["pins"], shown["lamps"]) == (Config().pins, Config().lamps)
    assert shown["timers"] == {name: Timers().seconds(name) for name in NAMES} | of_games


def test_the_examples_in_the_manual_load(read):
    blocks = examples("configure.md", "toml")
    assert blocks
    for block in blocks:
        assert read(block) != Config()


def test_format_1_still_reads():
    config = load(None, ROOT / "tests/fixtures/format-1")
    assert (config.chip, config.normally_closed) == (4, {"bell", "wired-2"})
    assert (config.pins["bell"], config.pins["challenge"], config.lamps["bell"]) == (4, 17, 20)
    assert "wired-7" not in config.pins
    assert "challenge" not in config.lamps
    assert (config.timers.hold, config.timers.echo) == (1.5, 0)
    assert config.timers.by_game["omelette"]["last_call"] == 30
    assert config.broker == "mqtt://hub:example@127.0.0.1:1883"
    assert "example" not in repr(config)


def test_two_pins_can_change_places(read):
    assert read("[pins]\nbell = 27\nchallenge = 17").pins["bell"] == 27


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("[pins]\nbel = 4", "unknown field `bel` - at `$.pins`"),
        ("[pins]\nseat1 = 4", "unknown field `seat1`"),
        ("# Mine\n[Timer]\nhold = 2", "unknown field `Timer`"),
        ("[gpio]\nxyzzy = 1", "unknown field `xyzzy` - at `$.gpio`"),
        ("hold = 2", "unknown field `hold`"),
        ('[timers]\nhold = 2\nbroker = "off"', "unknown field `broker` - at `$.timers`"),
        ("pins = 4", "got `int` - at `$.pins`"),
        ("[pins]\nbell = 4\nchallenge = 4", "used twice, by pins.challenge and pins.bell"),
        ("[pins]\nbell = 22", "write bell = false under [lamps]"),
        ("[pins]\nbell = 4\n[lamps]\nbell = 5", "write wired-1 = false under [pins]"),
        ("[pins]\nwired-1 = 40", "<= 27 - at `$.pins.wired-1`"),
        ("[pins]\nbell = 0", ">= 2 - at `$.pins.bell`"),
        ("[pins]\nbell = true", "pins.bell must be a GPIO (BCM) number from 2 to 27"),
        ('[pins]\nbell = "4"', "got `str` - at `$.pins.bell`"),
        ('[gpio]\nchip = "gpiochip0"', "Expected `int`, got `str` - at `$.gpio.chip`"),
        ('[gpio]\nnormally_closed = "bell"', "Expected `array`"),
        ('[gpio]\nnormally_closed = [\n"chalenge",\n]', "'chalenge' - at `$.gpio.normally_closed"),
        ("[timers]\nrearm = 30", "<= 0.5 - at `$.timers.rearm`"),
        ("[timers]\nhold = nan", ">= 0.2 - at `$.timers.hold`"),
        ("[timers]\nhold = true", "got `bool` - at `$.timers.hold`"),
        ("[timers]\nlock = -1", ">= 0.1 - at `$.timers.lock`"),
        ("[timers]\nstuck = 0.5", "longer than hold"),
        ('broker = "localhost"', "mqtt://USER:PASSWORD@HOST:PORT"),
        ('broker = ""', "mqtt://USER:PASSWORD@HOST:PORT"),
        ('[broker]\nhost = "localhost"', "Expected `str`, got `object` - at `$.broker`"),
        ("format = 2\n[future]", "newer Tablebell"),
        ('format = "1"', "Expected `int`, got `str` - at `$.format`"),
        ("[pins]\nbell = GPIO4", "line 2: Invalid value"),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_meaning(read, text, meaning):
    with pytest.raises(BadFile, match=r"config\.toml[:,] ") as refusal:
        read(text)
    assert meaning in str(refusal.value)


def test_a_named_file_must_be_there(tmp_path):
    with pytest.raises(BadFile, match=r"mine\.toml: cannot be read: No such file"):
        load(tmp_path / "mine.toml", tmp_path)


def test_notepads_hidden_extension_is_noticed(tmp_path):
    (tmp_path / "config.toml.txt").write_text("[pins]\nbell = 4")
    with pytest.raises(BadFile, match="rename the file"):
        load(None, tmp_path)


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("mqtt://localhost", BrokerAddress("localhost", 1883)),
        ("mqtt://hub:p@s%2Fs:1@[::1]:99/", BrokerAddress("::1", 99, "hub", "p@s/s:1")),
    ],
)
def test_broker_addresses(url, address):
    assert BrokerAddress.parse(url) == address
    assert "p@s" not in f"{address} {address!r}"


@pytest.mark.parametrize(
    "url",
    [
        "mqtts://hub:hunter2@localhost",
        "mqtt://hub:hunter2",
        "mqtt://hub:hunter2@",
        "mqtt://hub:12/hunter2@localhost",
        "mqtt://hub:12#hunter2@localhost",
        "mqtt://hub:hunter2@localhost:0",
        "mqtt://hub:hunter2@localhost:70000",
        "mqtt://hub:hunter2@a..b",
        "mqtt://:hunter2@localhost",
    ],
)
def test_a_bad_address_is_refused_without_showing_the_password(url):
    with pytest.raises(ValueError, match="USER:PASSWORD@HOST:PORT") as refusal:
        BrokerAddress.parse(url)
    assert "hunter2" not in str(refusal.value)
