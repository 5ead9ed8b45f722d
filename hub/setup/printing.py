"""Every installed game's sheets and the table's own, as one PDF."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial

from hub import installed
from hub.engine.play.setup import COLOURS
from hub.games import GAMES
from hub.language import Text
from hub.sheets import crib
from hub.sheets.paper import Paper, Sheet


@dataclass
class Book:
    sheets: dict[str, tuple[str | None, Sheet]] = field(default_factory=dict)
    """Each sheet with its game's id, by the sheet's name, in the order of printing."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The games whose sheets cannot be loaded, each with the cause."""

    def draw(
        self, size: str, wanted: Collection[str], players: int, language: str = "en"
    ) -> tuple[bytes, dict[str, range]]:
        """The PDF, and the pages that each sheet is on."""
        paper, pages = Paper(size, language, installed.folders()), {}
        for name, (game, sheet) in self.sheets.items():
            if name in wanted:
                first, paper.game = paper.pages + 1, game
                sheet.draw(paper, players)
                pages[name] = range(first, paper.pages + 1)
        return paper.finish(), pages


def gather() -> Book:
    """Collect all the sheets. If a sheet's name is taken, its game's id is put in front."""
    book = Book()
    two_sided: dict[str, tuple[str | None, Sheet]] = {}
    rows: dict[str, crib.Crib] = {}
    ours = {"players": Sheet(_name_plates), "crib": Sheet(partial(crib.draw, rows))}
    for id, game in GAMES.items():
        try:
            module = installed.part_of(id, "sheets")
            for name, sheet in getattr(module, "SHEETS", {}).items():
                taken = name in {*ours, *two_sided, *book.sheets}
                kind = two_sided if sheet.two_sided else book.sheets
                kind[f"{id}-{name}" if taken else name] = id, sheet
            if row := getattr(module, "CRIB", None):
                rows[id] = replace(row, title=row.title or game.title)
        except Exception as error:  # A mistake in one game must not keep the others from printing.
            book.left_out[id] = f"{type(error).__name__}: {error}"
    book.sheets = two_sided | book.sheets | {name: (None, sheet) for name, sheet in ours.items()}
    return book


def _name_plates(paper: Paper, players: int) -> None:
    """One for each of the seven animals that players are given."""
    room = paper.page(
        Text("Players’ name plates"),
        Text(
            "Write your name beside the animal that the TV gives you. Cut out, fold on the dashed "
            "line, and stand it by your seat button."
        ),
    )
    for (animal, colour), cell in zip(COLOURS.items(), room.grid(2, 4), strict=False):
        for side in paper.tent(cell):
            badge = side.part(0, 0, 0.32, 1).inset(2)
            paper.panel(badge, f"#{colour}", radius=4)
            paper.picture(f"animals/{animal}", badge.inset(1.5))
            paper.rule(side.part(0.36, 0.75, 0.58, 0))
