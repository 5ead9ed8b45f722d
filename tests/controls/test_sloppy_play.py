"""Two tables play one game: one with clean hands, and one with doubled, late and hasty ones."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from hub.inputs.timing.span import micros
from tests.support.page import OWN_ROWS, Page
from tests.support.random_play import any_offer
from tests.support.sampling import sample
from tests.support.table import start

NAMES = ("Ana", "Ben", "Cy")
WAYS = [
    ("omelette", {}),
    ("omelette", {"ring_with": "seats", "hunger_memory": True}),
    ("dinner", {"chip_limit": 2}),
    ("dinner", {"dealer": "screen", "chip_limit": 2}),
    ("dish", {}),
    ("dish", {"dealer": "screen", "checks": 3, "cranks": 1, "target": 1}),
    ("buzzer", {"penalty": 1}),
]
LIKING = {"deal": 1, "cover": 1, "ring": 1, "correct": 2, "wrong": 1, "next": 3, "flip": 1}
LIKING |= {"stop": 0.7, "mistake": 1, "no_mistake": 1, "served": 1, "mitt": 0.5, "dropped": 0.02}
LIKING |= {"row_done": 2, "move_james": 1}
NAMED = ("ring", "stop", "served", "mitt")
LENGTHS = {"press": 0.1, "tap": 0.1, "hold": 1.1}
MOST_ACTS = 70


class Party:
    """A table with two phones, whose acts are planned ahead and then all happen."""

    def __init__(self, game, options):
        self.table = start(game, *NAMES, **options)
        self.phones = [Page(self.table, delay=delay) for delay in (0.01, 0.04)]
        self.table.wait(0.1)

    def plan(self, after, hand, label):
        """`hand` is a phone's number, or buttons and how long they stay down."""
        if isinstance(hand, int):
            self.phones[hand].aim_at(label)
            self.at(after, self.phones[hand].tap_again)
            return
        for button in hand[0]:
            self.at(after, partial(self.table.move, button, True))
            self.at(after + hand[1], partial(self.table.move, button, False))

    def at(self, after, task):
        self.table.agenda.at(self.table.agenda.now + micros(after), task)

    @property
    def standing(self):
        game = self.table.game
        return game["scores"], game["phase"], game["turn"], game.get("challengers")

    @property
    def refusals(self):
        notices = {data["notice"]["text"] for data in self.states if data["notice"]}
        return notices | {told for phone in self.phones for told in phone.refusals if told}

    @property
    def states(self):
        return [data for name, data in self.table.signals if name == "state"]


def choose(table, rng):
    """An honest act: its offer, and the hands that could make it."""
    offers = [o for o in table.state["offers"] if o["move"] in LIKING]
    offers = [o for o in offers if o["player"] or o["move"] not in NAMED]
    if table.phase == "verdict":
        offers = [o for o in offers if o["move"] != "move_james"]
    if table.state["timer"] and not table.game.get("last_call"):
        return None, []
    offer = any_offer(offers, rng, LIKING)
    hands = [0, 1]
    for line in table.state["legend"]:
        mine = offer["player"] in line["players"]
        alone = line["button"] != "seat" and offer["move"] not in NAMED
        if line["move"] == offer["move"] and (mine or alone):
            hands += [((offer["player"] if mine else line["button"],), LENGTHS[line["how"]])] * 2
        elif line["move"] == offer["move"] == "ring" and line["button"] == "bell":
            hands += [(("bell", offer["player"]), 0.1)] * 3
    return offer, hands


def slip(party, rng, offer, hand, hands):
    """Plans one more act beside the honest one, and says which kind."""
    label, on_page = offer["label"], isinstance(hand, int)
    counts = 0 if on_page or offer["move"] in ("ring", "stop", "cover") else min(hand[1], 1.0)
    other = rng.choice([one for one in hands if one != hand and isinstance(one, int) | on_page])
    kind = rng.choice(["doubled", "doubled", "simultaneous", "late"])
    if kind == "doubled" and on_page:
        party.plan(rng.uniform(0.08, 1.0), hand, label)
    elif kind == "doubled":
        party.plan(hand[1] + rng.uniform(0.1, 0.25), (hand[0][:1], 0.08), label)
    elif offer["move"] == "ring" and not isinstance(other, int):
        return "none"  # One cook does not ring both on a phone and on the bell.
    else:
        party.plan(
            counts + (0.05 if kind == "simultaneous" else rng.uniform(0.3, 1.0)), other, label
        )
    return kind


@pytest.mark.slow
@pytest.mark.parametrize("seed", sample(range(4), 0))
@pytest.mark.parametrize(("game", "options"), sample(WAYS, WAYS[0], *WAYS[2:6]))
def test_doubled_late_and_simultaneous_acts_give_clean_plays_scores(game, options, seed):
    rng, clean, sloppy, kinds = Random(seed), Party(game, options), Party(game, options), Counter()
    for _ in range(MOST_ACTS):
        if clean.table.phase == "over":
            break
        offer, hands = choose(clean.table, rng)
        if offer:
            hand = rng.choice(hands)
            for party in (clean, sloppy):
                party.plan(0, hand, offer["label"])
            kinds[slip(sloppy, rng, offer, hand, hands)] += 1
        for party in (clean, sloppy):
            party.table.wait(6)
        assert sloppy.standing == clean.standing, (offer, hand, sloppy.table.state["log"])
    assert not clean.refusals
    assert kinds.total() > kinds["none"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", sample(range(2), 0))
@pytest.mark.parametrize(("game", "options"), sample(WAYS, WAYS[0], WAYS[3], WAYS[4]))
def test_a_hasty_act_that_is_refused_counts_once_when_it_is_repeated(game, options, seed):
    rng, hasty, repeated = Random(seed), Party(game, options), 0
    table = hasty.table
    for _ in range(MOST_ACTS):
        offer, hands = choose(table, rng) if table.phase != "over" else (None, [])
        if offer is None:
            table.wait(1)
            continue
        expected = start(game, *NAMES, **options)
        expected.restart(table.table_state)
        expected.request("move", **offer["body"])
        hand, rev = rng.choice(hands), table.state["rev"]
        for attempt in range(2):
            hasty.plan(0, hand, offer["label"])
            table.wait(0.15 if isinstance(hand, int) else hand[1] + 0.1)
            if table.state["rev"] != rev:
                break
            told = hasty.phones[hand].told if isinstance(hand, int) else table.notice
            assert (attempt, told is not None) == (0, True), (offer, hand, told)
            repeated += 1
            table.wait(4)
        assert table.game["scores"] == expected.game["scores"]
    assert repeated or options.get("target") == 1


def takes_its_place(offer, before):
    """A second screen that taps there within 3 s is taken to report the same move again."""
    by_a_screen = isinstance(before["hand"], int)
    return by_a_screen and offer["place"] == before["place"] and offer["place"] in OWN_ROWS


def quickest(offer, before):
    """Seconds from one act's showing to the next, for someone who has to look or to cook."""
    if offer["move"] == "flip":
        return 0.1 if before and before["move"] == "flip" else 0.3
    if offer["move"] in ("stop", "move_james"):
        return 3.1
    if offer["move"] in ("correct", "wrong", "mistake", "no_mistake"):
        return 1.6
    return 3.1 if before and "cover" in before["move"] else 1.3


@pytest.mark.slow
@pytest.mark.parametrize("seed", sample(range(2), 0))
@pytest.mark.parametrize(("game", "options"), WAYS)
def test_clean_fast_play_is_never_refused(game, options, seed):
    rng, fast, before, acts = Random(seed), Party(game, options), None, 0
    table = fast.table
    for _ in range(2 * MOST_ACTS):
        offer, hands = choose(table, rng) if table.phase != "over" else (None, [])
        if offer is None:
            table.wait(0.5)
            before = None
            continue
        # Two checks in a row for one child are counted by one hand.
        same = before and before["label"] == offer["label"] and before["hand"] in hands
        one_finger = same or (before and before["move"] == offer["move"] == "flip")
        hand = before["hand"] if one_finger else rng.choice(hands)
        if before and isinstance(hand, int) and takes_its_place(offer, before):
            hand = before["hand"]
        table.wait(quickest(offer, before))
        rev = table.state["rev"]
        if offer["label"] not in fast.phones[1].controls:
            continue
        fast.plan(0, hand, offer["label"])
        table.wait(0.09 if isinstance(hand, int) else hand[1] + 0.05)
        assert (fast.refusals, table.state["rev"] > rev) == (set(), True), (offer, hand, before)
        before, acts = offer | {"hand": hand}, acts + 1
    assert acts >= 8
