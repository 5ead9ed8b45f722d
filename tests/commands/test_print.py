import subprocess
from contextlib import closing

import pytest
from click.testing import CliRunner

from hub.commands import main
from hub.store.saved import SavedTable
from tests.support.programs import need
from tests.support.table import Table


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    return CliRunner().invoke(main, ["print", "--data", "data", *words], catch_exceptions=False)


def read(pdf, page=None):
    need("pdftoppm")  # pdftotext comes with it.
    pages = ["-f", str(page), "-l", str(page)] if page else []
    command = [need("pdftotext"), *pages, pdf, "-"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_it_says_which_pages_hold_what():
    result = run()
    assert result.exit_code == 0
    assert "tiles    pages 1-2    double-sided" in result.output
    assert "crib     page 16      single-sided" in result.output
    assert "Hold both for the menu" in read("tablebell-sheets.pdf", 16)


def test_the_tiles_come_first_so_that_they_share_a_leaf():
    assert run("tiger", "tiles", "tiger", "--paper", "Letter", "--out", "two.pdf").exit_code == 0
    assert "backs of the tiles" in read("two.pdf", 2)
    assert "the tiger" in read("two.pdf", 3)


def test_no_line_is_left_in_english_in_german_but_names():
    lines = {}
    for language in ("en", "de"):
        run("--language", language, "--out", "all.pdf", "--players", "2")
        lines[language] = set(read("all.pdf").replace("\f", "").splitlines())
    assert lines["en"] & lines["de"] <= {
        *("", "Tablebell", "Omelette Express", "Dinner for One", "Buzzer", "Miss Sophie"),
        *("Sir Toby", "Admiral von Schneider", "Mr. Pommeroy", "Mr. Winterbottom"),
    }
    assert "Der Weißwein" in lines["de"]


def test_it_speaks_the_tables_language_unless_it_is_told_another(tmp_path):
    with closing(SavedTable(tmp_path / "data")) as saved:
        table = Table(saved=saved)
        table.request("game", game="dish", players=[{}, {}])
        table.request("settings", language="de")
        table.play("next")
    for words, heading in (([], "Was die Knöpfe tun"), (["--language", "en"], "What the buttons")):
        run("crib", *words)
        assert heading in read("tablebell-sheets.pdf")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["lion"], "'lion' is not one of"),
        (["--paper", "a3"], "'a3' is not one of"),
        (["--language", "tlh"], "'tlh' is not one of"),
        (["--players", "8"], "8 is not in the range"),
        (["--out", "."], "is a directory"),
        (["crib", "--out", "no/such.pdf"], "Cannot write no/such.pdf: No such file"),
    ],
)
def test_a_bad_request_names_its_cause_and_writes_nothing(words, cause, tmp_path):
    result = run(*words)
    assert result.exit_code != 0
    assert cause in result.output
    assert not list(tmp_path.iterdir())
