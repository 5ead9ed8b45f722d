"""The example games, each installed by pip from its own wheel."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import browser, check_page, visit
from tests.support.hub import Hub
from tests.support.manual import examples
from tests.support.packages import Python, wheel_of
from tests.support.phones import Phone, quick_tv
from tests.support.programs import ROOT, need
from tests.support.words import check_catalogues

__all__ = ["browser", "visit"]

EXAMPLE = ROOT / "examples/last-biscuit"
RACING = ROOT / "examples/toast-catcher"
RELEASED = ROOT / "tests/fixtures/last-biscuit-0.2"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return wheel_of(EXAMPLE, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def python(wheel, tmp_path_factory):
    python = Python(tmp_path_factory.mktemp("python"))
    python.install(wheel)
    return python


@pytest.mark.long
def test_its_own_tests_pass_without_our_test_plugins(python):
    python.run("-m", "pytest", "-p", "no:cacheprovider", "-p", "no:xdist", EXAMPLE, cwd=ROOT)


def test_the_racing_examples_own_tests_pass(tmp_path):
    python = Python(tmp_path / "python")
    python.install(wheel_of(RACING, tmp_path / "wheel"))
    python.run("-m", "pytest", "-p", "no:cacheprovider", "-p", "no:xdist", RACING, cwd=ROOT)


def test_last_biscuit_as_it_was_released_installs_and_plays_unchanged(tmp_path):
    python = Python(tmp_path / "python")
    python.install(wheel_of(RELEASED, tmp_path / "wheel"))
    python.run("-m", "pytest", "-p", "no:cacheprovider", "-p", "no:xdist", RELEASED, cwd=ROOT)
    said = python.run("-m", "hub", "print", "crib", "biscuits", "--language", "de")
    assert "biscuits page 1" in said

    config = tmp_path / "config.toml"
    config.write_text("[timers]\ndithering = 600\n")
    with Hub(tmp_path / "data", "--config", config, program=python.tablebell) as hub:
        assert hub.start_game("biscuit", "Ana", "Ben")["timer"]["seconds"] == 600
        hub.play("take", "Ana", count=2)
        assert hub.fetch("GET", "/").body.count(b'alt="A biscuit"') == 5
        for player, count in (("Ben", 2), ("Ana", 2), ("Ben", 1)):
            hub.play("take", player, count=count)
        assert hub.state["game"]["winners"] == ["Ben"]


def test_its_german_is_whole(tmp_path):
    check_catalogues("de", [EXAMPLE / "last_biscuit"], tmp_path)


@pytest.mark.parametrize("kind", ["python", "html", "toml"])
def test_the_manual_quotes_it_truly(kind):
    files = (file for file in EXAMPLE.parent.rglob("*") if file.suffix in (".py", ".html", ".toml"))
    source = " ".join(word for file in files for word in file.read_text().split())
    quotes = [" ".join(quote.split()) for quote in examples("add-a-game.md", kind)]
    assert quotes
    assert [quote for quote in quotes if quote not in source] == []


@pytest.mark.parametrize("module", ["last_biscuit", "last_biscuit.sheets", "hub.games.dish"])
def test_a_game_can_be_imported_before_the_list_of_games(python, module):
    code = f"import {module}; from hub.games import GAMES; print(*GAMES)"
    assert python.run("-c", code) == "omelette dinner dish buzzer biscuit\n"


def test_it_prints_a_sheet_and_a_row_of_the_crib(python, tmp_path):
    need("pdftoppm")
    out = tmp_path / "sheets.pdf"
    said = python.run("-m", "hub", "print", "crib", "biscuits", "--language", "de", "--out", out)
    words = subprocess.check_output([need("pdftotext"), out, "-"], text=True)
    assert "biscuits page 1" in said
    assert "Last Biscuit: Kekse" in words
    assert "zwei nehmen" in words


def test_it_is_played_on_the_tv_and_a_phone_in_both_languages(python, tmp_path, visit):
    config = tmp_path / "config.toml"
    config.write_text("[timers]\necho = 0\ndithering = 600\n")
    with Hub(tmp_path / "data", "--config", config, program=python.tablebell) as hub:
        tv, phone = quick_tv(visit, hub), Phone(visit, hub).join()
        headline = tv.get_by_role("heading", level=1)
        hub.tap("wired-1")
        tv.get_by_role("button", name="Last Biscuit").click()
        expect(tv.locator(".box img")).to_have_attribute("src", "/games/biscuit/art/cover.svg")
        check_page(tv)
        hub.hold("bell")

        expect(headline).to_have_text("Fox, one or two?")
        expect(tv.locator(".legend b")).to_have_text(["Take one", "Take two", "Menu"])
        assert hub.state["timer"]["seconds"] == 600
        for page in (tv, phone.page):
            expect(page.get_by_alt_text("A biscuit")).to_have_count(7)
            expect(page.locator(".biscuits")).to_have_css("background-color", "rgb(255, 255, 255)")
            check_page(page)
        phone.tap("Take two")
        expect(tv.get_by_alt_text("A biscuit")).to_have_count(5)

        hub.post("settings", language="de")
        hub.play("take", "Owl", count=2)
        hub.play("take", "Fox", count=1)
        hub.play("take", "Owl", count=1)
        expect(headline).to_have_text("Fuchs, einen oder zwei?")
        for page in (tv, phone.page):
            expect(page.get_by_alt_text("Ein Keks")).to_have_count(1)
            expect(page.get_by_text("Kekse").first).to_be_attached()  # A small phone hides it.
            check_page(page)
        phone.tap("Einen nehmen")
        expect(headline).to_have_text("Fuchs gewinnt!")
        check_page(tv)
        visit.close()


@pytest.mark.long
def test_uninstalling_it_loses_no_history_and_the_hub_says_what_it_lacks(wheel, tmp_path):
    python, data = Python(tmp_path / "python"), tmp_path / "data"
    python.install(wheel)
    with Hub(data, program=python.tablebell) as hub:
        hub.start_game("biscuit", "Ana", "Ben")
        for player, count in (("Ana", 1), ("Ben", 2), ("Ana", 2), ("Ben", 2)):
            hub.play("take", player, count=count)
        hub.start_game("biscuit", "Ana", "Ben")
        hub.play("take", "Ana", count=2)
    history = ["-m", "hub", "history", "--json", "--data", data]
    before = json.loads(python.run(*history))

    python.uninstall("last-biscuit")
    assert json.loads(python.run(*history)) == before
    with Hub(data, program=python.tablebell) as hub:
        assert hub.state["game"] is None
        assert "“biscuit” is not installed" in hub.state["faults"][0]
        assert b"Last Biscuit" in hub.fetch("GET", "/history").body
        story = hub.fetch("GET", "/history/1").body.decode()
        assert all(words in story for words in ("Last Biscuit", "Ana took one", "Ben won"))

    python.install(wheel)
    with Hub(data, program=python.tablebell) as hub:
        assert (hub.state["game"]["left"], hub.state["faults"]) == (5, [])
