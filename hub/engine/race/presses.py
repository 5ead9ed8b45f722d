"""What a ring, a slam or a seat's press adds to a race. Each may arrive late, and is checked."""

from collections.abc import Iterable

from hub.engine.race import corrections, odds
from hub.engine.race.evidence import Decision, Evidence, Hit, SeatPress
from hub.engine.race.line import Line
from hub.games.moves import Move, NotYet, Refused
from hub.inputs.timing.span import SECOND, Span
from hub.language import ButtonText, Text

LOCKOUT = 1 * SECOND
"""A false start locks a player out for this long after the race opens."""
MOST_EDGES = 12

TOO_LATE = Text("That press came too late to count.")


class OtherHand(NotYet):
    """A seat's press whose slam may still be coming down. It is tried again after `wait`."""

    def __init__(self, player: str, wait: int) -> None:
        super().__init__(no_ring(player))
        self.wait = wait


def no_ring(player: str) -> str:
    return ButtonText(
        "bell",
        Text("{player}, that was no ring. Hit your seat and the bell at once.", player=player),
        keys=Text("{player}, that was no ring. Hit your key and Space at once.", player=player),
    )


def has_rung(player: str) -> str:
    return Text("{player} has already rung.", player=player)


def rang_already(player: str, place: int) -> str:
    return Text("{player} rang {place:ordinal} already.", player=player, place=place)


def locked_out(player: str) -> str:
    return Text("{player} pressed too early, and is locked out for a second.", player=player)


def ring(line: Line, move: Move, span: Span | None) -> Line:
    """Adds a ring. One with no span came from the API, and one with no player is a slam."""
    evidence, player = line.evidence, move.player
    _check_racing(evidence, player)
    hit = _hit(evidence, move, span)
    if player and evidence.began <= hit.time and not _open_by(evidence, hit.time):
        if player in evidence.early:
            raise Refused(locked_out(player))
        return line.changed(early=(*evidence.early, player))
    _check_in_time(evidence, hit.time)
    if player is None:
        return _with_edge(line, hit)
    if span and player in evidence.early and hit.time < (evidence.opened or 0) + LOCKOUT:
        raise Refused(locked_out(player))
    # If only others have rung so far, the ding need not wait for the line to be computed.
    unheard = not (evidence.edges or evidence.head or player in (r.player for r in evidence.rings))
    own = None if unheard else line.place_of(player)
    if own and (own.hit not in evidence.rings or own.hit.rank <= hit.rank):
        raise Refused(has_rung(player))
    others = (other for other in evidence.rings if other.player != player)
    return _noting_lateness(line, line.changed(rings=(*others, hit)), player)


def press_seat(line: Line, move: Move, span: Span | None) -> Line:
    """Adds a seat's press, which goes with a slam or answers the question who rang."""
    assert move.player is not None, "each offer names a player"
    assert span is not None, "only a seat can make this move"
    evidence, player, time = line.evidence, move.player, span.middle
    _check_racing(evidence, player)
    near = any(abs(edge.time - time) <= odds.NEAR for edge in evidence.edges)
    closed = evidence.closed is not None and time > evidence.closed
    if (closed and not near) or (line.asking and line.race.stage == "open"):
        return corrections.claim(line, move, span)
    _check_in_time(evidence, min(time, evidence.closed or time))
    if player in evidence.early and time < (evidence.opened or 0) + LOCKOUT:
        raise Refused(locked_out(player))
    after = line.changed(seats=_with_press(evidence, player, time))
    if own := line.place_of(player):
        reason = rang_already(player, line.places.index(own) + 1)
        if after.evidence == evidence:
            raise Refused(reason)
        first = any(one.player == player and one.time < time for one in evidence.seats)
        # An answer to the TV is kept even so, because the player may go on to insist on it.
        if first and not evidence.question and _order(after) == _order(line):
            raise NotYet(reason)
    # Once somebody has the turn in a final race, the bell is the game's, and a seat is enough.
    alone = line.race.final and line.turn is not None
    wait = odds.TOGETHER + (0 if alone or after.place_of(player) else odds.HELD)
    if move.at < time + wait and not _found_its_slam(after, player, time):
        raise OtherHand(player, wait)
    if not after.place_of(player):
        if alone:
            return ring(line, move, span)
        if after.ranking == line.ranking:
            raise NotYet(no_ring(player))
    return _noting_lateness(line, after, player)


def unlock(line: Line, move: Move, span: Span | None) -> Line:
    return line.changed(unlocked=True)


def without(line: Line, player: str) -> Line:
    """Removes a player who leaves, together with their slam and its double."""
    evidence, own = line.evidence, line.place_of(player)
    return line.changed(
        players=tuple(one for one in evidence.players if one != player),
        rings=tuple(hit for hit in evidence.rings if hit.player != player),
        edges=corrections.edges_without(line, own) if own else evidence.edges,
        seats=tuple(press for press in evidence.seats if press.player != player),
        early=tuple(one for one in evidence.early if one != player),
        answers=tuple(answer for answer in evidence.answers if answer[1] != player),
        head=tuple(place for place in evidence.head if place.player != player),
        picked=None,
    )


def place_taken(decision: Decision, move: Move, span: Span | None) -> int | None:
    """The place that the ding announces for a press."""
    if span is None or move.player:
        return decision.ranking.place(move.player) if span else None
    own = span.shifted(-(decision.evidence.opened or 0))
    places = enumerate(decision.ranking.rings, 1)
    return next((place for place, one in places if Span(one.earliest, one.latest) == own), None)


def why_no_ring(decision: Decision, move: Move) -> str | None:
    """What to tell a player whose seat's press was kept, but gave them no new ring."""
    if move.name != "press_seat" or not move.player:
        return None
    place, asked = decision.ranking.place(move.player), decision.evidence.question
    if place is None:
        return no_ring(move.player)
    later = [one for one in decision.evidence.seats if one.player == move.player][1:]
    still_asked = asked and later and later[-1].question == asked
    return rang_already(move.player, place) if still_asked else None


def _hit(evidence: Evidence, move: Move, span: Span | None) -> Hit:
    args = dict(move.args) if move.args and move.player else None
    if span:
        return Hit(span.earliest, span.latest, move.player, args=args)
    requests = (hit.request for hit in (*evidence.rings, *evidence.edges))
    time = move.at if evidence.ordered is None else max(move.at, evidence.ordered + 1)
    return Hit(time, time, move.player, max(requests, default=0) + 1, args)


def _open_by(evidence: Evidence, time: int) -> bool:
    return evidence.opened is not None and evidence.opened <= time


def _check_racing(evidence: Evidence, player: str | None) -> None:
    """A press can arrive after its player has left."""
    if player and player not in evidence.players:
        raise Refused(TOO_LATE)


def _check_in_time(evidence: Evidence, time: int) -> None:
    if not _open_by(evidence, time) or (evidence.closed is not None and time > evidence.closed):
        raise Refused(TOO_LATE)
    if evidence.ordered is not None and time <= evidence.ordered:
        raise Refused(Text("The table has set the order already."))


def _with_edge(line: Line, hit: Hit) -> Line:
    """Adds an edge. If the bell is mashed, those farthest from any seat's press are dropped."""
    evidence = line.evidence

    def from_any_press(edge: Hit) -> int:
        return min((abs(press.time - edge.time) for press in evidence.seats), default=0)

    edges = sorted({*evidence.edges, hit}, key=lambda edge: edge.rank)
    if len(edges) > MOST_EDGES:
        answered = dict(evidence.answers)
        spare = edges[len(evidence.players) : -2]
        edges.remove(max(spare, key=lambda edge: (edge not in answered, from_any_press(edge))))
    return line.changed(edges=tuple(edges))


def _with_press(evidence: Evidence, player: str, time: int) -> tuple[SeatPress, ...]:
    """Keeps a player's first press and their last, and the one before if both answered the TV.

    A press that only doubles an earlier one is left out.
    """
    asked = evidence.question
    new = SeatPress(player, time, asked if asked and asked.since <= time else None)
    own = _in_order(press for press in (*evidence.seats, new) if press.player == player)
    first, last = own[0], own[-1]
    answers = [one for one in own[1:-1] if one.question and one.question == last.question]
    kept = [first]
    for press in (*answers[:1], last):
        if press.time - kept[-1].time > odds.DING_DING:
            kept.append(press)
    return _in_order((*(press for press in evidence.seats if press.player != player), *kept))


def _in_order(presses: Iterable[SeatPress]) -> tuple[SeatPress, ...]:
    return tuple(sorted(presses, key=lambda press: (press.time, press.player)))


def _order(line: Line) -> list[tuple[Hit, str | None]]:
    return [(place.hit, place.player) for place in line.places]


def _found_its_slam(line: Line, player: str, time: int) -> bool:
    """Whether this press has its slam. If not, the other hand may still be on its way."""
    place = line.place_of(player)
    if place is None or place.hit.player:
        return False
    slam = place.hit.time
    if abs(slam - time) <= odds.TOGETHER:
        return True
    may_be_double = any(0 < slam - edge.time <= odds.DING_DING for edge in line.evidence.edges)
    unusual = time - slam > odds.NEAR or line.habits.of(player).hands > 0
    return not (may_be_double or place.photo_finish or unusual)


def _noting_lateness(before: Line, after: Line, player: str) -> Line:
    if not (before.race.final and before.evidence.head):
        return after
    own, up = after.place_of(player), after.place_of(before.turn)
    if own and up and own.hit.rank < up.hit.rank and not before.place_of(player):
        return after.changed(late=(*after.evidence.late, player))
    return after
