from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from hub.store.history import History
from hub.store.history.tonight import latest_night
from tests.support.journals import Past

FRIDAY, SATURDAY, LAST_WEEK = "2026-03-06", "2026-03-07", "2026-02-27"


@pytest.mark.parametrize(
    ("ends", "tonight"),
    [
        pytest.param([f"{FRIDAY} 23:30", f"{SATURDAY} 00:20"], [2, 1], id="midnight"),
        pytest.param(
            [f"{FRIDAY} 14:00", f"{FRIDAY} 19:00", f"{FRIDAY} 23:59"], [3, 2, 1], id="long"
        ),
        pytest.param([f"{FRIDAY} 12:00", f"{FRIDAY} 18:01"], [2], id="a break"),
        pytest.param([LAST_WEEK, f"{FRIDAY} 20:00", "1970-01-01"], [3, 2], id="set back"),
        pytest.param(
            [LAST_WEEK, f"{FRIDAY} 20:00", "1970-01-01", f"{FRIDAY} 21:00"],
            [4, 3, 2],
            id="set back, then right",
        ),
        pytest.param(
            [LAST_WEEK, f"{FRIDAY} 20:00", "2036-01-01", f"{FRIDAY} 21:00"],
            [4, 3, 2],
            id="set ahead, then right",
        ),
        pytest.param(["2036-01-01", LAST_WEEK, FRIDAY], [3], id="wrong long ago"),
    ],
)
def test_which_games_are_tonights(tmp_path, ends, tonight):
    with Past(tmp_path) as past:
        for end in ends:
            past.win("Ana", "Ben", at=end)
    assert [game.number for game in History(tmp_path).page().night.games] == tonight


def test_a_game_during_which_the_clock_was_set_right_is_tonights(tmp_path):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben", at=f"{LAST_WEEK} 22:00")
        past.start("dish", "Ana", "Ben")
        past.save(f"{LAST_WEEK} 22:05")
        past.finish()
        past.save(f"{FRIDAY} 20:00")
        past.lobby.end()
        past.save(f"{SATURDAY} 20:00")
    night = History(tmp_path).page().night
    assert ([game.number for game in night.games], night.ended.day) == ([2], 6)


@pytest.mark.parametrize(
    ("now", "over"), [("1970-01-01", False), (FRIDAY, False), (SATURDAY, True)]
)
def test_the_present_time_changes_only_the_heading(tmp_path, now, over):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben", at=FRIDAY)
    games = History(tmp_path).page().games
    night = latest_night(games, datetime.fromisoformat(now).replace(tzinfo=UTC))
    assert (night.games, night.over) == (games, over)


def test_standings_count_wins_by_name_and_share_places(tmp_path):
    with Past(tmp_path) as past:
        past.win("Zoe\u0308", "Ben", "Cy")
        past.win("Ben", "Zoë", "Cy")
        past.win("Di", "Cy")
        past.win("Zoë", "Cy")
    standings = History(tmp_path).page().night.standings
    assert [(one.place, one.name, one.wins, one.played) for one in standings] == [
        (1, "Zoë", 2, 3),
        (2, "Di", 1, 1),
        (2, "Ben", 1, 2),
        (4, "Cy", 0, 4),
    ]


def test_names_that_look_alike_are_one_person_unless_they_once_sat_together(tmp_path):
    with Past(tmp_path) as past:
        past.win("Mum", "Sam", at=f"{FRIDAY} 20:00")
        past.win("mum", "sam\u200b", at=f"{FRIDAY} 21:00")
    page = History(tmp_path).page()
    assert [(one.wins, one.played) for one in page.night.standings] == [(2, 2), (0, 2)]
    game, (mum, sam) = page.games[0], page.games[0].players
    stored = replace(game, players=(replace(mum, name="sam"), replace(sam, name="Sam")))
    assert [one.name for one in latest_night([stored], game.ended).standings] == ["sam", "Sam"]


def test_someone_who_was_saved_leaving_as_ana_and_returning_in_small_letters_is_one(tmp_path):
    with Past(tmp_path) as past:
        past.win("Ana", "Ben", at=f"{FRIDAY} 20:00")
    (first,) = History(tmp_path).page().games
    ana, ben = first.players
    left, back = replace(ana, score=None, won=False), replace(ana, name="ana")
    night = latest_night([replace(first, players=(left, back, ben)), first], first.ended)
    assert [(one.wins, one.played) for one in night.standings] == [(2, 2), (0, 2)]
