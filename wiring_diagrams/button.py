"""Build 1: one button as it lies on the bench, from its tabs to the Pi's terminals."""

from wiring_diagrams import layout
from wiring_diagrams.breadboard import BODIES, add_wire
from wiring_diagrams.canvas import INK, Canvas

WIDTH, HEIGHT = 960, 400
SIGNAL, GROUND = 230, 310


def add_block(
    canvas: Canvas, x: float, y: float, width: float, height: float, colour: str, words: str = ""
) -> None:
    """Its middle is at x and y, and its name stands above it."""
    corner = {"x": x - width / 2, "y": y - height / 2}
    canvas.add("rect", **corner, width=width, height=height, rx=4, fill=colour, stroke=INK)
    if words:
        canvas.text(x, corner["y"] - 12, words, 14, text_anchor="middle")


def add_button(canvas: Canvas) -> None:
    canvas.add("path", d="M35 135a70 55 0 0 1 140 0z", fill="#ffd23f", stroke=INK)
    add_block(canvas, 105, 142, 156, 14, "#333")
    add_block(canvas, 105, 180, 44, 62, "#555")
    add_block(canvas, 105, 270, 90, 120, "#333")
    for y, tab in (SIGNAL, "NO"), ((SIGNAL + GROUND) / 2, "NC"), (GROUND, "COM"):
        add_block(canvas, 164, y, 28, 12, "#d9b44a")
        canvas.text(142, y, tab, 15, text_anchor="end", fill="white")
    canvas.text(30, 356, "Go by the marks: the tabs' places vary.", 14)


def picture() -> str:
    title = "Build 1: the bell, and every other button likewise"
    canvas = Canvas(title, WIDTH, HEIGHT)
    canvas.text(WIDTH / 2, 30, title, 22, text_anchor="middle")
    add_block(canvas, 870, 270, 130, 140, "#15306b", "Terminal board")
    for y, lever, core in zip((SIGNAL, GROUND), (450, 300), layout.TWO_WIRES["Bell"], strict=True):
        add_wire(canvas, [(170, y), (300, y)], "#888")
        jacket = 270 + (y - 270) / 10
        add_wire(
            canvas, [(lever, y), (570, y), (610, jacket), (720, jacket), (760, y)], core.colour
        )
        add_wire(canvas, [(760, y), (820, y)], core.colour)
        canvas.text(525, y - 16, core.colour, 14, text_anchor="middle")
        add_block(canvas, 822, y, 24, 24, "#37b866")
        canvas.text(842, y, core.hole, 16, fill="white")
    add_wire(canvas, [(300, SIGNAL), (450, SIGNAL)], "#999", 1.5)
    add_block(canvas, 375, SIGNAL, 46, 16, BODIES["resistor"], layout.GUARD)
    for x, y in (300, SIGNAL), (450, SIGNAL), (300, GROUND):
        add_block(canvas, x, y, 36, 22, "#f58220")
    canvas.text(300, 270, "Lever connectors", 14, text_anchor="middle")
    canvas.text(222, SIGNAL - 20, "Spade leads", 14, text_anchor="middle")
    add_block(canvas, 665, 270, 110, 24, "#444", "Network cable")
    add_button(canvas)
    return canvas.svg()
