"""Tablebell as pip installs it, far from the checkout, with the newest of each dependency.

It needs a package index, so it is not part of `make test`. The git URL gives the last commit.
"""

import re
import subprocess
import venv

import pytest
from playwright.sync_api import expect

from tests.gallery.party import party_at
from tests.gallery.scenes import SHEETS
from tests.gallery.sheets import ANIMALS
from tests.support.browser import COUNT_NOTES, TV_SIZES, browser, check_layout, visit
from tests.support.hub import Demo
from tests.support.packages import wheel_of
from tests.support.playing import PHASES
from tests.support.programs import ROOT, need
from tests.support.waiting import until

__all__ = ["browser", "visit"]

pytestmark = pytest.mark.long(minutes=15)

WON = re.compile("gewinnt|gewinnen|teilen sich den Sieg")
WIDTHS_OF_PICTURES = "[...document.images].map((image) => image.naturalWidth)"


@pytest.fixture(scope="module", params=["wheel", "git"])
def tablebell(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    source = wheel_of(ROOT, folder) if request.param == "wheel" else f"git+{ROOT.as_uri()}"
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv/bin"
    subprocess.run([scripts / "pip", "install", "--quiet", source], check=True)
    where = [scripts / "python", "-c", "import hub; print(hub.__file__)"]
    assert subprocess.check_output(where, cwd=folder, text=True).startswith(str(folder))
    return scripts / "tablebell"


@pytest.mark.parametrize("game", PHASES)
def test_each_game_is_won_in_german_with_its_art_and_sounds(tablebell, game, visit, tmp_path):
    with party_at(tmp_path / "data", visit, ANIMALS, TV_SIZES["720p"], "de", [tablebell]) as party:
        tv, wins, art = party.pages["tv"], 0, []
        tv.evaluate(f"() => {{{COUNT_NOTES}}}")
        tv.locator(".logo").click()
        for _ in party.show(SHEETS[game]):
            for page in party.pages.values():
                check_layout(page)
                art += page.evaluate(WIDTHS_OF_PICTURES)
            if party.game["winners"]:
                expect(tv.get_by_role("heading", level=1)).to_contain_text(WON)
                wins += 1
        assert wins
        assert min(art) > 0
        assert tv.evaluate("notes") > 0


def test_the_demo_plays_to_a_winner(tablebell, tmp_path):
    with Demo(tmp_path / "demo", "--auto", program=[tablebell]) as demo:
        until(lambda: " wins!" in demo.log.read_text(), "a winner", seconds=600)
        assert b" wins!" in demo.fetch("GET", "/").body
        for path in ("/static/art/bell.svg", "/static/fonts/nunito.woff2", "/static/js/tv.js"):
            assert demo.fetch("GET", path).status == 200


def test_every_sheet_is_printed_in_german(tablebell, tmp_path):
    subprocess.run(
        [tablebell, "print", "--language", "de", "--data", "data"], cwd=tmp_path, check=True
    )
    read = [need("pdftotext"), tmp_path / "tablebell-sheets.pdf", "-"]
    words = subprocess.check_output(read, text=True)
    assert [word for word in ("Plättchen", "Pfanne", "Tiger", "Glocke") if word not in words] == []
