"""Who plays what: the players and their seats, the options, and starting and ending games."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from hub.engine.lobby.decks import DeckNames, with_decks_at_hand
from hub.engine.lobby.kit import inferred, with_box
from hub.engine.play.broken import BrokenGame, blaming
from hub.engine.play.entries import FORMAT, Arrange, InLobby, Play, Start
from hub.engine.play.guests import Arrival, with_guest, with_seat_free
from hub.engine.play.referee import Referee
from hub.engine.play.setup import Guest, Setup
from hub.games.moves import Malformed, Refused
from hub.language import Text, reason
from hub.language.names import same_name
from hub.state import TableButtons

UNDER_WAY = Text("A game is under way. End it first.")


class Lobby:
    """Its methods raise `Refused` for what is not possible now, and `Malformed` for bad input."""

    def __init__(
        self,
        referee: Referee,
        deck_names: DeckNames = lambda game: (),
        languages: Mapping[str, str] = {"en": "English"},
    ) -> None:
        self.referee = referee
        self.deck_names = deck_names
        self.languages = languages
        """Maps each language's id to its name in that language."""
        self.buttons = TableButtons()
        self.notice: str | None = None
        """Something that the TV has yet to say."""
        self._decks_seen: Sequence[str] | None = None

    @property
    def setup(self) -> Setup:
        return self.referee.setup

    def arrange(self, setup: Setup) -> None:
        playing = self.referee.match is not None
        setup = setup if playing else self._inferred(setup)
        if setup != self.setup:
            entry = Arrange(setup) if playing else InLobby(setup)
            self.referee.record(entry, Text("The table was set"))

    def use_buttons(self, buttons: TableButtons) -> None:
        """Notes which buttons the table has, and adapts the options that depend on them."""
        if buttons != self.buttons:
            self.buttons = buttons
            with suppress(BrokenGame):  # The mistake is named when the game is started.
                self.arrange(self.setup)

    @property
    def decks_changed(self) -> bool:
        return self.referee.match is None and self.deck_names(None) != self._decks_seen

    def use_decks(self) -> None:
        """Notes which decks there are, and chooses another for one that has been deleted."""
        if self.referee.match:
            self._decks_seen = None  # The game's own deck is looked for when the game is left.
        elif self.decks_changed:
            self._decks_seen = self.deck_names(None)
            setup, self.notice = with_decks_at_hand(self.setup, self.deck_names)
            with suppress(BrokenGame):
                self.arrange(setup)

    def set_language(self, language: str) -> None:
        if language not in self.languages:
            known = ", ".join(self.languages)
            raise Malformed(f"There is no language {language!r}. The languages are: {known}.")
        self.arrange(replace(self.setup, language=language))

    def reseat(self, player: str, seat: str | None) -> None:
        self.arrange(with_seat_free(self.setup, seat, player, self._gone).with_seat(player, seat))

    def join_team(self, team: str, seat: str) -> None:
        """Gives a player one more seat. This is no move, so an undo passes it by."""
        name = same_name(team, [player.name for player in self.setup.players]) or team
        if name in self._gone:
            raise Refused(Text("{player} is not in this game.", player=name))
        self.arrange(with_seat_free(self.setup, seat, name, self._gone).with_teammate(name, seat))

    def leave_team(self, seat: str) -> None:
        if self.setup.player_at(seat) is None:
            raise Refused(Text("That seat is in no team."))
        self.arrange(self.setup.without_seat(seat))

    def join(self, guest: Guest, after: str | None = None) -> None:
        """Seats a guest. During a game this is a move, so it can be undone."""
        referee = self.referee
        setup, name = with_guest(self.setup, guest, after, self._gone)
        if referee.match is None:
            self.arrange(setup)
            return
        if why := referee.table_state.no_room:
            raise Refused(why)
        # The label stores the translatable animal, as an undo removes the player.
        shown = next(player.label for player in setup.players if player.name == name)
        label, at = Text("{player} joined", player=shown), referee.clock.at(referee.now)
        score = self._gone.get(name) if guest.name else None
        arrival = Arrival(self.setup.players, setup.players, score)
        referee.record(Play("join", label, at, name, arrival=arrival), label)

    def rename(self, setup: Setup) -> None:
        """A name can be changed until the first move, as Start may come while someone types."""
        if self.referee.match is None or setup.players == self.setup.players:
            self.arrange(setup)
        elif self.referee.table_state.played:
            raise Refused(Text("The game has begun. Names can be changed after it."))
        else:
            self.referee.record(Arrange(setup, renamed=True), _began(setup))

    @property
    def problem(self) -> str | None:
        """Why Start would be refused. Only the rules know, so a game is dealt and thrown away."""
        setup = self.setup
        if self.referee.match or setup.problem:
            return setup.problem
        # A mistake in a game's code is named when it is started.
        with suppress(BrokenGame), blaming(setup.rules):
            try:
                setup.rules.start(setup.order, setup.chosen, self.referee.shuffle(setup, Random(0)))
            except (Malformed, Refused) as refusal:
                return reason(refusal)
        return None

    def start(self, box: bool | None = None) -> None:
        match, setup = self.referee.match, self._still_seated()
        if match and match.state.phase != "over":
            raise Refused(UNDER_WAY)
        if match and (setup.too_many or (setup.before_alone and len(setup.order) > 1)):
            self.end()  # Late guests have come, so the lobby asks who sits out, or how to play.
        elif setup.problem:
            raise Refused(setup.problem)
        else:
            setup, notice = setup if box is None else with_box(setup, box), None
            if match:
                setup, notice = with_decks_at_hand(setup, self.deck_names)
            self.start_with(self._inferred(setup))
            self.notice = notice

    def start_alone(self) -> None:
        if self.referee.match:
            raise Refused(UNDER_WAY)
        self.start_with(self.setup.alone())

    def start_with(self, setup: Setup) -> None:
        if setup.problem:
            raise Malformed(setup.problem)
        # The defaults are written out, in case a later version has others.
        setup = self._remembering(setup.with_options({}))
        start = Start(setup, self.referee.shuffle(setup), setup.title, setup.rules.unit, FORMAT)
        self.referee.record(start, _began(setup))

    def end(self) -> None:
        self.referee.table_state.under_way()
        setup = self._remembering(self._inferred(self._still_seated().no_longer_alone()))
        self.referee.record(InLobby(setup), Text("The game was ended"))

    @property
    def take_up_label(self) -> str | None:
        left = self.referee.table_state.left
        return Text("Take up {game} again", game=left.setup.title) if left else None

    def take_up(self) -> None:
        """Brings back the game that was ended, or left for one that nobody has played in yet."""
        entry = self.referee.table_state.resume_entry()
        self.referee.record(entry, Text("The game was taken up again"))

    @property
    def _gone(self) -> Mapping[str, int]:
        return self.referee.match.top.gone if self.referee.match else {}

    def _remembering(self, setup: Setup) -> Setup:
        """Adds what later games need to know of the game that is being left."""
        return replace(self.referee.noting_cards_had(setup), notes=self.referee.table_state.notes())

    def _inferred(self, setup: Setup) -> Setup:
        return inferred(setup, self.setup, self.buttons)

    def _still_seated(self) -> Setup:
        names = (player.name for player in self.setup.players)
        return self.setup.keeping(name for name in names if name not in self._gone)


def _began(setup: Setup) -> str:
    return Text("{players} began {game}", players=setup.order, game=setup.title)
