"""A game of Dinner for One, played without a table."""

from random import Random

from hub.games.dinner import GAME
from hub.games.moves import Move
from hub.games.options import with_defaults
from hub.language import ENGLISH
from hub.state import as_json
from tests.support import random_play
from tests.support.decks import read

FOUR = ("Ana", "Ben", "Cy", "Di")
SEVEN = (*FOUR, "Ed", "Flo", "Gus")


def deal(seed=0, file=None, **options):
    options = with_defaults(GAME.options, options)
    return GAME.shuffle(options, Random(seed), lambda name: read(file, name))


class Party:
    """`party["row"]` is a field of the API; `party.phase` and the like are the state's."""

    def __init__(self, *players, dealt=None, **options):
        given = with_defaults(GAME.options, options)
        self.state = GAME.start(players or FOUR, given, dealt or deal(**options))

    def __getattr__(self, name):
        return getattr(self.state, name)

    def __getitem__(self, field):
        return as_json(self.view.fields, ENGLISH)[field]

    @property
    def view(self):
        return GAME.view(self.state, False)

    @property
    def offers(self):
        return GAME.all_offers(self.state)

    @property
    def where(self):
        return self.phase, self["james"], self.view.turn

    @property
    def chips(self):
        return {player: chips for player, chips in self.scores.items() if chips}

    def offer(self, name, player=None):
        return GAME.find(self.state, Move(name, player), self.offers)

    def play(self, name, player=None, **args):
        self.state = GAME.play(self.state, Move(name, player, args))
        return self

    def next(self, times=1):
        for _ in range(times):
            self.play("next")
        return self

    def until(self, phase, **fields):
        while self.phase != phase or any(self[name] != value for name, value in fields.items()):
            self.next()
        return self

    def scene(self, card, of):
        return self.until("acting", james=card, row=of)

    def challenge(self, *players):
        """By default, by the actor's left-hand neighbour."""
        for player in players or (self.left_of(self.turn),):
            self.play("stop", player)
        return self.play("lock")

    def arrives(self, player, made_in):
        """A button's Stop reaches the hub."""
        self.state = GAME.play(self.state, Move("stop", player, moment=made_in))
        return self

    def give(self, **chips):
        for player, number in chips.items():
            for _ in range(number):
                self.play("adjust", player, by=1)
        return self


def random_moves(party, rng):
    """Mostly scenes, with every other move mixed in, until the game is over."""
    liking = {"next": rng.choice((3, 60, 600)), "adjust": 0.05, "leave": 0.1, "dropped": 0.1}
    return random_play.random_moves(lambda: party.offers, rng, liking)


def ring_until(table, phase, **fields):
    """At a table in virtual time."""
    while table.phase != phase or any(table.game[name] != fields[name] for name in fields):
        table.slam()
        table.wait(1.1)
    return table
