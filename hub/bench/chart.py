"""The share of pairs ranked right against their gap, as an SVG with a panel for each network."""

import math
from collections.abc import Iterator, Mapping
from html import escape

from hub.bench.fairness import GAPS, METHODS, MODELS, PHOTO_FINISH, Trial

COLUMNS = 3
CELL = 320, 270
PLOT = 250, 170
MARGIN = 54, 56
"""The offset from a cell's corner to its plot's corner."""
HEAD = 64
INK, FAINT, GRID, WASH = "#2b1b17", "#6b5d58", "#e3dcd6", "#fde9c4"
STROKES = dict(
    zip(
        METHODS,
        (
            'stroke="#d1490b" stroke-width="3.5"',
            'stroke="#0b6fb8" stroke-width="2"',
            'stroke="#1c7c4a" stroke-width="2" stroke-dasharray="7 4"',
            f'stroke="{INK}" stroke-width="2" stroke-dasharray="0.1 4.5" stroke-linecap="round"',
        ),
        strict=True,
    )
)


def draw(trials: Mapping[str, Trial]) -> str:
    pairs = next(iter(trials.values())).pairs
    cells = [*(_panel(name, trial) for name, trial in trials.items()), _legend()]
    width, height = COLUMNS * CELL[0], HEAD + math.ceil(len(cells) / COLUMNS) * CELL[1] + 8
    title = "Two presses, a moment apart: how often are they ranked right?"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'font-family="Helvetica, Arial, sans-serif" fill="{INK}">',
        f"<title>{title}</title>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(16, 32, title, 21, 'font-weight="bold"'),
        _text(16, 54, f"Simulated seats on invented networks, {pairs:,} pairs a point.", 14),
    ]
    for place, cell in enumerate(cells):
        row, column = divmod(place, COLUMNS)
        x, y = column * CELL[0] + MARGIN[0], HEAD + row * CELL[1] + MARGIN[1]
        lines += [f'<g transform="translate({x} {y})">', *cell, "</g>"]
    return "\n".join([*lines, "</svg>\n"])


def _panel(name: str, trial: Trial) -> Iterator[str]:
    def points(what: str) -> str:
        return " ".join(f"{_x(gap):.1f},{_y(trial.share(gap, what)):.1f}" for gap in GAPS)

    width, height = PLOT
    yield _text(0, -28, name, 16, 'font-weight="bold"')
    yield _text(0, -12, MODELS[name].about, 12, f'fill="{FAINT}"')
    yield f'<polygon points="0,{height} {points(PHOTO_FINISH)} {width},{height}" fill="{WASH}"/>'
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield f'<path d="M0 {_y(share)}h{width}" stroke="{GRID}"/>'
        yield _text(-8, _y(share) + 4, f"{share:.0%}", 11, 'text-anchor="end"')
    for gap in GAPS:
        yield _text(_x(gap), height + 16, str(gap), 11, 'text-anchor="middle"')
    yield _text(width / 2, height + 32, "gap, ms", 11, f'text-anchor="middle" fill="{FAINT}"')
    for method in reversed(METHODS):
        yield f'<polyline points="{points(method)}" fill="none" {STROKES[method]}/>'


def _legend() -> Iterator[str]:
    for place, method in enumerate(METHODS):
        yield f'<path d="M0 {place * 28}h40" {STROKES[method]}/>'
        yield _text(52, place * 28 + 5, method, 15)
    below = len(METHODS) * 28
    yield f'<rect y="{below - 9}" width="40" height="18" fill="{WASH}"/>'
    yield _text(52, below + 5, "Called a photo finish", 15)
    yield _text(0, below + 42, "Tossing a coin would score 50%.", 13, f'fill="{FAINT}"')


def _x(gap: float) -> float:
    return PLOT[0] * math.log(gap / GAPS[0], GAPS[-1] / GAPS[0])


def _y(share: float) -> float:
    return PLOT[1] * (1 - share)


def _text(x: float, y: float, text: str, size: int, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" {more}>{escape(text)}</text>'
