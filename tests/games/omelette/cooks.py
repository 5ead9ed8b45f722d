"""A game of Omelette Express with no table round it. Times are in milliseconds."""

from dataclasses import replace
from random import Random

from hub.engine.play.entries import Play
from hub.engine.play.match import Match, MatchStep
from hub.engine.race.offers import HubOffer
from hub.games.moves import Move, listed
from hub.games.omelette import GAME
from hub.games.options import with_defaults
from hub.language import ENGLISH
from hub.state import as_json

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed")
PHONES = {"dealer": "screen", "ring_with": "seats"}


class Cooks:
    def __init__(self, players=3, *, seed=0, dealt=None, **options):
        options = with_defaults(GAME.options, options)
        dealt = dealt or GAME.shuffle(options, Random(seed), None)
        self.match = Match(GAME, MatchStep(GAME.start(NAMES[:players], options, dealt)))

    @property
    def state(self):
        return self.match.state

    @state.setter
    def state(self, state):
        self.match = replace(self.match, top=replace(self.match.top, state=state))

    def play(self, name, player=None, at=None, **args):
        """As from the API or the menu. Without a time, it comes just after the last move."""
        offer = self.match.find(Move(name, player, args), self.match.offers)
        args = offer.move.args | {key: args[key] for key in offer.takes if key in args}
        at = self.match.clock if at is None else at * 1000
        by_hub = isinstance(offer, HubOffer)
        return self.take(Play(name, offer.done, at, offer.move.player, args, by_hub=by_hub))

    def press(self, name, player, at, error=0.5, **args):
        """As from a button, pressed at `at` give or take `error`, and heard no sooner."""
        span = round((at - error) * 1000), round((at + error) * 1000)
        heard = max(span[1], self.match.clock)
        return self.take(
            Play(name, "", heard, player, args, (*span, ""), seated=self.state.players, by_hub=True)
        )

    def take(self, play):
        self.match = self.match.played(self.match.decided(play), self.match.top.rev + 1)
        return self

    def slam(self, *times):
        for at in times:
            self.press("ring", None, at)
        return self

    def ring(self, *players):
        """A second apart."""
        for player in players:
            self.play("ring", player, at=self.match.clock // 1000 + 1000)
        return self

    def win(self, player):
        return self.play("deal").ring(player).play("check").play("correct")

    def view(self, covered=False):
        return replace(self.match, covered=covered).view

    def offer(self, name, player=None):
        return self.match.find(Move(name, player), self.match.offers)

    @property
    def moves(self):
        return {offer.move.name for offer in listed(self.match.offers)} - {"adjust", "leave"}

    @property
    def fields(self):
        """As in the API."""
        return as_json(self.view().fields, ENGLISH)

    @property
    def rings(self):
        return self.fields["rings"]

    @property
    def order(self):
        return [ring["player"] for ring in self.rings]

    @property
    def photo(self):
        return [ring["photo_finish"] for ring in self.rings]

    @property
    def now(self):
        return self.state.phase, self.view().turn
