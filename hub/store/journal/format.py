"""The file's name, its one table and its checksum."""

import zlib

from hub.engine.play.entries import FORMAT

FILE = "journal.sqlite"
SCHEMA = f"""
    BEGIN;
    CREATE TABLE rows (
        id INTEGER PRIMARY KEY, game INTEGER NOT NULL, body TEXT NOT NULL, crc INTEGER NOT NULL
    );
    CREATE INDEX rows_by_game ON rows (game);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


def intact(id: object, body: object, crc: object) -> bool:
    return isinstance(id, int) and isinstance(body, bytes) and crc == checksum(id, body)


def checksum(id: int, body: bytes) -> int:
    return zlib.crc32(body, id & 0xFFFFFFFF)
