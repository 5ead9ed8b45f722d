"""Files at the limits and beyond, read by a real child under a tight cap on memory and time."""

import subprocess
import sys
from contextlib import closing
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
import pytest

from hub import file_reader
from hub.file_reader import FileReader
from hub.games.dinner.house_deck import HOUSE_DECK
from hub.spreadsheet.reading import contents
from hub.spreadsheet.table import Headings
from hub.text_file import BadFile, decode
from tests.support import greedy
from tests.support.decks import workbook
from tests.support.programs import ROOT

pytestmark = pytest.mark.slow

QUIZ = {"quiz": Headings(["question", "answer"], {"question": ["question"], "answer": ["answer"]})}
ODS = (ROOT / "tests/fixtures/workbooks/typed-in-english.ods").read_bytes()


@pytest.fixture
def reader(real_reader, monkeypatch):
    monkeypatch.setattr(file_reader, "MOST_MEMORY", 120_000_000)
    monkeypatch.setattr(file_reader, "MOST_SECONDS", 20)
    with closing(FileReader()) as reader:
        yield reader


def quiz(questions):
    return workbook([["question", "answer"], *([f"{n} + 1?", n + 1] for n in range(questions))])


def changed(data, part, change):
    out = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def test_each_limit_is_named_before_the_cap_is_reached(reader):
    def outcome(data):
        try:
            table = reader.read(contents, data, "ours", QUIZ).table
        except BadFile as refusal:
            return str(refusal)
        return "".join(table.unreadable) or len(table.rows)

    def last_row_over_and_over(xml):
        before, row, after = xml.rpartition(b"<table:table-row ")
        cell = b"<table:table-cell "
        after = after.replace(cell, cell + b'table:number-columns-repeated="16000" ', 1)
        return before + row + b'table:number-rows-repeated="1000000000" ' + after

    assert outcome(quiz(2000)) == 2000
    too_many = "ours, row 2002: a deck can have at most 2000 cards: split it in two"
    assert outcome(quiz(2001)) == too_many
    assert outcome(b"question,answer\n" + b"a,b\n" * 200_000) == too_many
    assert outcome(changed(ODS, "content.xml", last_row_over_and_over)) == too_many
    assert "unpacked, the workbook is over 10 MB" in outcome(
        changed(ODS, "content.xml", lambda xml: xml + b" " * 10_000_000)
    )
    assert "the file is over 1 MB" in outcome(
        changed(ODS, "meta.xml", lambda _: Random(0).randbytes(1_000_000))
    )


@pytest.mark.parametrize(("how", "seconds"), [(greedy.for_memory, 20), (greedy.for_time, 0.2)])
def test_a_file_that_reaches_the_cap_is_refused_and_leaves_no_child(
    reader, monkeypatch, how, seconds
):
    before = set(psutil.Process().children())
    monkeypatch.setattr(file_reader, "MOST_SECONDS", seconds)
    with pytest.raises(BadFile, match=r"^ours: reading this file takes too much time or memory"):
        reader.read(how, b"", "ours")
    assert set(psutil.Process().children()) <= before
    monkeypatch.setattr(file_reader, "MOST_SECONDS", 20)
    assert reader.read(decode, "Käse".encode(), "next").text == "Käse"


def test_the_hub_keeps_no_library_that_reads_its_config_or_decks(tmp_path):
    (tmp_path / "config.toml").write_text("# Käse", "cp1252")
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/ours.toml").write_bytes(HOUSE_DECK.encode())
    (tmp_path / "decks/ours.xlsx").write_bytes(
        (ROOT / "tests/fixtures/workbooks/untidy.xlsx").read_bytes()
    )
    program = """if True:
        import sys, pathlib, psutil
        from hub.store import config, decks
        data = pathlib.Path(sys.argv[1])
        config.load(None, data)
        (folder := decks.Decks(data / "decks")).refresh()
        print([len(folder.read("dinner", name)) for name in folder.names()], end=" ")
        print({"chardet", "openpyxl", "odfdo"} & set(sys.modules), psutil.Process().children())
    """
    said = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True, cwd=ROOT)
    assert said == "[24, 24] set() []\n"
