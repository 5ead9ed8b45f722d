"""The choices that are made before a game starts."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hub.games.moves import Malformed
from hub.language import Text

Value = str | int | bool | None
Options = Mapping[str, Value]


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    choices: Sequence[tuple[Value, str]]
    """Each value is paired with its label. The first is the default."""
    whole_numbers: range = range(0)
    """More values that the API accepts, though no picker lists them."""
    only_with: Options = field(default_factory=dict)
    """The lobby asks for this option only while the other options have these values."""
    presets: Mapping[Value, Options] = field(default_factory=dict)
    """For a value of this option, the other options that choosing it sets. They return to their
    defaults when another value is chosen."""
    needs_bell: bool = False
    """If true, the lobby skips this option at a table with no bell, and `Game.infer` sets it."""
    among_games: bool = False
    """If true, the lobby does not ask for this option. Each choice but the first gets a line of
    its own among the games, and its label is the game's title."""
    suggested: Value = None
    """The lobby sets this in place of the default as the game is chosen. `/api/game` does not."""

    def accepts(self, value: Any) -> bool:
        # The types are compared too, because True == 1.
        return any(
            type(value) is type(choice) and value == choice for choice, _ in self.choices
        ) or (type(value) is int and value in self.whole_numbers)

    def expected(self) -> str:
        if self.whole_numbers:
            return f"a whole number from {self.whole_numbers[0]} to {self.whole_numbers[-1]}"
        return " or ".join(json.dumps(choice) for choice, _ in self.choices)


DEALER = Option(
    "dealer", Text("Cards"), (("box", Text("From the box")), ("screen", Text("On the screen")))
)


def with_defaults(known: Sequence[Option], given: Mapping[str, Any]) -> Options:
    """Return a value for every option. Raises `Malformed` for an unknown name or value."""
    by_name = {option.name: option for option in known}
    for name, value in given.items():
        if name not in by_name:
            raise Malformed(f"There is no option {name!r}. The options are: {', '.join(by_name)}.")
        if not by_name[name].accepts(value):
            raise Malformed(f"The option {name} must be {by_name[name].expected()}.")
    return {option.name: given.get(option.name, option.choices[0][0]) for option in known}


def changed(known: Sequence[Option], chosen: Options, changes: Mapping[str, Any]) -> Options:
    """Return the options after these changes. An explicit change wins over a preset."""
    after, defaults = with_defaults(known, {**chosen, **changes}), with_defaults(known, {})
    preset: dict[str, Value] = {}
    for option in known:
        was, now = chosen[option.name], after[option.name]
        if was != now:
            preset |= {name: defaults[name] for name in option.presets.get(was, {})}
            preset |= option.presets.get(now, {})
    return {**after, **preset, **changes}
