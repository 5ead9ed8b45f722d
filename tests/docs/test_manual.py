"""The manual's links lead somewhere, and its commands and examples work."""

import json
import re
import shlex
import subprocess

import click
import pytest

from hub.commands import main
from hub.engine.requests import ROUTES
from tests.support.hub import Hub
from tests.support.manual import PAGES, examples
from tests.support.programs import ROOT, need

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    for path in re.findall(r'<img src="([^"]+)"', page.read_text()):
        assert (page.parent / path).exists(), path


def test_every_picture_is_on_a_page():
    manual = "".join(page.read_text() for page in PAGES)
    pictures = [f"pictures/{one.name}" for one in (ROOT / "docs/pictures").iterdir()]
    assert [picture for picture in pictures if picture not in manual] == []


def test_the_first_evening_names_buttons_as_the_screens_do():
    catalogues = "".join(file.read_text() for file in (ROOT / "hub").rglob("de.po"))
    labels = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs/first-evening.md").read_text())
    unknown = {label for label in labels if f'msgid "{label}"' not in catalogues}
    assert unknown == {"Deutsch"}


def test_the_front_page_lists_every_page():
    front = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name}" not in front] == []


@each_page
def test_every_command_and_flag_exists(page):
    text = page.read_text()
    for line in re.findall(r"(?m)(?:^ *|`|bin/|\$\()tablebell ([a-z][^`#>)\n]*)", text):
        command, words = main, shlex.split(line)
        while isinstance(command, click.Group) and words:
            command = command.get_command(None, words.pop(0))
            assert command, line
        known = {name for part in command.params for name in (*part.opts, *part.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= known, line
    for target in re.findall(r"(?m)(?:^|`)make ([a-z-]+)", text):
        assert re.search(f"(?m)^{target}:", (ROOT / "Makefile").read_text()), target


def test_the_api_example_plays_an_order(tmp_path):
    need("curl")
    (script,) = examples("api.md", "sh")
    with Hub(tmp_path / "party") as hub:
        script = script.replace("http://localhost:8080", hub.url)
        said = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, text=True)
    *answers, state = map(json.loads, said.splitlines())
    assert [answer["rev"] for answer in answers] == [1, 2, 3, 4, 5, 6]
    assert state["game"]["scores"] == {"Ana": 1, "Ben": 0}


def test_the_api_page_names_every_route():
    named = re.findall(r"`POST /api/([\w/-]+)`", (ROOT / "docs/api.md").read_text())
    assert set(named) == {*ROUTES, "mock/pin"}
