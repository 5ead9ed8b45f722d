"""The stage in Chromium. The table runs in virtual time, so its timers wait for the test."""

import pytest
from playwright.sync_api import expect

from hub.engine.api import Api
from hub.games.omelette.pans import flipped
from hub.sim.networks import NETWORKS
from tests.games.omelette.cooks import PHONES
from tests.support.browser import (
    LONG_NAMES,
    TV_SIZES,
    browser,
    check_page,
    settle,
    shows_rev,
    visit,
)
from tests.support.sampling import sample
from tests.support.screens import Screens, Watched
from tests.support.table import Table, start
from web_dashboard.access import Access
from web_dashboard.app import create_app
from web_dashboard.server import Server, listen

__all__ = ["browser", "visit"]

FIVE = LONG_NAMES[:5]
SEATS = ("a1", "a2", "a3", "a4", "a5")


def seated(names, options):
    table = Table(SEATS[: len(names)], NETWORKS["quiet"])
    players = [{"name": name, "seat": seat} for name, seat in zip(names, SEATS, strict=False)]
    table.request("game", game="omelette", players=players, options=options)
    return table


@pytest.fixture
def stage(visit):
    servers = []

    def open_stage(names, **options):
        table = seated(names, options)
        listener = listen("127.0.0.1", 0)
        app = create_app(Api(Watched(table), {}), Access("key", lambda: "127.0.0.1"))
        app.testing = True
        servers.append(Server(app, listener))
        return table, visit(
            f"http://127.0.0.1:{listener.getsockname()[1]}/?key=key", TV_SIZES["720p"]
        )

    yield open_stage
    visit.close()
    for server in servers:
        server.close()


def drawn(table, tv):
    shows_rev(tv, table.state)
    settle(tv)
    return tv


def ring(table, *gaps):
    """Each seat in turn, after its gap in seconds."""
    for seat, gap in zip(SEATS, gaps, strict=False):
        table.wait(gap)
        table.move(seat, True)
    table.wait(0.1)
    for seat in SEATS[: len(gaps)]:
        table.move(seat, False)
    table.wait(0.5)


def box_game(table):
    yield "ready"
    table.play("deal")
    yield "cooking"
    ring(table, 12, 0.001, *[0.04] * (len(table.game["scores"]) > 2))
    if table.phase == "cooking":
        table.play("last_call")
        yield "last-call"
        table.play("check")
    table.play("wrong")
    yield "checking"
    table.play("correct")
    yield "won"
    table.play("deal")
    ring(table, 2, *[0.0005] * (len(table.game["scores"]) - 1))
    while table.phase == "checking":
        table.play("wrong")
    yield "all-wrong"


def memory_game(table):
    table.play("deal")
    yield "memorise"
    table.play("cover")
    table.play("ring")
    yield "from-memory"
    while table.phase == "cooking":
        table.wait(1)
        table.play("ring")
    yield "who-rang"
    table.play("reorder")
    yield "setting-the-order"


def screen_game(table):
    first, second, *others = table.game["scores"]
    yield "tiles"
    table.play("deal")
    orders = table.game["orders"]
    table.wait(9)
    table.play("ring", first, pan=flipped(orders[first])[::-1])
    yield "orders"
    for player in others:
        table.play("ring", player)
    table.wait(1)
    table.play("ring", second, pan=flipped(orders[second]))
    yield "wrong-pan"
    table.play("wrong")
    table.request("undo")
    yield "covered-pan"
    table.play("judge")
    while table.game["turn"] != second:
        if table.game["turn"] == others[0]:
            yield "paper-pan"
        table.play("wrong")
    table.play("judge")
    yield "right-pan"
    for _ in range(4):
        table.play("adjust", second, by=1)
    yield "over"


def how_to_play(table):
    for page in range(1, 6):
        table.request("how-to", page=page)
        yield f"how-to-{page}"


GAMES = {
    how_to_play: {},
    box_game: {"ring_with": "seats"},
    memory_game: {"hunger_memory": True},
    screen_game: PHONES,
}


@pytest.mark.parametrize("game", sample(GAMES, screen_game))
@pytest.mark.parametrize(
    ("language", "names", "sizes"),
    [
        ("de", FIVE, []),
        *(
            pytest.param(language, FIVE[:n], TV_SIZES.values(), marks=pytest.mark.long)
            for language in ("en", "de")
            for n in (2, 3, 4, 5)
        ),
    ],
)
def test_every_screen_fits_and_is_accessible(stage, game, language, names, sizes):
    table, tv = stage(names, **GAMES[game])
    table.request("settings", language=language)
    for _ in game(table):
        check_page(drawn(table, tv), sizes)


def test_rings_show_their_gaps_and_a_photo_finish_its_spans(stage):
    table, tv = stage(["Ana", "Ben", "Cy"], ring_with="seats")
    table.play("deal")
    ring(table, 12, 0.002, 0.038)
    rings = drawn(table, tv).locator(".ring")
    expect(rings.locator(".who")).to_have_text(["Ana", "Ben", "Cy"])
    expect(rings.nth(2)).to_have_text("3rd Cy +0.04 s")
    expect(tv.locator(".ring.checking")).to_contain_text("Ana")
    table.play("wrong")  # A stamp must not shift one ring's axis against the other's.
    drawn(table, tv)
    ana, ben = (bar.bounding_box() for bar in rings.locator(".own").all())
    one, two, _ = table.game["rings"]
    pixels = ana["width"] / (one["latest_ms"] - one["earliest_ms"])
    later = (two["earliest_ms"] - one["earliest_ms"]) * pixels
    assert 0 < ben["x"] - ana["x"] == pytest.approx(later, abs=2)
    shared = rings.locator(".shared").first.bounding_box()
    assert (shared["x"], shared["width"]) == pytest.approx((ben["x"], ana["width"] - later), abs=2)


def test_the_check_points_at_the_first_difference_where_it_lies(stage):
    table, tv = stage(["Ana", "Ben"], **PHONES)
    table.play("deal")
    order = table.game["orders"]["Ben"]
    place = max(place for place, face in enumerate(order) if face)
    table.play("ring", "Ben", pan=flipped([*order[:place], None, *order[place + 1 :]]))
    table.play("check")
    ordered, served = drawn(table, tv).locator(".tasting .on-plate").all()
    expect(ordered.locator(".mark img")).to_have_attribute(
        "alt", f"{order[place]} at {2 * place + 1} o’clock"
    )
    expect(served.locator(".mark img")).to_have_count(0)
    plate, mark = served.bounding_box(), served.locator(".mark").bounding_box()
    assert mark["x"] + mark["width"] <= plate["x"] + plate["width"] / 2 + 1  # 7 to 11 o'clock.


def test_a_covered_order_is_not_on_the_page(stage):
    table, tv = stage(["Ana", "Ben"], hunger_memory=True, **PHONES)
    table.play("deal")
    faces = [face for face in table.game["orders"]["Ana"] if face]
    # The pictures of all the tiles are fetched beforehand, whatever the order.
    preload = drawn(table, tv).locator("[data-key=preload]").inner_html()
    assert all(face in tv.content().replace(preload, "") for face in faces)
    table.play("cover")
    expect(drawn(table, tv).locator(".cloche")).to_be_visible()
    assert not any(face in tv.content().replace(preload, "") for face in faces)


def test_the_rings_go_when_the_winner_of_the_order_leaves():
    table = start("omelette", "Ana", "Ben", "Cy")
    table.play("deal")
    for cook in ("Ana", "Ben", "Cy"):
        table.play("ring", cook)
    table.play("correct")
    assert "Who rang when" in Screens(table).tv()
    table.play("leave", "Ana")
    assert "Who rang when" not in Screens(table).tv()
