"""Tonight's standings count every game of the evening."""

from hub.store.history import History
from tests.support.journals import Past


def win_at_once(past, winner, at):
    past.start("buzzer", "Early", "Late", target=1)
    past.move("adjust", winner, by=1)
    past.save(at)


def test_all_of_110_games_in_one_evening_count(tmp_path):
    with Past(tmp_path) as past:
        for winner in ["Early"] * 56 + ["Late"] * 54:
            win_at_once(past, winner, "2026-03-06 20:00")
    night = History(tmp_path).page().night
    assert len(night.games) == 110
    assert [(one.name, one.wins) for one in night.standings] == [("Early", 56), ("Late", 54)]
