"""One table's evening of all four games, with no request at all: only pins and seats move."""

from contextlib import closing

from hub.sim.networks import NETWORKS
from hub.store.history import History
from hub.store.history.games import read_game
from hub.store.history.tonight import latest_night
from hub.store.saved import SavedTable
from tests.support.playing import best_tile
from tests.support.table import Table

SEATS = {"Fox": "a", "Owl": "b", "Frog": "c", "Bear": "d", "Cat": "e"}
FOUR = ("Fox", "Owl", "Frog", "Bear")


class ButtonsOnly(Table):
    def ask(self, request):
        raise AssertionError("nobody has a page")

    def look(self):
        self.wait(2)

    def next_game(self, *choices):
        self.look()
        self.hold("challenge")
        self.look()
        for choice in choices:
            self.pick(*choice)
        self.hold("bell")
        self.look()


def omelette(table):
    for player in FOUR:
        table.tap(SEATS[player])
    table.hold("bell")
    for _ in range(5):
        table.look()
        table.slam()
        for player in ("Frog", "Owl", "Bear", "Fox"):
            table.look()
            table.push("bell", SEATS[player])
        table.wait(3)
        table.tap("challenge")
        table.look()
        table.hold(SEATS["Owl"])


def quiz(table):
    table.next_game(("Game", "Buzzer"), ("Play to", "5 points"))
    for _ in range(5):
        table.tap(SEATS["Fox"])
        table.tap(SEATS["Frog"])
        table.look()
        assert table.game["turn"] == "Fox"
        table.tap("challenge")
        table.look()
        table.hold("bell")
        table.look()


def ring_until(table, **wanted):
    for _ in range(20):
        if wanted.items() <= table.game.items():
            return
        table.slam()
        table.look()
    raise AssertionError(f"the dinner never came to {wanted}")


def false_alarm(table, player):
    table.tap(SEATS[player])
    if table.game["asks_card"]:
        table.wait(2)
        table.tap(SEATS[table.game["cast"][0]])
    table.wait(5)
    table.hold("bell")
    table.look()


def dinner(table):
    table.next_game(("Game", "Dinner for One"), ("Short or full?", "Very short, 5–25 min"))
    ring_until(table, phase="acting")
    false_alarm(table, "Bear")
    for _ in range(3):
        table.tap(SEATS["Cat"])
    table.hold(SEATS["Cat"])
    assert table.notice == "Cat is in from the next round."
    ring_until(table, phase="acting", row=2)
    assert list(table.game["scores"].items())[1:3] == [("Owl", 0), ("Cat", 1)]
    assert table.game["cast"] == ["Owl", "Cat"]


def after_the_interval(table):
    table.hold("bell")
    table.look()
    table.pick("Review the row")
    table.look()
    table.slam()
    table.look()
    assert (table.phase, table.game["turn"], table.game["james"]) == ("acting", "Owl", 1)
    false_alarm(table, "Bear")


def dish_for_little_ones(table):
    table.next_game(
        ("Game", "Dish It Up!"),
        ("Made for", "Little ones"),
        ("Do you have the box?", "No, on the screen"),
    )
    assert table.state["picker"]["title"] == "Who sits out?"
    table.pick("Fox")
    table.hold("bell")
    seen = {}
    for _ in range(200):
        table.look()
        if table.phase == "over":
            return
        if table.phase == "shuffle":
            seen = {}
            table.slam()
        elif table.phase == "playing":
            stop_the_highlight_on(table, best_tile(table.game, seen))
            seen |= {tile: table.game["tiles"][tile] for tile in table.game["turned"]}


def stop_the_highlight_on(table, tile):
    def highlighted():
        picker = table.state["picker"]
        return picker["items"][picker["cursor"]]["moves"][0]["tile"]

    while highlighted() != tile:
        table.tap("challenge")
    table.tap(SEATS[table.game["turn"]])


def test_four_games_a_late_guest_an_interval_and_a_power_cut(tmp_path):
    with closing(SavedTable(tmp_path)) as saved:
        table = ButtonsOnly(SEATS.values(), NETWORKS["quiet"], saved=saved)
        omelette(table)
        quiz(table)
        dinner(table)
        table.menu("Pause")
    with closing(SavedTable(tmp_path)) as saved:
        table = ButtonsOnly(SEATS.values(), NETWORKS["quiet"], saved=saved)
        after_the_interval(table)
        dish_for_little_ones(table)
    with History(tmp_path).open() as archive:
        games = [read_game(archive, number) for number in range(1, archive.total + 1)]
    winners = [[player.name for player in game.players if player.won] for game in games]
    assert winners == [["Owl"], ["Frog"], ["Fox", "Owl", "Frog"], table.game["winners"]]
    assert [game.status for game in games] == ["finished"] * 4
    assert [player.animal for player in games[2].players] == ["fox", "owl", "cat", "frog", "bear"]
    assert [player.name for player in games[3].players] == ["Owl", "Cat", "Frog", "Bear"]
    standings = latest_night(reversed(games), games[-1].ended).standings
    played = {one.name: one.played for one in standings}
    assert played == {"Fox": 3, "Owl": 4, "Frog": 4, "Bear": 4, "Cat": 2}
