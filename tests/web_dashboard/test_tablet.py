"""The TV's page on a tablet that is all the table has."""

import pytest
from playwright.sync_api import expect

from hub.games import GAMES
from tests.support.browser import check_access, shows_rev
from tests.support.hub import Hub
from tests.support.playing import best_tile
from tests.support.sampling import sample
from tests.support.tablet import HELD, check_tablet, open_tablet, wander

NAMES = ["Ana", "Benedict", "Cy", "Di", "Evelyn", "Flo", "Gus"]
PATIENT = ("showing", "last_call", "judging", "curtain", "lock", "countdown")
A_VOICE = """window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
    speechSynthesis.speak = ({ text }) => said.push(text);"""


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    """With no pins, and no guards, as a test's finger is quicker than anyone's."""
    config = tmp_path_factory.mktemp("tablet") / "config.toml"
    timers = dict.fromkeys(PATIENT, 90) | dict.fromkeys(("echo", "verdict_guard"), 0)
    config.write_text("[timers]\n" + "".join(f"{name} = {s}\n" for name, s in timers.items()))
    with Hub(config.with_name("data"), "--config", config, "--gpio", "off") as running:
        yield running


@pytest.mark.long
@pytest.mark.parametrize("held", HELD)
def test_two_children_play_by_touch_from_an_empty_lobby_to_the_rematch(hub, visit, held):
    hub.start_game("dish", "Ana", "Ben")  # Which puts its options back to their defaults.
    hub.post("end")
    hub.post("lobby", game="omelette", players=[])
    tablet = open_tablet(visit, hub, held, before=lambda page: page.add_init_script(A_VOICE))

    def touch(name, within="#screen"):
        tablet.locator(within).get_by_role("button", name=name).first.tap()

    def play(name):
        rev = hub.state["rev"]
        touch(name)
        state = hub.when(lambda state: state["rev"] > rev)
        shows_rev(tablet, state)
        return state["game"]

    check_tablet(tablet)
    play("Dish It Up!")
    for players in (1, 2):
        touch("Add a player", ".places")
        expect(tablet.locator(".place[data-player]")).to_have_count(players)
    touch("Made for")
    play("Little ones")
    touch("How to play")
    touch("Next")
    expect(tablet.get_by_role("heading", level=1)).to_have_text("Turn over two")
    check_tablet(tablet)
    touch("Skip")
    game, seen, checked = play("Start without it"), {}, set()
    while game["phase"] != "over":
        if game["phase"] not in checked:
            checked.add(game["phase"])
            check_tablet(tablet)
        if game["phase"] == "playing":
            place = best_tile(game, seen)
            row, column = divmod(place, game["columns"])
            game = play(f"Row {row + 1}, tile {column + 1}")
            seen[place] = game["tiles"][place]
        else:
            seen = seen if game["phase"] == "showing" else {}
            game = play("Play on" if game["phase"] == "showing" else "Round")
    (winner,) = game["winners"]
    assert game["scores"][winner] >= game["target"] == 2
    check_tablet(tablet)
    check_access(tablet)
    said = tablet.evaluate("said")
    assert {"Fox's turn", "A match!", game["prompt"]} <= set(said)
    again = play("Rematch")
    assert (again["number"], again["scores"]) == (game["number"] + 1, {"Fox": 0, "Owl": 0})
    touch("Menu")
    expect(tablet.locator(".menu-picker")).to_be_visible()
    check_tablet(tablet)
    play("Pause")
    check_tablet(tablet)
    play("Play on")
    assert not hub.state["paused"]


@pytest.mark.parametrize("game", sample(GAMES, "omelette"))
def test_every_game_can_be_touched_and_read_either_way(hub, visit, game):
    tablet = open_tablet(visit, hub)
    for phase, _ in wander(hub, tablet, game, NAMES):
        for width, height in HELD.values():
            tablet.set_viewport_size({"width": width, "height": height})
            check_tablet(tablet)
        assert tablet.locator(":is(.touch-bar, .middle) button:enabled").count(), phase
