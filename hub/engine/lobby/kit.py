"""What the table has to play with, and the options that follow from it."""

from typing import Literal

from msgspec.structs import replace

from hub.engine.play.broken import blaming
from hub.engine.play.setup import Player, Setup
from hub.games.contract import Kit
from hub.games.moves import Malformed
from hub.games.options import DEALER, with_defaults
from hub.state import TableButtons


def kit_of(setup: Setup, buttons: TableButtons) -> Kit:
    seats = tuple(_kind(player, buttons) for player in setup.players if not player.out)
    box = setup.chosen.get(DEALER.name) == "box"
    return Kit(box=box, seats=seats, bell=buttons.bell is not None, options=setup.chosen)


def must_ask(setup: Setup, buttons: TableButtons) -> bool:
    """Whether to ask about the box first. A table with a real bell and no phone has one."""
    kit = kit_of(setup, buttons)
    in_doubt = "phone" in kit.seats or buttons.bell in ("key", None)
    told = setup.game in setup.asked or DEALER.name in setup.by_hand.get(setup.game, ())
    return DEALER in setup.rules.options and kit.box and not told and in_doubt


def with_box(setup: Setup, box: bool) -> Setup:
    if DEALER not in setup.rules.options:
        raise Malformed(f"The game {setup.game} has no box.")
    setup = setup.with_options({DEALER.name: "box" if box else "screen"})
    return replace(setup, asked=tuple(sorted({*setup.asked, setup.game})))


def inferred(setup: Setup, before: Setup, buttons: TableButtons) -> Setup:
    """Returns the setup with each option that nobody chose set to suit the table."""
    setup = setup if setup.game == before.game else _with_suggestions(setup)
    kit, has_box = kit_of(setup, buttons), DEALER in setup.rules.options
    if has_box and setup.game not in setup.asked and "key" not in kit.seats:
        return setup
    with blaming(setup.rules):
        suited = setup.rules.infer(kit)
    by_hand, before = setup.by_hand.get(setup.game, ()), before.with_game(setup.game)
    if has_box and _on_phones(kit) and not _on_phones(kit_of(before, buttons)):
        # What was chosen for the box or for buttons must not spoil a game on phones.
        old = [name for name in suited if before.chosen.get(name) == setup.chosen.get(name)]
        by_hand = tuple(name for name in by_hand if name not in old)
        setup = replace(setup, by_hand={**setup.by_hand, setup.game: by_hand})
    changes = {name: value for name, value in suited.items() if name not in by_hand}
    if not changes:
        return setup
    chosen = with_defaults(setup.rules.options, {**setup.chosen, **changes})
    return replace(setup, options={**setup.options, setup.game: dict(chosen)})


def _with_suggestions(setup: Setup) -> Setup:
    by_hand = setup.by_hand.get(setup.game, ())
    changes = {
        option.name: option.suggested
        for option in setup.rules.options
        if option.suggested is not None and option.name not in by_hand
    }
    chosen = {setup.game: {**setup.chosen, **changes}} if changes else {}
    return replace(setup, options={**setup.options, **chosen})


def _on_phones(kit: Kit) -> bool:
    return "phone" in kit.seats and not kit.box


def _kind(player: Player, buttons: TableButtons) -> Literal["button", "phone", "key"] | None:
    if player.seat is None:
        return None
    if any(seat.startswith("phone-") for seat in player.seats):
        return "phone"
    # A gamepad's buttons have the ids of the keys.
    return "key" if player.seat.startswith("key-") and buttons.seat != "gamepad" else "button"
