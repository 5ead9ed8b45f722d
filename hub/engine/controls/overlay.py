"""What lies over the game and takes the shared buttons: a picker, the menu or how to play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from hub.engine.controls.lobby import box_page, lobby_page
from hub.engine.controls.menu import menu_page
from hub.engine.controls.newcomer import PlaceChooser
from hub.engine.controls.pickers import Item, Page, Picker, offer_items
from hub.engine.controls.pointer import Pointer
from hub.engine.lobby import Lobby
from hub.engine.lobby.kit import must_ask
from hub.engine.play.timeline import Situation, Timeline
from hub.games.moves import Offer, Refused
from hub.inputs.timing.span import SECOND, micros
from hub.language import Text

UNANSWERED = 20 * SECOND
"""If nobody answers a question for this long, it closes and frees the buttons."""


class Overlay:
    def __init__(self, lobby: Lobby, shut_down: Callable[[], None] | None) -> None:
        self.menu: Picker | None = None
        self.how_to: int | None = None
        """The page of how to play that is shown, counted from 1."""
        self.base_list: Picker | None = None
        """This is the lobby's list or the game's own question. Neither can be closed."""
        self.pointer: Pointer | None = None
        """This is set while the highlight moves through the game's question by itself."""
        self.newcomer = PlaceChooser(lobby)
        self._lobby = lobby
        self._referee = lobby.referee
        self._shut_down = shut_down
        self._base_list_for: object = None
        self._question: Picker | None = None
        self._question_ends = 0
        self._last_seen: tuple[Timeline, Situation] | None = None
        self._pause: tuple[int, int | None] = (0, 0)
        self._how_to_item = Item(Text("How to play"), partial(self.turn_to, 1))

    @property
    def picker(self) -> Picker | None:
        standing = None if self._referee.paused else self.base_list
        return None if self.how_to else self.menu or self._question or standing

    @property
    def showing(self) -> object:
        """What the shared buttons control now, or None if that is the game itself."""
        return self.how_to or self.picker

    @property
    def paused(self) -> bool:
        return bool(self.menu or self.how_to or self._referee.paused)

    def paused_at(self, time: int) -> bool:
        began, ended = self._pause
        return began <= time and (ended is None or time < ended)

    def tick(self, now: int) -> bool:
        """Whether a question has closed, or its highlight has moved."""
        in_view = self.picker is self.base_list and not self.paused
        if self.pointer and self.pointer.tick(now, in_view and self._can_stop(self.pointer)):
            return True
        lapsed = self._question is not None and now >= self._question_ends
        if lapsed:
            self._question = None
        return self.newcomer.refresh(now) or lapsed

    def refresh(self, now: int) -> None:
        """Call this after any change to the game, the lobby or the overlay itself."""
        timeline = self._referee.timeline
        if self._last_seen is None or self._last_seen[0] is not timeline:
            self.menu = self.how_to = None
        if self._last_seen != (timeline, timeline.now):
            self._last_seen = timeline, timeline.now
            self._question = None
            self.turn_to(self.how_to)  # Another game may have fewer pages.
            self._put_up_base_list(now)
        self.newcomer.refresh(now)
        began, ended = self._pause
        if self.paused != (ended is None):
            self._pause = (now, None) if self.paused else (began, now)

    def open_menu(self) -> None:
        self.how_to = self._question = None
        page = partial(menu_page, self._lobby, self._how_to_item, self._shut_down)
        self.menu = Picker("menu", page)

    def turn_to(self, page: int | None) -> None:
        pages = range(1, len(self._referee.setup.rules.how_to) + 1)
        self.how_to = page if page in pages else None

    def open_question(self, title: str, offers: Sequence[Offer], time: int) -> None:
        items = offer_items([replace(offer, group=None) for offer in offers], self._referee.play)
        self._question = Picker("question", lambda: Page(title, [*items, Item(Text("Never mind"))]))
        self.keep_asking(time)

    def start_or_ask(self) -> None:
        """Starts the game, but first asks whether the table has the box if that is unknown."""
        lobby, referee = self._lobby, self._referee
        if referee.match or lobby.problem or not must_ask(referee.setup, lobby.buttons):
            lobby.start()
        else:
            self._question = Picker("question", partial(box_page, lobby))
            self.keep_asking(referee.now)

    def keep_asking(self, time: int) -> None:
        self._question_ends = time + UNANSWERED

    def close(self, picker: Picker | None) -> None:
        if picker is self.menu:
            self.menu = None
        if picker is self._question:
            self._question = None

    def touch(self, line: int, lines: int) -> None:
        """Selects a line of the list, unless its length has changed since the page saw it."""
        picker = self.picker
        items = picker.page().items if picker else ()
        if picker is None or len(items) != lines or line not in range(lines):
            raise Refused(Text("That list has changed. Look again."))
        picker.cursor = line
        if picker.select(items[line]):
            self.close(picker)

    def picks(self) -> list[Offer]:
        offers = self._referee.timeline.now.offers
        return [offer for offer in offers if any(g.how == "pick" for g in offer.gestures)]

    def _can_stop(self, pointer: Pointer) -> bool:
        """Whether a button can stop the highlight. A phone shows the choices instead."""
        seats = self._referee.setup.by_seat
        own = (seat for seat in seats if seats[seat].name == pointer.player)
        return bool(self._lobby.buttons.bell) or any(not id.startswith("phone-") for id in own)

    def _put_up_base_list(self, now: int) -> None:
        referee, picks = self._referee, self.picks()
        asked = (referee.timeline.now.asked, [offer.move for offer in picks])
        purpose = asked if referee.match else "lobby"
        if purpose == self._base_list_for:
            return
        self._base_list_for, self.pointer = purpose, None
        if referee.match is None:
            self.base_list = Picker("lobby", partial(lobby_page, self._lobby, self._how_to_item))
        else:
            self.base_list = Picker("question", self._pick_page) if picks else None
            if self.base_list and picks[0].pointed:
                step = micros(referee.timeline.timers.seconds(picks[0].pointed))
                self.pointer = Pointer(self.base_list, picks[0].move.player, step, now)

    def _pick_page(self) -> Page:
        match = self._referee.match
        title = match.view.prompt if match else ""
        if any(offer.after_interval for offer in self.picks()):
            title = Text("Welcome back!")
        picks = [replace(offer, group=None) if offer.pointed else offer for offer in self.picks()]
        return Page(title, offer_items(picks, self._referee.play))
