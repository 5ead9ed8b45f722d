"""The requests that the HTTP API accepts, and what each one does."""

from functools import partial
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from hub.engine.bodies import as_model, read_object
from hub.engine.controls.controls import Controls
from hub.engine.controls.guard import MOVED_ON
from hub.engine.controls.taps import Tap
from hub.engine.lobby import UNDER_WAY
from hub.engine.lobby.kit import inferred, with_box
from hub.engine.lobby.renaming import renamed
from hub.engine.play.setup import Guest, Sound
from hub.games.moves import Malformed, Move, Refused
from hub.state import TableButtons


class Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base request changes nothing. It only waits for all earlier input to be handled."""

    rev: int | None = None
    page_tap: Tap | None = None
    """What one of our pages showed at the tap. A request without it skips the guard."""

    def answer(self, controls: Controls) -> None:
        if self.page_tap is None:
            self._do_if_current(controls)
        else:
            self._tapped(self.page_tap, controls)

    def _tapped(self, tap: Tap, controls: Controls) -> None:
        event = repr(replace(self, rev=None, page_tap=None))
        controls.taps.do(tap, controls.referee.now, event, partial(self._do_if_current, controls))

    def _do_if_current(self, controls: Controls) -> None:
        if self.rev not in (None, controls.referee.rev):
            raise Refused(MOVED_ON)
        self.do(controls)

    def do(self, controls: Controls) -> None:
        pass


def _check_in_lobby(controls: Controls) -> None:
    if controls.referee.match:
        raise Refused(UNDER_WAY)


class NewGame(Request, frozen=True):
    game: str
    players: list[Guest]
    options: dict[str, Any] | None = None

    def do(self, controls: Controls) -> None:
        setup = controls.lobby.setup.no_longer_alone().afresh(self.game).with_players(self.players)
        # A program can ring for itself, so its defaults do not depend on the table's buttons.
        setup = setup.with_options(self.options or {})
        controls.lobby.start_with(inferred(setup, setup, TableButtons()))


class MakeMove(Request, frozen=True):
    move: str
    player: str | None = None
    args: dict[str, Any] = field(default_factory=dict)

    def do(self, controls: Controls) -> None:
        offers = [offer for offer in controls.referee.offers if offer.move.name == self.move]
        known = {name for offer in offers for name in (*offer.move.args, *offer.takes)}
        if offers and (unknown := self.args.keys() - known):
            raise Malformed(f"The move {self.move} has no argument {min(unknown)!r}.")
        controls.referee.play_asked(Move(self.move, self.player, self.args))

    def _tapped(self, tap: Tap, controls: Controls) -> None:
        controls.taps.play(tap, controls.referee.now, Move(self.move, self.player, self.args))


class UndoMove(Request, frozen=True):
    def do(self, controls: Controls) -> None:
        controls.referee.undo()


class RedoMove(Request, frozen=True):
    def do(self, controls: Controls) -> None:
        controls.referee.redo()


class SetLobby(Request, frozen=True):
    game: str | None = None
    players: list[Guest] | None = None
    options: dict[str, Any] | None = None
    starter: str | None = None
    box: bool | None = None

    def do(self, controls: Controls) -> None:
        _check_in_lobby(controls)
        setup = (
            controls.lobby.setup if self.game is None else controls.lobby.setup.with_game(self.game)
        )
        setup = setup if self.players is None else setup.with_players(self.players)
        setup = setup if self.box is None else with_box(setup, self.box)
        setup = setup if self.options is None else setup.with_options(self.options)
        controls.lobby.arrange(setup if self.starter is None else setup.with_starter(self.starter))


class Rename(Request, frozen=True):
    animal: str
    name: str
    finished: bool = True

    def do(self, controls: Controls) -> None:
        controls.lobby.rename(renamed(controls.lobby.setup, self.animal, self.name, self.finished))


class EditSeating(Request, frozen=True):
    """Changes one player in the lobby, and so cannot overwrite another phone's edit."""

    edit: Literal["add", "remove", "up", "first"]
    animal: str = ""

    def do(self, controls: Controls) -> None:
        _check_in_lobby(controls)
        setup = controls.lobby.setup
        if self.edit == "add":
            controls.lobby.arrange(setup.joined(None))
            return
        edits = {"remove": setup.without, "up": setup.with_moved_up, "first": setup.with_starter}
        controls.lobby.arrange(edits[self.edit](setup.player_with(self.animal).name))


class StartGame(Request, frozen=True):
    box: bool | None = None
    alone: bool = False

    def do(self, controls: Controls) -> None:
        if self.alone:
            controls.lobby.start_alone()
        elif self.page_tap and self.box is None:
            controls.overlay.start_or_ask()
        else:
            controls.lobby.start(self.box)


class EndGame(Request, frozen=True):
    def do(self, controls: Controls) -> None:
        controls.lobby.end()


class ResumeGame(Request, frozen=True):
    def do(self, controls: Controls) -> None:
        controls.lobby.take_up()


class GiveSeat(Request, frozen=True):
    player: str
    seat: str | None

    def do(self, controls: Controls) -> None:
        controls.lobby.reseat(self.player, self.seat)


class Join(Request, frozen=True):
    name: str | UnsetType | None = UNSET
    seat: str | None = None
    after: str | None = None
    team: str | None = None

    def do(self, controls: Controls) -> None:
        if self.team is not None:
            if self.seat is None or self.after is not None:
                raise Malformed("To join a `team`, give a `seat` and no `after`.")
            controls.lobby.join_team(self.team, self.seat)
        elif self.name is UNSET:
            raise Malformed("To join, give a `name` or a `team`.")
        else:
            controls.lobby.join(Guest(self.name, self.seat), self.after)


class LeaveTeam(Request, frozen=True):
    seat: str

    def do(self, controls: Controls) -> None:
        controls.lobby.leave_team(self.seat)


class SitOut(Request, frozen=True):
    player: str
    out: bool = True

    def do(self, controls: Controls) -> None:
        _check_in_lobby(controls)
        controls.lobby.arrange(controls.lobby.setup.with_out(self.player, self.out))


class SetHeadStart(Request, frozen=True):
    player: str
    on: bool = True

    def do(self, controls: Controls) -> None:
        _check_in_lobby(controls)
        controls.lobby.arrange(controls.lobby.setup.with_head_start(self.player, self.on))


class SetPaused(Request, frozen=True):
    paused: bool

    def do(self, controls: Controls) -> None:
        controls.referee.pause(self.paused)


class SetSound(Request, frozen=True):
    sound: Sound

    def do(self, controls: Controls) -> None:
        controls.lobby.arrange(replace(controls.lobby.setup, sound=self.sound))


class SetGamepad(Request, frozen=True):
    buttons: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=9)]

    def do(self, controls: Controls) -> None:
        if len(set(self.buttons)) < len(self.buttons):
            raise Malformed("A gamepad's button can have only one job.")
        controls.lobby.arrange(replace(controls.lobby.setup, gamepad=self.buttons))


class SetLanguage(Request, frozen=True):
    language: str | None = None

    def do(self, controls: Controls) -> None:
        if self.language is not None:
            controls.lobby.set_language(self.language)


class ShowHowTo(Request, frozen=True):
    page: int | None

    def do(self, controls: Controls) -> None:
        controls.overlay.turn_to(self.page)


class PickLine(Request, frozen=True):
    line: int
    lines: int

    def do(self, controls: Controls) -> None:
        controls.overlay.touch(self.line, self.lines)


class ShowMenu(Request, frozen=True):
    open: bool

    def do(self, controls: Controls) -> None:
        if self.open:
            controls.overlay.open_menu()
        else:
            controls.overlay.close(controls.overlay.menu)


ROUTES: dict[str, type[Request]] = {
    "game": NewGame,
    "move": MakeMove,
    "undo": UndoMove,
    "redo": RedoMove,
    "lobby": SetLobby,
    "name": Rename,
    "seating": EditSeating,
    "start": StartGame,
    "end": EndGame,
    "resume": ResumeGame,
    "seat": GiveSeat,
    "join": Join,
    "leave-team": LeaveTeam,
    "sit-out": SitOut,
    "head-start": SetHeadStart,
    "pause": SetPaused,
    "sound": SetSound,
    "gamepad": SetGamepad,
    "settings": SetLanguage,
    "how-to": ShowHowTo,
    "pick": PickLine,
    "menu": ShowMenu,
}


def read_request(route: str, body: bytes) -> Request:
    fields = read_object(body)
    if ROUTES[route] is MakeMove:  # In the JSON, a move's arguments sit next to its name.
        own = {*MakeMove.__struct_fields__} - {"args"}
        args = {name: fields.pop(name) for name in fields.keys() - own}
        fields["args"] = args
    return as_model(fields, ROUTES[route])
