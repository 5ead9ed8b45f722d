"""What the journal stores, format 2. Fields may be added, with a default, but never renamed."""

from typing import Any

from msgspec import Struct, field, json
from msgspec.structs import replace

from hub.engine.play.guests import Arrival
from hub.engine.play.setup import Player, Setup
from hub.engine.race.evidence import Decision
from hub.games.moves import Move
from hub.inputs.timing.span import Span
from hub.language import Text

FORMAT = 2


class _Entry(Struct, frozen=True, tag_field="kind", tag=str.lower):
    pass


class InLobby(_Entry, frozen=True, tag="lobby"):
    """No game is under way."""

    setup: Setup


class Start(_Entry, frozen=True):
    setup: Setup
    dealt: Any = None
    title: str = ""
    unit: str = ""
    """The game's, for a history that outlives it."""
    format: int = 1
    """That of this game's rows. They are migrated before an older game is replayed."""


class Arrange(_Entry, frozen=True):
    """A seat, the sound, the language or a name was changed in mid-game."""

    setup: Setup
    renamed: bool = False
    """A name was changed before the first move, so the game starts with these players instead."""


class Resume(_Entry, frozen=True):
    """The game that was left is taken up again, under its own number."""

    setup: Setup


class Play(_Entry, frozen=True, omit_defaults=True):
    name: str
    label: str
    at: int
    player: str | None = None
    args: dict[str, Any] = field(default_factory=dict)
    press: tuple[int, int, str] | None = None
    """Earliest, latest and moment."""
    dealt: Any = None
    timed: bool = False
    joined: bool = False
    """It is one act with the move before it."""
    seated: tuple[str, ...] | None = None
    resumed: int = 0
    arrival: Arrival | None = None
    """The player is a late guest. Such a move goes to the game's `join`."""
    by_hub: bool = False
    """It is one of the hub's own moves, such as a ring, so the game's `apply` never sees it."""
    decided: tuple[Decision, ...] = ()
    """What the game was handed after the move. Replay hands it over again, and reads no press."""

    @property
    def move(self) -> Move:
        moment = self.press[2] if self.press else None
        return Move(self.name, self.player, self.args, self.at, moment, self.dealt)

    @property
    def span(self) -> Span | None:
        return Span(*self.press[:2]) if self.press else None


class Undo(_Entry, frozen=True):
    pass


class Redo(_Entry, frozen=True):
    pass


class Withdraw(_Entry, frozen=True):
    """The moves with these revs only began the menu's chord, or needed one that did."""

    revs: tuple[int, ...]
    decided: dict[int, tuple[Decision, ...]] = field(default_factory=dict)
    """By rev, what was decided afresh for the later moves that stand."""


class Pause(_Entry, frozen=True):
    """An interval begins or ends. It is no move, so an undo passes it by."""

    paused: bool
    at: int
    resumed: int = 0


Entry = InLobby | Start | Arrange | Resume | Play | Undo | Redo | Withdraw | Pause


class Result(Struct, frozen=True):
    scores: dict[str, int]
    winners: tuple[str, ...]
    highlights: tuple[dict[str, Any], ...]


class Stamp(Struct, frozen=True, array_like=True):
    """When a row was written, by what no wrong date can upset."""

    boot: str
    """New whenever the machine starts."""
    run: str
    """New whenever the hub starts."""
    seconds: int
    date_is_set: bool


class Row(Struct, frozen=True):
    """An entry, with all that it takes to read it without the rules."""

    rev: int
    game: int
    """The number of the game under way, or in the lobby of the last one."""
    label: str
    """In English."""
    entry: Entry
    result: Result | None = None
    """While the game is over."""
    date: str = ""
    """ISO 8601 in UTC, by the wall clock. The journal fills it in."""
    text: Any = None
    """The label's message and arguments, so that it can be told in another language."""
    players: tuple[Player, ...] = ()
    """Once a late guest has come: all who have played in the game."""
    stamp: Stamp | None = None
    """The journal fills it in, with the date."""

    @property
    def translatable_entry(self) -> Entry:
        """The entry, with a label that can be translated again."""
        if not isinstance(self.entry, Play):
            return self.entry
        return replace(self.entry, label=Text.restored(self.text, self.entry.label))


def stored_text(label: str) -> Any:
    return label.stored() if isinstance(label, Text) else None


def encode(rows: Row | list[Row]) -> bytes:
    """Raises `TypeError` for what is not JSON."""
    return json.encode(rows, enc_hook=str.__str__)
