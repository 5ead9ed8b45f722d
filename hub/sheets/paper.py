"""Pages to draw on, in millimetres from the top left corner."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from importlib.resources import as_file, files
from pathlib import Path

from fpdf import FPDF, ViewerPreferences

from hub.language import Text
from hub.language.catalogues import Catalogues

SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 10.0
"""Home printers leave up to 6.4 mm blank."""
HEADER = 20.0
INK, SOFT_INK, CREAM, WHITE = "#2b1b17", "#6b5148", "#fff6e2", "#ffffff"
STATIC = files("web_dashboard") / "static"
LINE = 0.45
"""The height of a line of text, in millimetres for each point of the font's size."""


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, size: float) -> "Box":
        return cls(x - size / 2, y - size / 2, size, size)

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def part(self, x: float, y: float, width: float, height: float) -> "Box":
        """Return a part of this box. All four arguments are fractions of its size."""
        w, h = self.width, self.height
        return Box(self.x + x * w, self.y + y * h, width * w, height * h)

    def grid(self, columns: int, rows: int) -> Iterator["Box"]:
        """Yield the cells of a grid, row by row."""
        for row in range(rows):
            for column in range(columns):
                yield self.part(column / columns, row / rows, 1 / columns, 1 / rows)


@dataclass(frozen=True)
class Sheet:
    """Something to print. A game's sheets.py lists these by name in `SHEETS`."""

    draw: Callable[["Paper", int], None]
    """Draws the sheet's pages for a number of players."""
    two_sided: bool = False
    """If true, its pages are fronts and backs in turn. Such sheets are printed first, so that each
    front and its back land on the same leaf."""


class Paper:
    """A PDF to draw on. Any `Text` that it is given is translated into its language."""

    def __init__(
        self, size: str, language: str = "en", folders: Mapping[str, Path] | None = None
    ) -> None:
        """`folders` are the games', by id, and hold their pictures and translations."""
        self._folders = dict(folders or {})
        self._catalogues = Catalogues(self._folders)
        self.game: str | None = None
        """The game whose translations are tried first."""
        self._language = language
        self._pdf = FPDF(format=SIZES[size])
        self._pdf.set_title(self.say(Text("Tablebell sheets")))
        self._pdf.set_lang(language)
        self._pdf.set_auto_page_break(False)
        self._pdf.c_margin = 0
        self._pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        with as_file(STATIC / "fonts" / "lilita-one.woff2") as font:
            self._pdf.add_font("display", fname=font)
            self._pdf.add_font("text", "B", fname=font)
        with as_file(STATIC / "fonts" / "nunito.woff2") as font:
            self._pdf.add_font("text", fname=font, variations={"wght": 500.0})

    def say(self, text: str) -> str:
        return self._catalogues.get(self._language, self.game)(text)

    @property
    def pages(self) -> int:
        return self._pdf.page

    def page(self, title: str, advice: str = "", wide: bool = False) -> Box:
        """Starts a page. Gives the room under its heading, which has equal margins each side."""
        self._pdf.add_page(orientation="landscape" if wide else "portrait")
        room = Box(0, 0, self._pdf.w, self._pdf.h).inset(MARGIN)
        self.heading(title, Box(room.x, room.y, room.width - 20, 8), 18, "L")
        self.heading("Tablebell", Box(room.x, room.y, room.width, 8), 11, "R")
        self.text(advice, Box(room.x, room.y + 9, room.width, HEADER - 9), 9.5, "L")
        return Box(room.x, room.y + HEADER, room.width, room.height - HEADER)

    def art(self, name: str) -> bytes:
        """One of the TV's own pictures, such as "bell", or a game's "ID/NAME"."""
        game, _, own = name.partition("/")
        if game in self._folders:
            return (self._folders[game] / f"static/art/{own}.svg").read_bytes()
        return (STATIC / f"art/{name}.svg").read_bytes()

    def picture(self, name: str, box: Box) -> None:
        self.svg(self.art(name), box)

    def svg(self, svg: bytes, box: Box) -> None:
        """Draw the picture as large as fits, in the middle of the box."""
        self._pdf.image(svg, box.x, box.y, box.width, box.height, keep_aspect_ratio=True)

    def heading(self, text: str, box: Box, points: float, align: str = "C") -> None:
        """Write one line, in smaller letters if the box is too narrow."""
        pdf, text = self._pdf, self.say(text)
        pdf.set_font("display", size=points)
        pdf.set_font_size(points * min(1, box.width / pdf.get_string_width(text)))
        pdf.set_text_color(INK)
        pdf.set_xy(box.x, box.y)
        pdf.cell(box.width, box.height, text, align=align)

    def text(self, text: str, box: Box, points: float, align: str = "C") -> None:
        """Write wrapped text from the top of the box, shrunk to fit if need be. **This** is
        bold."""
        pdf, text = self._pdf, self.say(text)
        while self.height_of(text, box.width, points) > box.height and points > 1:
            points *= 0.95
        pdf.set_font("text", size=points)
        pdf.set_text_color(INK)
        pdf.set_xy(box.x, box.y)
        pdf.multi_cell(box.width, points * LINE, text, align=align, markdown=True)

    def height_of(self, text: str, width: float, points: float) -> float:
        self._pdf.set_font("text", size=points)
        lines = self._pdf.multi_cell(
            width, text=self.say(text), align="L", markdown=True, dry_run=True, output="LINES"
        )
        assert isinstance(lines, list)
        return len(lines) * points * LINE

    def panel(self, box: Box, fill: str = WHITE, radius: float = 0) -> None:
        """Draw a filled box, whose solid edge shows where to cut."""
        with self._pdf.local_context(draw_color=SOFT_INK, fill_color=fill, line_width=0.25):
            self._pdf.rect(
                box.x, box.y, box.width, box.height, "DF", radius > 0, corner_radius=radius
            )

    def rule(self, box: Box, fold: bool = False) -> None:
        """Draw a line along a box that has no width or no height. A fold is dashed."""
        with self._pdf.local_context(draw_color=SOFT_INK, line_width=0.25):
            self._pdf.set_dash_pattern(*((2, 1.5) if fold else ()))
            self._pdf.line(box.x, box.y, box.x + box.width, box.y + box.height)

    def upside_down(self, box: Box) -> AbstractContextManager[None]:
        return self._pdf.rotation(180, *box.middle)

    def tent(self, box: Box) -> Iterator[Box]:
        """Draw a card that is folded to stand, and yield each of its two sides to draw on."""
        self.panel(box)
        side = box.part(0, 0.5, 1, 0.5)
        yield side
        with self.upside_down(box):
            yield side
        self.rule(box.part(0, 0.5, 1, 0), fold=True)

    def finish(self) -> bytes:
        return bytes(self._pdf.output())
