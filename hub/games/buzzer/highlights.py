"""What to remember a game by. Only the rings that won a point count."""

from collections.abc import Iterator
from itertools import groupby

from hub.games.buzzer.state import BuzzerState
from hub.games.contract import Best, Highlight
from hub.games.race import margin
from hub.language import Plural, Text

A_RUN = 3


def highlights(state: BuzzerState) -> Iterator[Highlight]:
    won = (question for question in state.past if question.winner in state.scores)
    if finishes := [(ahead, one.winner) for one in won if (ahead := margin(one.ranking))]:
        (_, ahead_by), who = min(finishes, key=lambda finish: finish[0][0])
        yield Highlight(Text("Closest finish"), (str(who),), ahead_by)
    yield from (Highlight(run.title, run.players, run.text) for run in records(state))


def records(state: BuzzerState) -> list[Best]:
    runs = [(len(list(run)), who) for who, run in groupby(one.winner for one in state.past)]
    long = [(length, who) for length, who in runs if who in state.scores and length >= A_RUN]
    if not long:
        return []
    length, who = max(long, key=lambda run: run[0])
    text = Plural("{count} answer in a row", "{count} answers in a row", length)
    return [Best("run", Text("Longest run"), (str(who),), text, length)]
