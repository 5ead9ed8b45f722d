"""The drilling template. One unit is a millimetre, and the sheet fits A4 and US Letter."""

from hardware.meshes import SIZES
from hardware.parts import DOMES
from wiring_diagrams.canvas import INK, Canvas

CABLE_HOLE = 7
RULER = 100


def add_hole(canvas: Canvas, x: float, y: float, diameter: float) -> None:
    canvas.add("circle", cx=x, cy=y, r=diameter / 2, fill="#eee", stroke=INK, stroke_width=0.3)
    arm = diameter / 2 + 3
    cross = f"M{x - arm:g} {y:g}h{2 * arm:g}M{x:g} {y - arm:g}v{2 * arm:g}"
    canvas.add("path", d=cross, stroke=INK, stroke_width=0.15)


def add_button(canvas: Canvas, x: float, y: float, name: str, enclosure: str) -> None:
    sizes, radius = SIZES[enclosure], DOMES[name] / 2
    dashed = {"fill": "none", "stroke": INK, "stroke_dasharray": "2 1.5"}
    canvas.add("circle", cx=x, cy=y, r=radius, stroke_width=0.2, **dashed)
    add_hole(canvas, x, y, float(sizes["hole"]))
    canvas.text(x, y + radius + 5, name.title(), 4.5, text_anchor="middle", font_weight="bold")
    note = f"Drill {sizes['hole']} mm; needs {sizes['depth']} mm below"
    canvas.text(x, y + radius + 10.5, note, 3.4, text_anchor="middle")


def add_rulers(canvas: Canvas, x: float, y: float) -> None:
    """One each way, as a printer can stretch one direction alone."""
    ticks = "".join(f"M{x + n:g} {y:g}v-2M{x:g} {y - n:g}h2" for n in range(10, RULER + 1, 10))
    line = {"fill": "none", "stroke": INK}
    canvas.add(
        "path", id="rulers", d=f"M{x:g} {y - RULER:g}v{RULER}h{RULER}", **line, stroke_width=0.3
    )
    canvas.add("path", d=ticks, **line, stroke_width=0.2)
    canvas.text(x + 5, y - 7, f"Measure both arms before drilling: each is {RULER} mm.", 3.6)


def picture() -> str:
    title = "Tablebell drilling template"
    canvas = Canvas(title, 186, 250, "mm")
    canvas.text(4, 8, title, 7)
    canvas.text(
        4,
        17,
        "Print at 100%, not “fit to page”. Dashed circles are the domes: do not cut them.",
        3.6,
    )
    canvas.text(
        4, 23, "Measure your button's barrel first. Depths are from the top face of the box.", 3.6
    )
    add_button(canvas, 56, 80, "bell", "bell")
    add_button(canvas, 148, 80, "challenge", "challenge")
    add_button(canvas, 148, 180, "seat", "wired-seat")
    add_hole(canvas, 60, 190, CABLE_HOLE)
    canvas.text(
        60, 202, "Cable, low in the back wall", 4.5, text_anchor="middle", font_weight="bold"
    )
    canvas.text(
        60, 207.5, f"Drill {CABLE_HOLE} mm, or to fit a USB plug", 3.4, text_anchor="middle"
    )
    add_rulers(canvas, 4, 246)
    return canvas.svg()
