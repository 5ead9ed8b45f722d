"""What keeps a screen cheap to draw on a Pi. `tablebell bench speed` measures the cost itself."""

import re

import pytest

from tests.support.programs import ROOT

FOLDERS = ("web_dashboard", "hub/games", "examples/last-biscuit/last_biscuit")
COMPOSITED = {"opacity", "transform", "translate", "rotate", "scale"}
LONGEST_SECONDS = 7


def found(pattern, *kinds):
    """Each match outside a comment, with its file."""
    files = [
        file for folder in FOLDERS for kind in kinds for file in (ROOT / folder).rglob(f"*.{kind}")
    ]
    return [
        (str(file.relative_to(ROOT)), match)
        for file in files
        for match in re.findall(pattern, re.sub(r"(?s)/\*.*?\*/", "", file.read_text()))
    ]


def without_brackets(text):
    while (shorter := re.sub(r"\([^()]*\)", "", text)) != text:
        text = shorter
    return text


def seconds(animation):
    """How long an `animation` shorthand runs, leaving out any delay that is calculated."""
    words = without_brackets(animation).split()
    duration, *delay = [float(word[:-1]) for word in words if re.fullmatch(r"[\d.]+s", word)]
    counts = [word for word in words if re.fullmatch(r"[\d.]+|infinite", word)] or ["1"]
    return duration * float(counts[0].removesuffix("inite")) + sum(delay)


@pytest.mark.parametrize(
    ("animation", "length"),
    [("pop 0.5s 1s var(--spring)", 1.5), ("bob 2s steps(6) 4", 8), ("a 1s infinite", float("inf"))],
)
def test_the_length_of_an_animation_is_read(animation, length):
    assert seconds(animation) == length


def test_every_animation_ends_within_seven_seconds():
    lengths = {
        (file, one): seconds(one)
        for file, value in found(r"animation:\s*(?!\s|none)([^;}]+)", "css")
        for one in without_brackets(value).split(",")
    }
    assert len(lengths) > 20
    assert [where for where, length in lengths.items() if length > LONGEST_SECONDS] == []
    assert found(r"animation-(?:iteration-count|duration)|iterations:", "css", "js") == []


def test_styles_move_only_what_the_compositor_can():
    moved = {
        (file, name)
        for file, frames in found(r"@keyframes [\w-]+\s*\{((?:[^{}]*\{[^{}]*\})+)", "css")
        for name in re.findall(r"([\w-]+)\s*:", frames)
    } | {
        (file, one.split()[0])
        for file, value in found(r"transition:\s*(?!\s|none)([^;}]+)", "css")
        for one in without_brackets(value).split(",")
    }
    assert {"opacity", "transform"} <= {name for _, name in moved}
    assert [(file, name) for file, name in moved if name not in COMPOSITED] == []


def test_no_picture_moves_by_itself():
    assert found(r"<animate|<set |@keyframes", "svg", "html") == []


def test_no_selector_makes_each_move_restyle_the_whole_page():
    """Chromium restyles below a :has() whenever anything that it might look at comes or goes."""
    whole_page = r"(?:\bbody|:root|\.tv|\.set|\.game-\w+)(?::not\([^()]*\))?:has\([^{]*"
    in_tv_styles = [(f, rule) for f, rule in found(whole_page, "css") if "phone.css" not in f]
    assert in_tv_styles == []
    assert found(r":has\([^{]*[ >](?:\*|:not\([^()]*\))\s*\{", "css") == []
