"""The frozen records and events that the table sends out. Their sentences are still `Text`.

`as_json` makes the API's JSON of them, in the table's language. The screens are drawn from that.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from hub.language import Language, Text

Json = dict[str, Any]
Value = str | int | bool | None
ButtonKind = Literal["button", "gamepad", "key"]


class Record(Struct, frozen=True, kw_only=True):
    pass


class Highlight(Record, frozen=True):
    title: str
    players: tuple[str, ...]
    text: str


class Standing(Record, frozen=True):
    name: str
    label: str
    animal: str | None
    wins: int
    played: int
    place: int
    """Players with equal wins share a place."""


class Best(Record, frozen=True):
    """A record that stands."""

    id: str
    title: str
    players: tuple[str, ...]
    text: str
    value: float
    beat: Highlight | None
    """The record before it, if that fell in the finished game that is being shown."""


class Game(Record, frozen=True):
    id: str
    title: str
    number: int
    unit: str
    units: Mapping[str, str]
    """What each player's score counts, in the form that goes with it."""
    options: Mapping[str, Value]
    phase: str
    moment: str
    turn: str | None
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    prompt: str
    detail: str
    highlights: tuple[Highlight, ...]
    fields: Mapping[str, Any] | Struct
    """The game's own fields. The JSON merges them with those above, which take precedence."""


Place = Literal["on", "yes", "no", "each", "other"]
"""Where a page puts a move: as the way forward, as an answer, by its player, or with the rest."""


class Offer(Record, frozen=True):
    move: str
    player: str | None
    args: Mapping[str, Any]
    """The JSON merges these arguments with the offer's other fields."""
    label: str
    legend: str
    group: str | None
    body: Json
    place: Place
    drastic: bool


class Player(Record, frozen=True):
    name: str
    label: str
    """The name on the screens: the animal's word, for a player who goes by that."""
    seat: str | None
    teammates: tuple[str, ...]
    """A team's further seats."""
    colour: str
    animal: str
    animal_word: str
    light: Literal["on", "off", "blink"]
    out: bool
    head_start: bool
    waiting: str | None
    """This tells a late guest when they can join."""


class Seat(Record, frozen=True):
    id: str
    link: str | None
    online: bool
    error_ms: float | None
    player: str | None
    stuck: bool
    firmware: str | None
    """The firmware that the seat named in its last hello."""


class TableButtons(Record, frozen=True):
    """What the table has for each button, or None where people touch a screen instead."""

    bell: ButtonKind | None = "button"
    challenge: ButtonKind | None = "button"
    seat: ButtonKind | None = "button"
    """A phone is a screen, so it does not count."""


class TriedButton(Record, frozen=True):
    id: str
    """This is `bell`, `challenge` or a seat's id."""
    presses: int
    down: bool


class Choice(Record, frozen=True):
    value: Value
    label: str
    body: Json
    """Posting this body to `/api/lobby` makes the choice."""


class Option(Record, frozen=True):
    name: str
    label: str
    value: Value
    choices: tuple[Choice, ...]


class Lobby(Record, frozen=True):
    game: str
    title: str
    options: Mapping[str, Value]
    starter: str | None
    starter_hint: str | None
    starter_chosen: bool
    problem: str | None
    too_many: int
    """How many more must sit out."""
    choices: tuple[Option, ...]
    ask_box: bool
    """People who start are first asked whether they have the box."""
    head_starts: bool
    """Whether this game gives head starts, and there is somebody to have one over."""
    alone: Mapping[str, Value] | None
    """The options with which one person can play this game, if they can."""


class LegendLine(Record, frozen=True):
    button: Literal["bell", "challenge", "seat", "both"]
    how: Literal["press", "tap", "hold", "pick"]
    label: str
    move: str | None
    players: tuple[str, ...]


class Item(Record, frozen=True):
    label: str
    value: str | None
    player: str | None
    hold: bool
    chosen: bool
    opens: bool
    moves: tuple[Json, ...]


class Picker(Record, frozen=True):
    kind: Literal["lobby", "menu", "question"]
    title: str
    cursor: int
    items: tuple[Item, ...]


class HowTo(Record, frozen=True):
    game: str
    page: int
    pages: int
    heading: str
    text: str


class Timer(Record, frozen=True):
    label: str
    seconds: float
    left: float
    paused: bool


class Newcomer(Record, frozen=True):
    """A guest at a spare seat, who is choosing whom to sit `after`, or else a `team`."""

    seat: str
    after: str | None
    team: str | None


class LastMove(Record, frozen=True):
    move: str
    player: str | None


class Notice(Record, frozen=True):
    n: int
    text: str


class State(Record, frozen=True):
    event: ClassVar = "state"

    rev: int
    language: Language
    """The JSON has only the language's id."""
    languages: Mapping[str, str]
    game: Game | None
    paused: bool
    offers: tuple[Offer, ...]
    players: tuple[Player, ...]
    tonight: tuple[Standing, ...]
    records: tuple[Best, ...]
    """The chosen game's records. A personal one is left out unless its holder is at the table."""
    newcomer: Newcomer | None
    no_room: str | None
    """Why no more players can join. A guest can then still join a team."""
    seats: tuple[Seat, ...]
    buttons: TableButtons
    lobby: Lobby
    legend: tuple[LegendLine, ...]
    picker: Picker | None
    how_to: HowTo | None
    timer: Timer | None
    sound: Literal["on", "voice", "off"]
    gamepad: tuple[str, ...]
    undo: str | None
    redo: str | None
    resume: str | None
    last: LastMove | None
    log: tuple[str, ...]
    notice: Notice | None
    faults: tuple[str, ...]
    tried: tuple[TriedButton, ...] | None
    """This is None unless the buttons are being tested."""


class Ding(Record, frozen=True):
    event: ClassVar = "ding"

    button: str
    player: str | None
    place: int | None
    quiet: bool
    again: Literal[True] | UnsetType = UNSET
    """The bell has sounded for this ring already, and a seat only adds the name."""


class Pressed(Record, frozen=True):
    """A button, or both shared ones, going down or coming up."""

    event: ClassVar = "press"

    button: str
    seat: str | None
    player: str | None
    down: bool
    hold: str | None
    """What it will do if it stays down for `seconds`."""
    seconds: float


class AnnouncedPlayer(Record, frozen=True):
    name: str
    label: str
    colour: str
    score: int


class Announcement(Record, frozen=True):
    """An event for other programs. It is sent once, after its cause has been saved."""

    event: ClassVar[str]

    game: str
    title: str
    number: int
    players: tuple[AnnouncedPlayer, ...]


class Started(Announcement, frozen=True):
    event: ClassVar = "start"


class Score(Announcement, frozen=True):
    event: ClassVar = "score"

    changes: Mapping[str, int]


class Win(Announcement, frozen=True):
    event: ClassVar = "win"

    winners: tuple[str, ...]


Event = State | Ding | Pressed | Announcement


class InstalledGame(Record, frozen=True):
    id: str
    title: str
    min_players: int
    max_players: int
    folder: str | None
    """Where its templates, styles, art and words are."""
    strict: bool
    how_to: tuple[tuple[str, str], ...] = ()
    lines: tuple[tuple[str, Json], ...] = ()
    """Its lines in the lobby: each title, with the body of `POST /api/lobby` that chooses it."""
    has_sheets: bool = False
    alone: bool = False
    """Whether one person can play it, with the right options."""


def as_json(record: object, language: Language) -> Any:
    """Plain JSON values, with every `Text` in this language."""
    return msgspec.json.decode(encoded(record, language))


def encoded(record: object, language: Language) -> bytes:
    """Returns the JSON as bytes. Raises `TypeError` for what is not JSON."""

    def said(value: object) -> str:
        if not isinstance(value, Text):
            raise TypeError(f"{type(value).__name__} is not a JSON value")
        return language(value)

    record = _flattened(record) if isinstance(record, State) else record
    # A Text is already its English string, and translating each would slow every state.
    return msgspec.json.encode(record, enc_hook=str.__str__ if language.as_written else said)


def state_json(state: State) -> Json:
    json: Json = as_json(state, state.language)
    return json


def _flattened(state: State) -> dict[str, Any]:
    """The API shows a game's fields in the game, and a move's arguments in its offer."""
    return asdict(state) | {
        "language": state.language.id,
        "game": state.game and _beside(state.game, "fields"),
        "offers": [_beside(offer, "args") for offer in state.offers],
    }


def _beside(record: Struct, name: str) -> dict[str, Any]:
    outer = asdict(record)
    inner: dict[str, Any] | Struct = outer.pop(name)
    own = asdict(inner) if isinstance(inner, Struct) else inner
    return outer | {key: one for key, one in own.items() if key not in outer and one is not UNSET}
