"""A quiz at a table in virtual time."""

import csv

from hub.sim.networks import CABLE, Network
from hub.store.decks import Decks
from tests.support.table import Table, start

NAMES = ("Ana", "Ben", "Cy")
THINK = 2
HEADINGS = ("question", "answer", "wrong 1", "wrong 2", "wrong 3", "points", "note")


def quiz(*names, **options):
    return start("buzzer", *(names or NAMES), **options)


def decks_with(folder, rows):
    with (folder / "ours.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADINGS, *rows])
    decks = Decks(folder)
    decks.refresh()
    decks.close()
    return decks


def quiz_of(folder, rows, *names, **options):
    """A quiz whose deck has these rows."""
    table = Table(names or NAMES, decks=decks_with(folder, rows))
    return quiz(*names, table=table, deck="ours.csv", **options)


def ring(table, *players):
    """By seat, 0.12 s apart. The first then has time to answer."""
    for player in players:
        table.tap(player)
    table.wait(THINK)


def slam(table, player):
    table.push(player, "bell")


def right(table):
    table.hold("bell")
    table.wait(THINK)


def wrong(table):
    table.tap("challenge")
    table.wait(THINK)


def held_up(table, player, ms):
    """A press that takes this long to reach the hub."""
    lane = table.seat(player).up
    lane.network = Network(0.1, ms)
    table.push(player, seconds=0.04)
    lane.network = CABLE


def order(table):
    return [ring["player"] for ring in table.game["rings"]]


def turns(table):
    """Every name that the screens were sent, without repeats."""
    games = (data["game"] for name, data in table.signals if name == "state")
    shown = [game["turn"] for game in games if game and game["turn"]]
    return [name for before, name in zip([None, *shown], shown, strict=False) if name != before]


def score(table):
    return tuple(table.game["scores"].values())
