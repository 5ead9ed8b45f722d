"""No ESP32 bootloader can be had here, so esptool's real parser runs up to where it connects."""

import esptool
import pytest
from click.testing import CliRunner

from hub.commands import seat_flash
from hub.setup.flash import board as flash_board
from hub.setup.flash import chips, tools
from hub.setup.flash.tools import ToolResult
from tests.support.board import WIRING, Board


class Connecting(Exception):
    pass


@pytest.fixture
def blank(monkeypatch, tmp_path):
    """Flashes a board on which MicroPython answers only once esptool has written to it."""
    real_run, accepted = tools.run, []

    def connect(context):
        accepted.append({"command": context.info_name, **context.obj, **context.params})
        raise Connecting

    def flash(chip, *arguments):
        def run(tool, line, *rest):
            if tool == "esptool":
                with pytest.raises(Connecting):
                    esptool.main(line)
                return ToolResult(True, f"Connected to {chip} on {board.port}:")
            if any(call["command"] == "write-flash" for call in accepted):
                return real_run(tool, line, *rest)
            return ToolResult(False, "could not enter raw repl")

        monkeypatch.setattr(tools, "run", run)
        with Board({**WIRING, "id": "old"}, chip=chip) as board:
            line = ["a1", "--port", board.port, "--data", str(tmp_path), *map(str, arguments)]
            return CliRunner().invoke(seat_flash.command, line, catch_exceptions=False), accepted

    monkeypatch.setattr(esptool, "prepare_esp_object", connect)
    monkeypatch.setattr(flash_board, "BOOT_SECONDS", 0)
    return flash


def image_for(chip, folder):
    """Just the bootloader's header and the start of the partition table."""
    rom = esptool.CHIP_DEFS[chip.lower().replace("-", "")]
    header = b"\xe9" + bytes(11) + rom.IMAGE_CHIP_ID.to_bytes(2, "little")
    image = folder / "Micro Python é.bin"
    image.write_bytes(header.ljust(0x8000 - rom.BOOTLOADER_FLASH_OFFSET, b"\xff") + b"\xaa\x50")
    return image


@pytest.mark.parametrize(("chip", "offset"), [("ESP32", 0x1000), ("ESP32-C3", 0), ("ESP32-S3", 0)])
def test_micropython_is_installed_with_command_lines_that_esptool_accepts(
    blank, tmp_path, chip, offset
):
    image = image_for(chip, tmp_path)
    result, (detect, write) = blank(chip, "--micropython", image)
    assert "Seat a1 says hello" in result.output
    assert detect["command"] == "read-mac"
    assert write["after"] == ("hard-reset" if chip == "ESP32" else "watchdog-reset")
    assert (write["chip"], write["erase_all"]) == (chips.named(chip).id, True)
    assert [(at, file.name) for at, file in write["addr_filename"]] == [(offset, str(image))]


def test_without_a_file_it_gives_the_page_for_the_chip(blank):
    result, calls = blank("ESP32-S3")
    assert "https://micropython.org/download/ESP32_GENERIC_S3/" in result.stderr
    assert len(calls) == 1


@pytest.mark.parametrize("fault", ["another chip's", "no bootloader", "a web page", "empty"])
def test_the_wrong_file_erases_nothing(blank, tmp_path, fault):
    image = image_for("ESP32-S3" if fault == "another chip's" else "ESP32-C3", tmp_path)
    contents = {
        "no bootloader": image.read_bytes()[:-2] + b"..",
        "a web page": b"<p>",
        "empty": b"",
    }
    image.write_bytes(contents.get(fault, image.read_bytes()))
    result, calls = blank("ESP32-C3", "--micropython", image)
    assert "is not MicroPython for the ESP32-C3" in result.stderr
    assert [call["command"] for call in calls] == ["read-mac"]


def test_an_old_micropython_must_be_replaced(monkeypatch, tmp_path):
    monkeypatch.setattr(flash_board, "OLDEST", (9, 0))
    with Board() as board:
        line = ["a1", "--port", board.port, "--data", str(tmp_path)]
        assert "needs MicroPython 9.0" in CliRunner().invoke(seat_flash.command, line).stderr
        assert list(board.files.iterdir()) == []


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
