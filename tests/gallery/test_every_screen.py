"""Every phase of every game, with the most players and long names, from 720p to 4K."""

import pytest

from tests.gallery.party import party_at
from tests.gallery.scenes import SHEETS
from tests.support.browser import LONG_NAMES, TV_SIZES, browser, check_layout, check_page, visit
from tests.support.playing import PHASES

__all__ = ["browser", "visit"]


def check_screens(tmp_path, visit, game):
    """Gives the phases that were seen."""
    phases = set()
    with party_at(tmp_path / "data", visit, LONG_NAMES, TV_SIZES["720p"]) as party:
        for _ in party.show(SHEETS[game]):
            check_page(party.pages["tv"], [TV_SIZES["1080p"], TV_SIZES["4K"]])
            check_layout(party.pages["seat"])
            check_layout(party.pages["host"])
            phases.add(party.game["phase"])
    return phases


@pytest.mark.long(minutes=10)
@pytest.mark.parametrize("game", PHASES)
def test_every_phase_fits_every_tv_and_a_phone(tmp_path, visit, game):
    phases = check_screens(tmp_path, visit, game)
    assert phases - {"showing"} == set(PHASES[game]) - {"deciding"}  # That is over in an instant.
    assert ("showing" in phases) == (game == "dish")
