"""A real hub with Mosquitto, mock pins and three seats that run the firmware, seen in Chromium."""

import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.board import Board
from tests.support.browser import browser, visit
from tests.support.hub import Hub
from tests.support.programs import need
from tests.support.sampling import sample
from tests.support.waiting import until

__all__ = ["browser", "visit"]

SEATS = {"Ana": "a1", "Ben": "b2", "Cy": "c3"}
GUARD = 0.2
CONFIG = f"[timers]\necho = {GUARD}\nverdict_guard = {GUARD}\n"


@contextmanager
def table(tmp_path, ring_with):
    need("mosquitto")
    (config := tmp_path / "config.toml").write_text(CONFIG)
    with ExitStack() as stack:
        boards = {"Cy": stack.enter_context(Board.on_cable("c3"))}
        flags = ("--broker", "auto", "--config", config, "--serial", boards["Cy"].port)
        hub = stack.enter_context(Hub(tmp_path / "data", *flags))
        for name in ("Ana", "Ben"):
            board = Board.on_wifi("127.0.0.1", hub.mqtt_port, hub.seat_add(SEATS[name]))
            boards[name] = stack.enter_context(board)
        hub.start_game("omelette", *SEATS.items(), ring_with=ring_with)
        all_online(hub)
        yield hub, boards


def all_online(hub):
    state = hub.when(lambda state: all(seat["online"] for seat in state["seats"]), "the seats")
    assert [seat["link"] for seat in state["seats"]] == ["mqtt", "mqtt", "serial"]


def rung(state):
    return [ring["player"] for ring in state["game"]["rings"]]


def asked(hub, phase, turn=None):
    """Waits as people would: for the question, and then for its guard to pass."""
    hub.when(lambda state: (state["game"]["phase"], state["game"]["turn"]) == (phase, turn), phase)
    time.sleep(GUARD + 0.2)


def ring(hub, boards, name, ring_with):
    """With the one bell, both hands come down together."""
    time.sleep(0.6 if ring_with == "bell" else 0.1)
    boards[name].press()
    if ring_with == "bell":
        hub.tap("bell")
    hub.when(lambda state: name in rung(state), f"{name}'s ring")
    boards[name].release()


@pytest.mark.parametrize("ring_with", sample(["bell", "seats"], "bell"))
def test_a_whole_game_from_buttons_to_the_tv(tmp_path, visit, ring_with):
    with table(tmp_path, ring_with) as (hub, boards):
        tv = visit(hub.tv)
        for cooks, winner in [
            ("Ben Cy Ana", "Ben"),
            ("Cy Ana Ben", None),
            ("Ana Cy Ben", "Cy"),
            ("Ben Ana Cy", None),
            ("Ana Ben Cy", None),
            ("Cy Ben Ana", "Cy"),
        ]:
            asked(hub, "ready")
            hub.tap("bell")
            asked(hub, "cooking")
            for name in cooks.split():
                ring(hub, boards, name, ring_with)
            assert rung(hub.state) == cooks.split()
            for name in cooks.split():
                asked(hub, "checking", name)
                if name == winner:
                    until(lambda name=name: boards[name].light, "the cook's light")
                    boards[name].press()
                    hub.when(lambda state: state["game"]["phase"] != "checking", "the hold")
                    boards[name].release()
                    break
                hub.tap("challenge")
        assert hub.state["game"]["scores"] == {"Ana": 0, "Ben": 1, "Cy": 5}
        expect(tv.get_by_role("heading", level=1)).to_have_text("Cy wins!")
        tv.close()


def test_after_kill_9_in_mid_round_all_is_back_and_the_seats_return(tmp_path, visit):
    with table(tmp_path, "seats") as (hub, boards):
        visit.allow("net::ERR")
        tv = visit(hub.tv)
        hub.tap("bell")
        asked(hub, "cooking")
        ring(hub, boards, "Ben", "seats")
        shown = hub.state
        hub.kill()
        expect(tv.get_by_text("Cut off from the hub")).to_be_visible()
        boards["Cy"].tap()
        hub.start()
        all_online(hub)
        assert [hub.state[part] for part in ("rev", "game")] == [shown["rev"], shown["game"]]
        expect(tv.get_by_text("Still cooking: Ana and Cy.")).to_be_visible()
        expect(tv.get_by_text("Cut off from the hub")).to_be_hidden()
        for name in ("Ana", "Cy"):
            ring(hub, boards, name, "seats")
        assert rung(hub.state) == ["Ben", "Ana", "Cy"]
        tv.close()
