"""What can be done in each phase, and with which buttons.

No log line says what a tile showed or where it lay: remembering that is the game. A go that ends
after one tile has met a crank, so even the place alone would give a picture away.
"""

from dataclasses import replace
from functools import lru_cache

from hub.games.dish import box, claims
from hub.games.dish.matching import clear, outcome
from hub.games.dish.menu import columns
from hub.games.dish.state import DishState
from hub.games.moves import BELL_TAP, PICK, Move, Offer, guarded
from hub.language import Plural, Text, sentences

_TILES = Text("Tiles")
# Older journals hold this sentence. It is named here so that it keeps its translation.
Text("{player} turned over row {row}, tile {column}", player="", row=0, column=0)


def offers(state: DishState) -> tuple[Offer, ...]:
    if state.phase == "shuffle":
        return (_deal(state),)
    if state.phase == "showing":
        return (_clear(state),)
    if state.on_screen:
        flips = _flips(state.turn, len(state.tiles))
        if not state.little:
            return tuple(flips[place] for place in state.face_down)
        # The highlight goes on from the last tile, or the bottom row would always be far away.
        places = sorted(state.face_down, key=lambda place: place <= state.last_tile)
        return tuple(replace(flips[place], group=_TILES, pointed="pointing") for place in places)
    if state.claim:
        return tuple(claims.offers(state))
    if state.little:
        return tuple(claims.as_claim(state, offer) for offer in box.offers(state))
    return tuple(box.offers(state))


def why_not(state: DishState, move: Move) -> str | None:
    if state.phase == "over" or move.name not in ("flip", "served", "mitt", "redeal"):
        return None
    if move.name == "flip" and not state.on_screen:
        return Text("This game is played with the tiles from the box.")
    if move.name != "flip" and state.on_screen:
        return Text("In this game the screen matches the tiles and pays the tips.")
    if state.phase == "shuffle":
        return Text("This round is over. Start the next one first.")
    if state.little and not state.on_screen and (state.claim or move.name != "redeal"):
        return Text("With little ones, a tip is claimed first, and then a grown-up confirms it.")
    return _why_no_flip(state, move) if state.on_screen else _why_no_tip(state, move)


def _deal(state: DishState) -> Offer:
    if state.cooperative:
        label, done = Text("Start again"), Text("The game began again")
    else:
        label = Text("Start round {round}", round=state.round + 1)
        done = Text("Round {round} began", round=state.round + 1)
    return Offer(Move("next"), label, done, (BELL_TAP,), echo="echo", shuffles=True)


def _clear(state: DishState) -> Offer:
    # The tap is guarded, so that a double tap on the bell cannot hide a tile before anyone sees it.
    return Offer(
        Move("next"),
        Text("Play on"),
        _story_of_pair(state),
        guarded(BELL_TAP),
        after="showing",
        echo="echo",
    )


def _story_of_pair(state: DishState) -> str:
    """Describe the pair for the log, which names no picture and calls a crank only a miss."""
    after = clear(state)
    tips = (_tip(player, after.scores[player] - had) for player, had in state.scores.items())
    served = (
        Text("A community check was served.")
        for was, now in zip(state.checks, after.checks, strict=True)
        if now.player is None and now.served and not was.served
    )
    return sentences(_found(state), *tips, *served)


def _found(state: DishState) -> str:
    match outcome(state).result:
        case "mitt":
            return Text("{player} found Matt's mitt.", player=state.turn)
        case "match":
            return Text("{player} found a match.", player=state.turn)
        case "passed":
            return Text("{player} dished up for the others.", player=state.turn)
    return Text("{player} had no luck.", player=state.turn)


def _tip(player: str, tips: int) -> str | None:
    if not tips:
        return None
    return Plural("{player} earned a tip.", "{player} earned {count} tips.", tips, player=player)


@lru_cache(maxsize=16)
def _flips(player: str, tiles: int) -> tuple[Offer, ...]:
    width = columns(tiles)
    grid = ((place, place // width + 1, place % width + 1) for place in range(tiles))
    return tuple(
        Offer(
            Move("flip", player, {"tile": place}),
            Text("Row {row}, tile {column}", row=row, column=column),
            Text("{player} turned over a tile", player=player),
            (PICK,),
            group=Text("Row {row}", row=row),
            urgent=True,
            implied=True,
        )
        for place, row, column in grid
    )


def _why_no_flip(state: DishState, move: Move) -> str:
    if state.phase == "showing":
        return Text("Wait until everyone has seen the tiles.")
    if move.player not in (None, state.turn):
        return Text("It is {player}'s turn.", player=state.turn)
    place = move.args["tile"]
    if place not in range(len(state.tiles)):
        return Text("The tiles are numbered from 0 to {last}.", last=len(state.tiles) - 1)
    if state.tiles[place]:
        return Text("That tile has been turned over.")
    return Text("That tile has been taken.")


def _why_no_tip(state: DishState, move: Move) -> str | None:
    if move.name == "mitt" and state.mitts_left:
        return Text("Say who found the mitt.")
    if move.name == "mitt":
        return Text("Every Matt has his mitt already.")
    if move.name != "served":
        return None
    if move.player:
        return Text("{player} has no checks left.", player=move.player)
    return Text("There is no community check to serve. Say whose check it is.")
