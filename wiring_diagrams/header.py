"""The Pi's header, with our pins marked."""

from wiring_diagrams import boards, layout
from wiring_diagrams.canvas import INK, Canvas

MIDDLE, TOP, PITCH = 350, 140, 32


def uses() -> dict[int | None, tuple[str, str]]:
    """What each place on the header is for, and its jumper's colour."""
    found: dict[int | None, tuple[str, str]] = {
        place: ("Ground", "black") for place, name in boards.HEADER.items() if name == "GND"
    }
    for jumper in layout.POWER.jumpers:
        found.setdefault(jumper.pin.place, (f"To the {jumper.hole}", jumper.colour))
    for button in boards.PI_BUTTONS:
        for jumper, job in zip(layout.circuit(button).jumpers, ("switch", "lamp"), strict=True):
            found[jumper.pin.place] = f"{button.name} {job}", jumper.colour
    return found


def add_pin(canvas: Canvas, place: int, use: str, colour: str) -> None:
    side, anchor = (-1, "end") if place % 2 else (1, "start")
    x, y = MIDDLE + side * PITCH / 2, TOP + (place - 1) // 2 * PITCH
    corner = 2 if place == 1 else 13
    canvas.add("rect", x=x - 13, y=y - 13, width=26, height=26, rx=corner, fill=colour, stroke=INK)
    ink = "white" if colour in ("black", "green", "red") else INK
    canvas.text(x, y, str(place), 13, text_anchor="middle", fill=ink)
    name = boards.HEADER[place]
    canvas.text(x + side * 32, y, name, 15, text_anchor=anchor, fill=INK if use else "#767676")
    if use:
        canvas.text(x + side * 112, y, use, 16, text_anchor=anchor, font_weight="bold")


def picture() -> str:
    title = "The Pi's header, from above"
    canvas = Canvas(title, 2 * MIDDLE, 830)
    canvas.text(MIDDLE, 32, title, 22, text_anchor="middle")
    for y, words in [
        (62, "Odd pins are the inner row; even pins run along the board's edge."),
        (100, "↑ SD card end"),
        (792, "↓ USB end"),
    ]:
        canvas.text(MIDDLE, y, words, 15, text_anchor="middle")
    canvas.add("rect", x=MIDDLE - 36, y=TOP - 20, width=72, height=648, rx=6, fill="#d8d2c8")
    used = uses()
    for place in boards.HEADER:
        add_pin(canvas, place, *used.get(place, ("", "white")))
    return canvas.svg()
