"""A list that two buttons can work: challenge moves on, and the bell selects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from hub.games.moves import Offer
from hub.language import Text


@dataclass(frozen=True)
class Item:
    label: str
    act: Callable[[], object] = lambda: None
    opens: Callable[[], "Page"] | None = None
    value: str | None = None
    player: str | None = None
    hold: bool = False
    """It is too drastic for a tap, so it needs a hold."""
    stays: bool = False
    """The picker stays open afterwards."""
    goes_round: bool = False
    """Each tap gives its next value."""
    offers: tuple[Offer, ...] = ()
    chosen: bool = False
    """This is the current value. `Picker.page` also sets it where the label is the opener's value.
    """


@dataclass(frozen=True)
class Page:
    title: str
    items: Sequence[Item]
    takes_seat: Callable[[str], None] | None = None
    """The page waits for a tap on a spare seat."""


BACK = Item(Text("Back"), stays=True)


class Picker:
    """Remembers only where the cursor is: pages are built anew, so they never go stale."""

    def __init__(self, kind: Literal["lobby", "menu", "question"], top: Callable[[], Page]) -> None:
        self.kind = kind
        self.cursor = 0
        self._top = top
        self._opened: list[tuple[str, int]] = []

    @property
    def nested(self) -> bool:
        return bool(self._opened)

    def page(self) -> Page:
        page = self._top()
        for depth, (label, _) in enumerate(self._opened):
            opener = next((item for item in page.items if item.label == label), None)
            if opener is None or opener.opens is None:
                del self._opened[depth:]
                self.cursor = 0
                break
            inner = opener.opens()
            items = [replace(i, chosen=True) if i.label == opener.value else i for i in inner.items]
            page = replace(inner, items=[*items, BACK])
        self.cursor = min(self.cursor, len(page.items) - 1)
        return page

    def move_on(self, by: int = 1) -> None:
        self.cursor = (self.cursor + by) % len(self.page().items)

    def open(self, *labels: str) -> None:
        """Opens these lines one inside the other, from the first page."""
        self._opened.clear()
        for label in labels:
            self.cursor = [item.label for item in self.page().items].index(label)
            self.select(self.page().items[self.cursor])

    def back(self) -> None:
        _, self.cursor = self._opened.pop()

    def select(self, item: Item) -> bool:
        """Opens or runs the item, and returns whether the picker should close."""
        if item.opens:
            self._opened.append((item.label, self.cursor))
            self.cursor = next((at for at, one in enumerate(self.page().items) if one.chosen), 0)
            return False
        if self.nested and not item.goes_round:
            self.back()
        item.act()
        return not item.stays


def offer_items(offers: Sequence[Offer], play: Callable[[Offer], object]) -> list[Item]:
    """Makes an item for each offer. The offers of a group share one item, which opens them."""

    def item(offer: Offer) -> Item:
        return Item(offer.label, partial(play, offer), player=offer.move.player, offers=(offer,))

    def page(title: str, group: Sequence[Offer]) -> Page:
        return Page(title, [item(offer) for offer in group])

    groups: dict[str | int, list[Offer]] = {}
    for place, offer in enumerate(offers):
        groups.setdefault(offer.group or place, []).append(offer)
    return [
        Item(name, opens=partial(page, name, group), offers=tuple(group))
        if isinstance(name, str)
        else item(group[0])
        for name, group in groups.items()
    ]
