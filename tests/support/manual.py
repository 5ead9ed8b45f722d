"""The manual's pages, and the examples in them."""

import re

from tests.support.programs import ROOT

PAGES = sorted(
    page
    for folder in (".", "docs", "hardware", "wiring_diagrams")
    for page in (ROOT / folder).glob("*.md")
)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)
