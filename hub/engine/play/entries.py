"""What the journal stores, format 2. Fields may be added, with a default, but never renamed."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, field, json
from msgspec.structs import replace

from hub.engine.play.guests import Arrival
from hub.engine.play.setup import Player, Setup
from hub.engine.play.standings import Standing, Standings, StoredBest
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
    """The title and unit are stored so that the history can show a game that was uninstalled."""
    format: int = 1
    """The format of this game's rows. Older rows are migrated before they are replayed."""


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
    """The press's earliest and latest possible time, and the moment in which it was made."""
    dealt: Any = None
    timed: bool = False
    joined: bool = False
    """An undo takes it back together with the move before it."""
    seated: tuple[str, ...] | None = None
    resumed: int = 0
    arrival: Arrival | None = None
    """The player is a late guest. Such a move goes to the game's `join`."""
    by_hub: bool = False
    """It is one of the hub's own moves, such as a ring, so the game's `apply` never sees it."""
    decided: tuple[Decision, ...] = ()
    """The rankings that the game got after the move. Replay reuses them and reads no press."""
    now_called: str | None = None
    """What today's rules call a move that was migrated. The history keeps its old name."""

    @property
    def move(self) -> Move:
        moment = self.press[2] if self.press else None
        name = self.now_called or self.name
        return Move(name, self.player, self.args, self.at, moment, self.dealt)

    @property
    def span(self) -> Span | None:
        return Span(*self.press[:2]) if self.press else None


class Undo(_Entry, frozen=True):
    pass


class Redo(_Entry, frozen=True):
    pass


class Withdraw(_Entry, frozen=True):
    """Takes back moves whose press only began the menu's chord, and any that needed them."""

    revs: tuple[int, ...]
    decided: dict[int, tuple[Decision, ...]] = field(default_factory=dict)
    """The new decisions for the later moves that remain, by rev."""


class Pause(_Entry, frozen=True):
    """An interval begins or ends. It is no move, so an undo passes it by."""

    paused: bool
    at: int
    resumed: int = 0


Entry = InLobby | Start | Arrange | Resume | Play | Undo | Redo | Withdraw | Pause
Played = Play | Undo | Redo | Withdraw
"""The entries that can change a game's result."""


class Result(Struct, frozen=True):
    scores: dict[str, int]
    winners: tuple[str, ...]
    highlights: tuple[dict[str, Any], ...]
    bests: tuple[StoredBest, ...] = ()

    def added_to(self, standings: Standings, players: Iterable[Player] = ()) -> Standings:
        animals = {one.name: one.animal for one in players}
        finishers = [Standing(n, animals.get(n), int(n in self.winners)) for n in self.scores]
        return standings.after(finishers, self.bests)


class Stamp(Struct, frozen=True, array_like=True):
    """When a row was written, measured so that a wrong date cannot affect it."""

    boot: str
    """This changes whenever the machine starts."""
    run: str
    """This changes whenever the hub starts."""
    seconds: int
    date_is_set: bool


class Row(Struct, frozen=True):
    """An entry, with everything that is needed to read it without the game's rules."""

    rev: int
    game: int
    """The number of the current game, or of the previous one while in the lobby."""
    label: str
    """The label is stored in English."""
    entry: Entry
    result: Result | None = None
    """This is set while the game is over."""
    date: str = ""
    """ISO 8601 in UTC, by the wall clock. The journal fills it in."""
    text: Any = None
    """The label's message and arguments, so that it can be told in another language."""
    players: tuple[Player, ...] = ()
    """Everyone who has played in the game. It is empty until a late guest joins."""
    stamp: Stamp | None = None
    """The journal fills it in, with the date."""
    standings: Standings | None = None
    """The standings before this game. Only a game's or an evening's first move has them."""
    bests: tuple[StoredBest, ...] = ()
    """The records that count although the game has no result yet."""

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
