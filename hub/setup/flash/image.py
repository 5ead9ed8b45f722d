"""MicroPython's .bin file: fetching it from its makers, and checking it."""

import hashlib
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from hub.language import Text
from hub.setup.flash import tools
from hub.setup.flash.chips import Chip

RELEASE = "1.26.1"
RELEASE_DATE = "20250911"
DOWNLOADS = "https://micropython.org/resources/firmware"
PATIENCE_SECONDS = 20
MOST_MB = 3

IMAGE_MAGIC = b"\xe9"
PARTITIONS_AT = 0x8000
PARTITIONS_LENGTH = 0xC00
ROW = 32
PARTITION_ROW = b"\xaa\x50"
APP_ROW = PARTITION_ROW + b"\0"
DIGEST_ROW = b"\xeb\xeb"


@dataclass(frozen=True)
class Image:
    name: str
    data: bytes


def address(chip: Chip) -> str:
    return f"{DOWNLOADS}/{chip.download}-{RELEASE_DATE}-v{RELEASE}.bin"


def fetch(chip: Chip) -> Image:
    url = address(chip)
    try:
        with urlopen(url, timeout=PATIENCE_SECONDS) as answer:
            return Image(url.rpartition("/")[2], answer.read(MOST_MB * 1_000_000))
    except (OSError, HTTPException) as error:
        raise ValueError(
            Text(
                "The hub could not fetch MicroPython ({cause}). "
                "If it has no internet, download {address} yourself.",
                cause=str(getattr(error, "reason", error)),
                address=url,
            )
        ) from None


def check(image: Image, chip: Chip) -> None:
    """The file holds a bootloader, a partition table and the program, each with its own digest."""
    flash = bytes(chip.offset) + image.data
    bootloader = flash[chip.offset : PARTITIONS_AT]
    table = flash[PARTITIONS_AT : PARTITIONS_AT + PARTITIONS_LENGTH]
    is_for_chip = int.from_bytes(bootloader[12:14], "little") == chip.image_id
    # The download page also offers .app-bin files, which lack the bootloader and partitions.
    if not (bootloader.startswith(IMAGE_MAGIC) and is_for_chip and table.startswith(PARTITION_ROW)):
        raise ValueError(
            Text(
                "{file} is not MicroPython for the {chip}. Download {address}",
                file=image.name,
                chip=chip.name,
                address=address(chip),
            )
        )
    start = _start_of_program(table)
    if not (start and _is_whole(flash[start:]) and _is_whole(bootloader)):
        raise ValueError(
            Text("{file} is damaged or incomplete, so nothing was erased.", file=image.name)
        )


def _start_of_program(table: bytes) -> int | None:
    """Returns None if the table does not match its digest."""
    start = None
    for at in range(0, len(table), ROW):
        row = table[at : at + ROW]
        if row.startswith(DIGEST_ROW):
            return start if row[16:] == hashlib.md5(table[:at]).digest() else None
        if row.startswith(APP_ROW) and start is None:
            start = int.from_bytes(row[4:8], "little")
    return None


def _is_whole(part: bytes) -> bool:
    with TemporaryDirectory(prefix="tablebell-") as scratch:
        file = Path(scratch, "part.bin")
        file.write_bytes(part)
        outcome = tools.run("esptool", ["image-info", str(file)], 60)
    # esptool only prints a wrong checksum or digest, and does not fail.
    return outcome.ok and "(valid)" in outcome.output and "(invalid" not in outcome.output
