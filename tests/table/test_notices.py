"""A hint on the TV goes as soon as it is no longer true."""

from hub.testing import seat_id
from tests.support.table import Table, start


def test_a_hint_lasts_through_its_moment_and_no_longer():
    table = start("omelette", "Ana", "Ben", ring_with="seats")
    table.play("deal")
    for cook in ("Ana", "Ben"):
        table.play("ring", cook)
    table.wait(2)
    table.tap("Ana")
    table.play("adjust", "Ben", by=1)
    assert table.notice == "Ana: Hold your seat if your omelette is right."
    table.play("wrong")
    assert table.notice is None


def test_the_lobby_stops_asking_for_players_once_they_have_come():
    table = Table()
    table.hold("bell")
    assert table.notice == "Omelette Express is for 1 to 5 players."
    table.request("lobby", players=[{}, {}])
    assert table.notice is None


def test_a_guest_is_not_told_how_to_sit_down_once_the_host_has_seated_them():
    table = start("omelette", "Ana", "Ben", table=Table(["Ana", "Ben", "spare"]))
    table.tap("spare")
    assert table.notice.startswith("A new guest!")
    table.request("join", name="Cleo", seat=seat_id("spare"))
    assert not (table.notice or "").startswith("A new guest!")


def test_the_game_is_not_called_paused_once_it_goes_on():
    table = start("dish", "Ana", "Ben")
    table.request("how-to", page=1)
    table.wait(1)
    table.tap("Ana")
    assert "paused" in table.notice
    table.request("how-to", page=None)
    assert table.notice is None
