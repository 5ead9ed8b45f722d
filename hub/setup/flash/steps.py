"""From a bare ESP32 to a seat that says hello, for `seat flash` and the settings page alike."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from firmware import status
from hub.inputs.devices.wifi import credentials
from hub.language import Text
from hub.setup.flash import board, image, micropython
from hub.setup.flash.chips import Chip
from hub.setup.flash.image import Image
from hub.setup.flash.port import Port
from hub.setup.flash.tools import Progress
from hub.store.config.broker import BrokerAddress

Step = Callable[[str], AbstractContextManager[Progress]]
"""A context manager that is given a step's title, and shows it while the step runs."""


def with_micropython(port: Port, ask: Callable[[Chip], Image], step: Step) -> board.ProbedBoard:
    """If the board needs MicroPython, `ask` gives the file, or raises to leave the board alone."""
    name = port.name()
    with step(Text("Looking at the board on {port}", port=name)):
        found = board.probe(port)
        chip = found.chip if found else micropython.detect_chip(name)
    if found and found.version >= board.OLDEST:
        return found
    file = ask(chip)
    with step(Text("Checking {file}", file=file.name)):
        image.check(file, chip)
    with step(Text("Erasing it and installing MicroPython")) as progress:
        micropython.install(name, chip, file.data, progress)
        found = board.probe(port)
    if not found:
        raise ValueError(
            Text("MicroPython is installed but silent. Replug the board and try again.")
        )
    if found.version < board.OLDEST:
        raise ValueError(
            Text(
                "{file} is too old. Download {address}", file=file.name, address=image.address(chip)
            )
        )
    return found


def lacks_micropython(chip: Chip) -> str:
    return Text(
        "This {chip} needs MicroPython {version} or later.",
        chip=chip.name,
        version=dotted(board.OLDEST),
    )


def fetch(chip: Chip, step: Step) -> Image:
    with step(Text("Fetching MicroPython {version}", version=image.RELEASE)):
        return image.fetch(chip)


def enrol(data: Path, id: str, address: BrokerAddress) -> dict[str, object]:
    """Give the seat a login, and return the `broker` section of its settings."""
    login = credentials.add_seat(data, id)
    where = {"host": address.host, "port": address.port, "topic": login.topic}
    return {**where, "username": login.username, "password": login.password}


def copy(port: Port, found: board.ProbedBoard, chosen: dict[str, object], step: Step) -> None:
    if found.has_other_program:
        with step(Text("Keeping its main.py as {file}", file=board.SET_ASIDE)):
            board.set_program_aside(port)
    with step(Text("Copying the firmware")) as progress:
        board.copy_firmware(port, chosen, progress)


def await_hello(
    port: Port, id: str, address: BrokerAddress | None, seconds: int, step: Step
) -> None:
    state = ""
    with step(Text("Waiting for its hello")) as progress:
        for state in board.states(port, id, seconds):
            progress(state)
            if state in (status.SAYING_HELLO, status.PLAYING):
                return
        problem = _why_silent(state, str(address))
        raise ValueError(Text("Seat {seat} is flashed, but {problem}.", seat=id, problem=problem))


def _why_silent(state: str, broker: str) -> str:
    cures = {
        status.NO_WIFI: Text(
            "has not joined the Wi-Fi. Check its name and password, and that it is 2.4 GHz"
        ),
        status.NO_BROKER: Text(
            "finds no broker at {broker}. It joins by itself once `tablebell serve` runs there",
            broker=broker,
        ),
        status.REFUSED: Text(
            "the broker at {broker} refuses its login. Use the same --data as that hub",
            broker=broker,
        ),
        "": Text(
            "has not said hello. Press its reset button, and run `mpremote` to read its console"
        ),
    }
    return cures.get(state) or Text("reports {state}", state=state)


def dotted(version: tuple[int, int]) -> str:
    return "{}.{}".format(*version)
