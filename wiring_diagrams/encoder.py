"""Build 0: the underside of a lid, with a lead from each button to the encoder."""

from wiring_diagrams import boards
from wiring_diagrams.canvas import INK, Canvas

WIDTH, HEIGHT = 1120, 640
MIDDLE, BELL_X = 670, 115
BUTTONS = [button.name for button in boards.PI_BUTTONS[1:6]]
PAINT = {"Challenge": "#ff8a7a"}
LEAD = (-1, "#2f7fe0"), (1, "white")
BUTTON_TOP, BUTTON_PITCH = 165, 132
BOARD_LEFT, BOARD_TOP = 470, 350
SOCKETS, SOCKET_PITCH = 12, 33
GREY = "#595959"


def add_wire(canvas: Canvas, path: str, colour: str, width: int = 3) -> None:
    for stroke, thickness in (INK, width + 2), (colour, width):
        canvas.add("path", d=path, fill="none", stroke=stroke, stroke_width=thickness)


def add_socket(canvas: Canvas, x: float, y: float, colour: str = "white") -> None:
    canvas.add("rect", x=x - 12, y=y, width=24, height=20, rx=2, fill=colour, stroke=INK)


def socket_x(number: int) -> float:
    return MIDDLE + (number - (SOCKETS - 1) / 2) * SOCKET_PITCH


def add_board(canvas: Canvas) -> None:
    width = 2 * (MIDDLE - BOARD_LEFT) + 20
    canvas.add(
        "rect", x=BOARD_LEFT - 10, y=BOARD_TOP, width=width, height=130, rx=8, fill="#1d7a3c"
    )
    for number in range(SOCKETS):
        add_socket(canvas, socket_x(number), BOARD_TOP + 6)
    for number in range(4, SOCKETS):
        add_socket(canvas, socket_x(number), BOARD_TOP + 104, "#e2483a" if number > 9 else "#ccc")
    for y, words, size in (
        (42, "Button sockets: any will do for any button", 15),
        (76, "Encoder", 22),
    ):
        canvas.text(MIDDLE, BOARD_TOP + y, words, size, text_anchor="middle", fill="white")
    spare = "Leave empty: the joystick's, MODE, TURBO, AUTO, CLR and 5 V"
    canvas.text(socket_x(7), BOARD_TOP + 148, spare, 14, text_anchor="middle", fill=GREY)


def add_button(canvas: Canvas, place: int, name: str) -> None:
    x = MIDDLE + (place - (len(BUTTONS) - 1) / 2) * BUTTON_PITCH
    socket, paint = socket_x(2 * place + 2), PAINT.get(name, "#bfe3ff")
    canvas.add("circle", cx=x, cy=BUTTON_TOP, r=34, fill=paint, stroke=INK, stroke_width=2)
    canvas.text(x, BUTTON_TOP - 52, name, 17, text_anchor="middle", font_weight="bold")
    for side, colour in LEAD:
        tab, plug = x + 11 * side, socket + 5 * side
        bend = BUTTON_TOP + 110
        path = f"M{tab} {BUTTON_TOP}C{tab} {bend} {plug} {bend - 20} {plug} {BOARD_TOP + 14}"
        add_wire(canvas, path, colour)
        canvas.add(
            "rect", x=tab - 5, y=BUTTON_TOP - 12, width=10, height=24, fill="#d9b44a", stroke=INK
        )


def add_bell(canvas: Canvas) -> None:
    """In its own enclosure, on a lead that is cut in half and lengthened."""
    canvas.add("circle", cx=BELL_X, cy=190, r=70, fill="#ffd23f", stroke=INK, stroke_width=2)
    canvas.text(BELL_X, 100, "Bell, 100 mm", 17, text_anchor="middle", font_weight="bold")
    for (side, colour), tab in zip(LEAD, ("NO", "COM"), strict=True):
        x, y, plug = BELL_X + 24 * side, 312 - 9 * side, socket_x(0) + 5 * side
        add_wire(canvas, f"M{x} 190V{y}H{plug}V{BOARD_TOP + 14}", colour)
        canvas.add("rect", x=x - 5, y=178, width=10, height=24, fill="#d9b44a", stroke=INK)
        canvas.text(x, 164, tab, 14, text_anchor="middle")
        for left, top in (x - 12, 222), (330, y - 7):
            canvas.add("rect", x=left, y=top, width=24, height=14, fill="#f58220", stroke=INK)
    canvas.text(160, 342, "Two-core wire", 15, text_anchor="middle")
    canvas.text(342, 342, "Lever connectors", 15, text_anchor="middle")


def add_laptop(canvas: Canvas) -> None:
    y = BOARD_TOP + 76
    add_wire(canvas, f"M{BOARD_LEFT} {y}C340 {y} 330 {y + 20} 330 520S350 602 482 602", "#444", 5)
    canvas.add("rect", x=BOARD_LEFT - 16, y=y - 20, width=26, height=40, fill="white", stroke=INK)
    canvas.text(360, y - 16, "USB cable", 15, text_anchor="middle")
    canvas.add("rect", x=494, y=546, width=82, height=52, rx=4, fill="#0f5f66", stroke=INK)
    canvas.add("rect", x=480, y=597, width=110, height=10, rx=4, fill="#ccc", stroke=INK)
    canvas.text(608, 580, "The laptop that shows the TV page", 17)


def picture() -> str:
    title = "Build 0: the bell and the lid, from underneath"
    canvas = Canvas(title, WIDTH, HEIGHT)
    canvas.text(WIDTH / 2, 30, title, 22, text_anchor="middle")
    note = "One lead for each button, with its two spades either way round. Sockets vary by maker."
    canvas.text(WIDTH / 2, 60, note, 15, text_anchor="middle")
    canvas.add("rect", x=260, y=84, width=820, height=440, rx=10, fill="#fff6e0", stroke=INK)
    add_board(canvas)
    for place, name in enumerate(BUTTONS):
        add_button(canvas, place, name)
    add_bell(canvas)
    add_laptop(canvas)
    return canvas.svg()
