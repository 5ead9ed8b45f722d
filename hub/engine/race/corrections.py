"""The table outranks the hub: it can say who rang, and in what order."""

from collections.abc import Sequence
from typing import Any

from hub.engine.race import odds
from hub.engine.race.evidence import Hit, Place
from hub.engine.race.line import Line
from hub.games.moves import Malformed, Move, Refused
from hub.inputs.timing.span import Span
from hub.language import Text

NO_SLAM = Text("No slam is waiting for a name.")


def ask_who(line: Line, move: Move, span: Span | None) -> Line:
    return line.changed(asked=_waiting(line, 0).hit)


def claim(line: Line, move: Move, span: Span | None) -> Line:
    """Puts the name on the first slam that has none."""
    assert move.player is not None, "each offer names a player"
    if line.place_of(move.player):
        raise Refused(Text("{player} has already rung.", player=move.player))
    if line.unnamed is None:
        raise Refused(NO_SLAM)
    return line.changed(answers=(*line.evidence.answers, (line.unnamed.hit, move.player)))


def dismiss(line: Line, move: Move, span: Span | None) -> Line:
    return line.changed(edges=edges_without(line, line.unnamed or _waiting(line, 0)))


def edges_without(line: Line, slam: Place) -> tuple[Hit, ...]:
    """Returns the edges without this slam's edge and its double, unless another slam needs them."""
    others = [place.hit for place in line.places if place is not slam]

    def belongs(edge: Hit) -> bool:
        near = not slam.hit.player and 0 <= edge.time - slam.hit.time <= odds.DING_DING
        needed = any(hit == edge if edge.request else hit.overlaps(edge) for hit in others)
        return near and not needed

    return tuple(edge for edge in line.evidence.edges if not belongs(edge))


def name(line: Line, move: Move, span: Span | None) -> Line:
    """Gives this player the turn. Whoever had it goes back into the line."""
    place = line.place_of(move.player)
    if place is None:
        raise Refused(Text("{player} has not rung.", player=move.player))
    return put_first(line, place)


def swap(line: Line, move: Move, span: Span | None) -> Line:
    return put_first(line, _waiting(line, 1))


def put_first(line: Line, first: Place) -> Line:
    done = (place for place in line.places if place.player in line.race.done)
    ordered = (place for place in line.waiting if place.by_table and place is not first)
    return line.changed(head=(*done, first, *ordered))


def reorder(line: Line, move: Move, span: Span | None) -> Line:
    if move.args.get("order") is not None:
        return with_order(line, _read_order(line, move.args["order"]), move.at)
    return line.changed(picked=())


def pick(line: Line, move: Move, span: Span | None) -> Line:
    assert move.player is not None, "each offer names a player"
    evidence = line.evidence
    picked = (*(evidence.picked or ()), move.player)
    left = [player for player in evidence.players if player not in (*line.race.done, *picked)]
    pressed = {one.player for one in evidence.rings} | {one.player for one in evidence.seats}
    if not left or (len(left) == 1 and left[0] in pressed):
        return with_order(line, (*picked, *left), move.at)
    return line.changed(picked=picked)


def stop_picking(line: Line, move: Move, span: Span | None) -> Line:
    """Ends the picking, as nobody else rang. If nobody was picked, the order stays."""
    if line.evidence.picked:
        return with_order(line, line.evidence.picked, move.at)
    return line.changed(picked=None)


def with_order(line: Line, order: Sequence[str], at: int) -> Line:
    """Sets the order. Players keep their own named rings, and the others get the slams in turn."""
    evidence = line.evidence
    done = (one for one in line.race.done if one not in order and one in evidence.players)
    own = {hit.player: hit for hit in evidence.rings}
    slams = [place for place in line.places if place.hit not in evidence.rings and place.timed]
    hit, head = line.places[0].hit if line.places else Hit(at, at), []
    for player in (*done, *order):
        timed = player in own or bool(slams)
        if timed:
            hit = own[player] if player in own else slams.pop(0).hit
        else:
            hit = Hit(hit.earliest, hit.latest, player)
        head.append(Place(hit, player, by_table=True, timed=timed))
    last = max([at, *(one.time for one in (*evidence.rings, *evidence.edges))])
    return line.changed(head=tuple(head), picked=None, ordered=last, late=())


def _waiting(line: Line, index: int) -> Place:
    """A race from an older journal may have fewer rings than its stored moves expect."""
    if index >= len(line.waiting):
        raise Refused(Text("That is not possible now."))
    return line.waiting[index]


def _read_order(line: Line, given: Any) -> tuple[str, ...]:
    if not isinstance(given, list) or not given or not all(isinstance(n, str) for n in given):
        raise Malformed("An order is a list of the names of those who rang, the first one first.")
    for player in given:
        if player not in line.evidence.players:
            raise Refused(Text("{player} is not in this game.", player=player))
        if given.count(player) > 1:
            raise Malformed(f"{player} is in the order twice.")
    return tuple(given)
