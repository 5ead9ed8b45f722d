"""From a bare board to a seat, with the real esptool and mpremote, and a mock bootloader."""

import io

import pytest
from click.testing import CliRunner

from hub.commands import seat_flash
from hub.inputs.devices.usb import ports
from hub.setup.flash import board as flash_board
from hub.setup.flash import chips, image
from hub.setup.flash.image import Image
from hub.setup.flash.port import Port
from tests.support.bare_board import PROGRAM_AT, BareBoard, downloads, image_for
from tests.support.board import Board
from tests.support.sampling import sample

C3 = chips.named("ESP32-C3")
FILES = {
    "ESP32": "ESP32_GENERIC-20250911-v1.26.1.bin",
    "ESP32-C3": "ESP32_GENERIC_C3-20250911-v1.26.1.bin",
    "ESP32-S3": "ESP32_GENERIC_S3-20250911-v1.26.1.bin",
}


class Terminal(io.BytesIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    with downloads(tmp_path / "site", monkeypatch) as folder:
        yield folder


@pytest.fixture
def flash(tmp_path):
    def run(*arguments, input=None):
        line = ["a1", "--data", str(tmp_path), *map(str, arguments)]
        return CliRunner().invoke(seat_flash.command, line, input, catch_exceptions=False)

    return run


@pytest.mark.parametrize("chip", sample(FILES, "ESP32-S3"))
def test_a_bare_board_becomes_a_seat_on_whichever_port_it_comes_back(
    flash, site, tmp_path, monkeypatch, chip
):
    (site / FILES[chip]).write_bytes(image_for(chip))
    with BareBoard(chip, tmp_path, monkeypatch):
        result = flash(input=Terminal(b"y\n"))
    port = tmp_path / ("ttyACM0" if chip == "ESP32" else "ttyACM1")
    assert f"Seat a1 says hello over USB. Use it with `tablebell serve --serial {port}`" in (
        result.output
    )


@pytest.mark.long
def test_a_file_is_installed_after_mpremote_has_given_up(flash, tmp_path, monkeypatch):
    file = tmp_path / "Micro Python é.bin"
    file.write_bytes(image_for("ESP32-C3"))
    with BareBoard("ESP32-C3", tmp_path, monkeypatch, patient=True):
        assert "Seat a1 says hello" in flash("--micropython", file).output


@pytest.mark.parametrize("answer", sample(["no", "no terminal"], "no terminal"))
def test_an_old_micropython_stays_unless_somebody_says_yes(flash, monkeypatch, answer):
    monkeypatch.setattr(flash_board, "OLDEST", (9, 0))
    with Board() as board:
        result = flash("--port", board.port, input=Terminal(b"\n") if answer == "no" else "y\n")
        assert list(board.files.iterdir()) == []
    assert "needs MicroPython 9.0" in result.stderr
    assert f"{FILES['ESP32']} and add --micropython FILE" in result.stderr
    assert "Fetching" not in result.output


@pytest.mark.long
def test_a_download_that_was_cut_short_erases_nothing(flash, site, tmp_path, monkeypatch):
    (site / FILES["ESP32-C3"]).write_bytes(image_for("ESP32-C3")[:-1000])
    with BareBoard("ESP32-C3", tmp_path, monkeypatch) as board:
        assert "damaged or incomplete" in flash(input=Terminal(b"y\n")).stderr
        assert board.untouched


def test_a_failed_fetch_gives_its_cause_and_the_address():
    with pytest.raises(ValueError, match=f"File not found.*download http.*/{FILES['ESP32-C3']}"):
        image.fetch(C3)


def flipped(at):
    return lambda data: data[:at] + bytes([data[at] ^ 1]) + data[at:][1:]


DAMAGE = {
    "cut to 40 kB": lambda data: data[:40_000],
    "cut in the program": lambda data: data[:-5000],
    "cut in the digest": lambda data: data[:-1],
    "a bit of the bootloader": flipped(100),
    "a bit of the partitions": flipped(0x8009),
    "a bit of the program": flipped(PROGRAM_AT + 10_000),
}


@pytest.mark.parametrize(
    "damage", sample(DAMAGE, "cut to 40 kB", "a bit of the partitions", "a bit of the program")
)
def test_a_damaged_file_is_refused(damage):
    with pytest.raises(ValueError, match="ours is damaged or incomplete"):
        image.check(Image("ours", DAMAGE[damage](image_for("ESP32-C3"))), C3)


@pytest.mark.parametrize("fault", ["another chip's", "no bootloader", "a web page", "empty"])
def test_the_wrong_file_is_refused(fault):
    contents = {
        "another chip's": image_for("ESP32-S3"),
        "no bootloader": image_for("ESP32-C3")[PROGRAM_AT:],
        "a web page": b"<p>",
        "empty": b"",
    }
    with pytest.raises(ValueError, match="ours is not MicroPython for the ESP32-C3"):
        image.check(Image("ours", contents[fault]), C3)


def test_a_board_that_was_there_all_along_is_never_taken_for_ours(tmp_path, monkeypatch):
    monkeypatch.setattr(ports, "likely_seats", lambda: list(map(str, tmp_path.glob("tty*"))))
    ours, other, new = (tmp_path / f"ttyACM{number}" for number in range(3))
    ours.touch()
    other.touch()
    port = Port(str(ours))
    ours.unlink()
    assert port.name() == str(ours)
    new.touch()
    assert port.name() == str(new)


@pytest.mark.parametrize(
    ("name", "chip"),
    [
        ("ESP32-D2WD", "esp32"),
        ("ESP32-PICO-D4", "esp32"),
        ("ESP32C3", "esp32c3"),
        ("ESP32-C3FH4", "esp32c3"),
        ("ESP32-S3-PICO-1-N8R2", "esp32s3"),
    ],
)
def test_chips_are_known_by_all_their_names(name, chip):
    assert chips.named(name).id == chip
