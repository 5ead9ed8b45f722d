"""The screen dealer, against a model of tiles on a table that shares no code with the judge."""

import cmath
from importlib.resources import files
from itertools import product
from math import radians
from random import Random

import pytest

from hub.games.moves import Malformed
from hub.games.omelette import GAME
from hub.games.omelette.orders import ORDERS
from hub.games.omelette.pans import TILES
from tests.games.omelette.cooks import NAMES, PHONES, Cooks
from tests.support.sampling import sample

# Seen from above, as complex numbers: the cook is at -1j, and their right hand at +1.
PLACES = [cmath.rect(1, radians(90 - 30 * hour)) for hour in (1, 3, 5, 7, 9, 11)]
# Degrees clockwise from the starter: even spacing, moved to the nearest sixth of a turn.
CHAIRS = {2: (0, 180), 3: (0, 120, 240), 4: (0, 120, 180, 300), 5: (0, 60, 120, 240, 300)}


def faces_in_space(pan):
    """Each face is a point: a tile's upper one just above the pan, its other one just below."""
    for spot, up in zip(PLACES, pan, strict=True):
        for tile in TILES:
            if up in tile:
                yield from ((face, spot, 0.1 if face == up else -0.1) for face in tile)


def seen_from_above(faces):
    faces = list(faces)
    stacks = ([(z, face) for face, at, z in faces if abs(at - spot) < 1e-6] for spot in PLACES)
    return [max(stack)[1] if stack else None for stack in stacks]


def turned_over(pan):
    """Half a turn about the handle, which points at the cook."""

    def turn(face, at, z):
        side = complex(at.real, z) * cmath.rect(1, radians(180))
        return face, complex(side.real, at.imag), side.imag

    return seen_from_above(turn(*point) for point in faces_in_space(pan))


def from_chair(order, degrees):
    """Walking clockwise round the table turns what is on it anticlockwise."""
    turn = cmath.rect(1, radians(degrees))
    return seen_from_above((face, at * turn, z) for face, at, z in faces_in_space(order))


def cooking(order, players=2):
    return Cooks(players, dealt=[order] * 36, **PHONES).play("deal")


def served(order, pan, players=2, seat=0):
    return cooking(order, players).play("ring", NAMES[seat], pan=pan).play("check")


def wins(cooks):
    return sum(cooks.play("judge").state.scores.values()) == 1


def test_there_are_36_orders_and_none_is_another_from_a_different_side():
    views = {tuple(from_chair(order, turn)) for order in ORDERS for turn in range(0, 360, 60)}
    assert (len(ORDERS), len(views)) == (36, 216)


def test_a_shuffle_deals_each_order_once():
    dealt = [GAME.shuffle(PHONES, Random(seed), None) for seed in (1, 2)]
    assert dealt[0] != dealt[1]
    assert sorted(dealt[0], key=str) == sorted(map(list, ORDERS), key=str)


@pytest.mark.slow
@pytest.mark.parametrize("players", sample(CHAIRS, 3))
def test_each_order_can_be_cooked_from_each_seat_but_not_by_copying_it(players):
    for order, (seat, chair) in product(ORDERS, enumerate(CHAIRS[players])):
        seen = from_chair(order, chair)
        assert cooking(order, players).fields["orders"][NAMES[seat]] == seen
        right = turned_over(seen)
        assert wins(served(order, right, players, seat))
        for copied in (seen, seen[::-1], right[::-1]):  # As is, only mirrored, only turned over.
            assert not wins(served(order, copied, players, seat))


@pytest.mark.slow
def test_the_judge_agrees_with_the_model_about_near_misses():
    rng, verdicts = Random(5), set()
    for order, _ in product(ORDERS, range(20)):
        wanted = from_chair(order, 120)
        pan = turned_over(wanted)
        one, other = rng.randrange(6), rng.randrange(6)
        pan[one], pan[other] = pan[other], pan[one]
        if rng.random() < 0.5:
            pan[one] = rng.choice([None, *(f for t in TILES if pan[one] in t for f in t)])
        cooks = served(order, pan, 3, 1)
        plate, flipped = cooks.fields["plate"], turned_over(pan)
        differences = [place for place in range(6) if flipped[place] != wanted[place]]
        assert (plate["served"], plate["difference"]) == (flipped, min(differences, default=None))
        assert wins(cooks) == (not differences)
        verdicts.add(plate["difference"])
    assert verdicts == {None, 0, 1, 2, 3, 4, 5}


def test_the_tv_names_the_first_difference():
    order = ["tomato", "cheese", None, None, "fish", "onion"]
    cooks = served(order, ["broccoli", "chilli", None, None, "cheese", "basil"])
    assert cooks.view().detail == "Olive where the order has cheese."


def test_the_hub_judges_by_itself_but_the_table_outranks_it():
    cooks = served(ORDERS[0], [None] * 6)
    assert cooks.offer("judge").after == "judging"
    assert cooks.play("correct").state.scores["Ana"] == 1


def test_people_judge_a_ring_that_brought_no_pan():
    cooks = served(ORDERS[0], None)
    assert (cooks.moves, cooks.fields["plate"]) == ({"correct", "wrong", "reorder"}, None)
    assert cooks.fields["orders"]["Ana"] == list(ORDERS[0])


def test_nobody_changes_chairs_when_another_leaves():
    cooks = cooking(ORDERS[0], 3)
    before = cooks.fields["orders"]["Cy"]
    assert cooks.play("leave", "Ana").fields["orders"]["Cy"] == before


@pytest.mark.parametrize(
    ("pan", "cause"),
    [
        ("tomato", "list of 6 places"),
        ([None] * 5, "list of 6 places"),
        (["spam", *[None] * 5], "one of: tomato, basil"),
        ([["tomato"], *[None] * 5], "one of: tomato, basil"),
        (["tomato", "basil", *[None] * 4], "only one tile with tomato and basil"),
    ],
)
def test_a_pan_that_could_not_exist_is_refused(pan, cause):
    with pytest.raises(Malformed, match=cause):
        served(ORDERS[0], pan)


def test_every_face_and_every_page_of_the_how_to_has_its_picture():
    art = files("hub.games.omelette") / "static/art"
    pages = [f"how-to-{page + 1}" for page in range(len(GAME.how_to))]
    names = [*(face for tile in TILES for face in tile), *pages]
    assert [name for name in names if not (art / f"{name}.svg").is_file()] == []
