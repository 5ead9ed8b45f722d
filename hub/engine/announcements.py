"""Makes the `start`, `score` and `win` events from new rows, so a restart repeats none."""

from collections.abc import Iterator, Mapping
from typing import Any

from hub.engine.display import Update
from hub.engine.play.entries import Play, Start
from hub.engine.play.match import MatchStep
from hub.state import AnnouncedPlayer, Announcement, Score, Started, Win


def announcements(update: Update) -> Iterator[Announcement]:
    """Call this only after the update has been saved in the journal."""
    match = update.table_state.match
    if match is None or not update.rows:
        return
    steps = [match.top]
    while steps[-1].before and steps[-1].rev >= update.rows[0].rev:
        steps.append(steps[-1].before.top)
    for row in (row for row in update.rows if row.game == update.table_state.number):
        step = next((step for step in steps if step.rev == row.rev), None)
        if isinstance(row.entry, Start):
            yield Started(**_about(update, steps[-1].state.scores))
        elif isinstance(row.entry, Play) and step:
            yield from _of_move(update, step)


def _of_move(update: Update, step: MatchStep) -> Iterator[Announcement]:
    assert step.before is not None
    before, after = step.before.state, step.state
    changes = {name: score - before.scores.get(name, score) for name, score in after.scores.items()}
    if changes := {name: by for name, by in changes.items() if by}:
        yield Score(**_about(update, after.scores), changes=changes)
    if after.phase == "over" and after.winners and before.phase != "over":
        yield Win(**_about(update, after.scores), winners=tuple(after.winners))


def _about(update: Update, scores: Mapping[str, int]) -> dict[str, Any]:
    game = update.table_state.under_way().game
    players = tuple(
        AnnouncedPlayer(name=one.name, label=one.label, colour=one.colour, score=scores[one.name])
        for one in update.state.players
        if one.name in scores
    )
    return {
        "game": game.id,
        "title": update.table_state.setup.title,
        "number": update.table_state.number,
        "players": players,
    }
