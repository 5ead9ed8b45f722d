"""The claims of fairness on small seeded samples, and that their checks can fail."""

from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest

from hub.bench import chart, fairness, honesty, rivals
from hub.bench.fairness import GAPS, METHODS, MISLED, OURS, PHOTO_FINISH, Trial
from hub.bench.findings import Target, percent, percentile
from hub.bench.races import Press, Racer, await_rulings, judge
from hub.engine.race.evidence import Hit
from hub.inputs.devices.protocol import Edge, Pong
from hub.inputs.timing.span import MS, SECOND, Span
from hub.sim.agenda import Agenda
from hub.sim.networks import Network
from tests.support.sampling import sizes


@pytest.fixture(scope="module")
def trials():
    names = ("party", "awful", "one-way")
    return {name: Trial([fairness.session((name, seed)) for seed in range(3)]) for name in names}


def verdicts(findings):
    return [finding.met for finding in findings if isinstance(finding, Target)]


@pytest.mark.parametrize(("name", "gap"), [("party", 1), ("party", 2), ("awful", 5)])
def test_close_pairs_are_ranked_right_where_the_rivals_fail(trials, name, gap):
    trial = trials[name]
    assert trial.share(gap, OURS) >= 0.98
    assert all(trial.share(gap, method) < 0.95 for method in rivals.METHODS)


def test_a_clear_win_is_not_called_a_photo_finish(trials):
    assert trials["party"].count(20, PHOTO_FINISH) == 0


def test_a_slower_way_up_fools_the_estimate_but_never_the_span(trials):
    trial = trials["one-way"]
    assert trial.share(2, OURS) < 0.9
    assert [trial.count(gap, MISLED) for gap in GAPS] == [0] * len(GAPS)


def test_a_session_is_the_same_for_the_same_seed(trials):
    assert fairness.session(("party", 0)) == trials["party"].sessions[0]
    assert trials["party"].sessions[0] != trials["party"].sessions[1]


def test_a_hub_that_trusted_its_estimate_would_miss_the_targets(monkeypatch):
    monkeypatch.setattr(Hit, "overlaps", lambda *_: False)
    trial = Trial([fairness.session(("one-way", seed)) for seed in range(2)])
    found = fairness.findings({"party": trial, "awful": trial})
    assert verdicts(found) == [False, False, False, True, False]


def test_the_chart_has_a_line_for_each_method_on_each_network(trials):
    lines = ElementTree.fromstring(chart.draw(trials)).findall(".//{*}polyline")
    assert len(lines) == len(trials) * len(METHODS)
    ours = lines[len(METHODS) - 1].get("points").split()
    assert ours[-1] == f"{chart.PLOT[0]:.1f},0.0"  # All right at the widest gap.


@pytest.mark.parametrize("sessions", sizes(2, 8))
def test_no_press_is_made_outside_its_span(sessions):
    tally = sum((honesty.session((honesty.HONEST, seed)) for seed in range(sessions)), Counter())
    assert (tally["misled"], tally["outside"], tally["lost"]) == (0, 0, 0)
    assert all(
        tally[kind] > 100 * sessions / 8 for kind in ("clear", "stalled", "rebooted", "joined")
    )


@pytest.mark.parametrize("boards", honesty.CONTROLS, ids=lambda boards: boards.name)
def test_boards_that_break_the_protocol_are_caught(boards):
    assert honesty.session((boards, 0))["misled"] > 0


def test_a_long_stall_on_a_fast_crystal_is_admitted_in_full(monkeypatch):
    agenda, rng = Agenda(now=10 * SECOND), Random(0)
    cook = Racer("Ana", agenda, Network(0.001, 20), ppm=100, rng=rng)
    monkeypatch.setattr(cook.board._rng, "randint", max)  # It notices at the very end.
    agenda.run_until(20 * SECOND)
    press = cook.press(agenda.now + MS, slack=2 * SECOND)
    await_rulings(agenda, [press])
    assert press.span.earliest <= press.true


def test_a_hub_that_forgot_drift_would_be_caught(monkeypatch):
    monkeypatch.setattr("hub.inputs.timing.sync.DRIFT_PPM", 0)
    assert honesty.session((honesty.HONEST, 0))["outside"] > 0


def test_a_pair_is_judged_by_its_spans():
    first = Press("Ana", 0, Span(0, 10))
    assert judge(first, Press("Ben", 1, Span(11, 20))) == (True, False)
    assert judge(first, Press("Ben", 1, Span(-9, 0))) == (False, True)
    assert judge(first, Press("Ben", 1, Span(-9, -1))) == (False, False)


def test_the_rivals_are_as_described():
    seat = rivals.Rivals()

    def ping(sent, down, up):  # The seat's clock is a second behind.
        rx = sent + down * MS - SECOND
        seat.pong(sent, Pong("b", 1, rx, rx, 0), sent + (down + up) * MS)

    for number, up in enumerate((2, 4, 6, 8, 100, 100, 116)):
        ping(number * SECOND, 2, up)
    edge, arrived = Edge("b", 1, True, 9 * SECOND, 0), 11 * SECOND
    assert seat.times(edge, arrived) == (10 * SECOND + 1500, arrived - 25 * MS, arrived)
    for second in range(7, 44):
        assert seat.times(edge, arrived)[0] == 10 * SECOND + 1500
        ping(second * SECOND, 1, 1)
    assert seat.times(edge, arrived)[0] == 10 * SECOND


def test_rounding_hides_no_pair():
    shares = [percent(count, 10**6) for count in (0, 1, 500_000, 999_999, 10**6)]
    assert shares == ["0%", "0.01%", "50.00%", "99.99%", "100%"]
    assert percentile(range(200, 0, -1), 99) == 198
