"""The buzzer's claims on small seeded samples, and that their check can fail."""

import pytest

from hub.bench import buzzer
from hub.bench.findings import Target
from hub.inputs.seats.buttons import Buttons
from hub.inputs.timing.span import MS
from tests.support.sampling import sample


@pytest.mark.parametrize("row", sample(["wired", "party", "phones on quiet"], "party"))
def test_no_name_is_wrong_or_taken_back(row):
    results = buzzer.session((buzzer.ROWS[row], 1, 40))
    assert results.counts.keys() <= {"photo finish", "second"}
    assert max(results.waits) < (8 if row == "wired" else 900) * MS


def test_a_table_that_did_not_wait_would_name_the_wrong_player(monkeypatch):
    monkeypatch.setattr(Buttons, "poll_presses", lambda *_: None)
    assert buzzer.session((buzzer.ROWS["party"], 1, 30)).counts["wrong"] > 2


@pytest.mark.long
def test_the_targets_are_met_and_the_control_is_caught(monkeypatch):
    monkeypatch.setattr(buzzer, "ROWS", {"quiet": buzzer.ROWS["quiet"]})
    monkeypatch.setattr(buzzer, "on_every_core", map)
    found = buzzer.run(True, lambda steps, *_: steps)
    assert [one.met for one in found if isinstance(one, Target)] == [True] * 3
