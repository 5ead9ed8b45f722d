"""Players who read the TV's legend and press buttons. A game's bot.py may advise them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random

from hub import installed
from hub.games.bots import Bot
from hub.inputs.timing.span import micros
from hub.sim.agenda import Agenda
from hub.state import Json

__all__ = ["Bot", "Bots", "Press", "bot_of"]

Press = Callable[[str, bool], object]
"""Takes `bell`, `challenge` or a seat's id, and whether that button is to be down."""
Script = Iterator[float]
"""A generator that presses buttons, and yields the seconds to wait between its steps."""

TAP, HOLD, READING, APPLAUSE = 0.08, 1.4, 1.6, 20.0
BETWEEN_HANDS = 0.03


@cache
def bot_of(game: str) -> Bot:
    return getattr(installed.part_of(game, "bot"), "BOT", Bot())


class Bots:
    def __init__(
        self, agenda: Agenda, state: Callable[[], Json], press: Press, rng: Random
    ) -> None:
        self._agenda = agenda
        self._state = state
        self._press = press
        self._rng = rng
        self._script = self._play()
        agenda.at(agenda.now, self._step)

    def _step(self) -> None:
        seconds = next(self._script)
        self._agenda.at(self._agenda.now + micros(seconds), self._step)

    def _play(self) -> Script:
        moment = None
        while True:
            state = self._state()
            game, picker = state["game"], state["picker"]
            if not game or state["how_to"] or (picker and picker["kind"] == "menu"):
                yield READING  # A person has taken over.
            elif moment != (moment := game["moment"]):
                yield APPLAUSE if game["phase"] == "over" else READING
            else:
                yield from self._pick(picker) if picker else self._act(state)
                yield self._rng.uniform(0.25, 0.6)

    def _act(self, state: Json) -> Script:
        bot = bot_of(state["game"]["id"])
        seats = {player["name"]: player["seat"] for player in state["players"]}
        lines = [line for line in state["legend"] if line["move"]]
        weights = [bot.liking.get(line["move"], 1) for line in lines]
        if state["game"]["phase"] == "over":
            yield from self._push("bell", HOLD)  # Holding the bell starts a rematch.
        elif buttons := bot.hits(state, self._rng):
            yield from self._hit(buttons)
        elif any(weights):
            line = self._rng.choices(lines, weights)[0]
            button = seats[self._rng.choice(line["players"])] if line["players"] else line["button"]
            if button:
                yield from self._push(button, HOLD if line["how"] == "hold" else TAP)

    def _hit(self, buttons: Sequence[str]) -> Script:
        for down, seconds in ((True, BETWEEN_HANDS), (False, 0)):
            for button in buttons:
                self._press(button, down)
                yield seconds
            yield TAP

    def _pick(self, picker: Json) -> Script:
        items = picker["items"]
        wanted = self._rng.choice([i for i, item in enumerate(items) if item["moves"]] or [0])
        for _ in range((wanted - picker["cursor"]) % len(items)):
            yield from self._push("challenge", TAP)
            yield 0.15
        yield from self._push("bell", TAP)

    def _push(self, button: str, seconds: float) -> Script:
        self._press(button, True)
        yield seconds
        self._press(button, False)
