"""Which buttons the table has, so that no screen names one that is missing."""

from collections.abc import Collection, Mapping

from hub.inputs.devices.inputs import WIRED_SEATS
from hub.inputs.seats.buttons import SHARED_KEYS
from hub.state import ButtonKind, TableButtons


def present(
    wired: Collection[str], online: Mapping[str, str | None], taken: Collection[str], in_lobby: bool
) -> TableButtons:
    """`online` maps seats to their firmware, and `taken` has the players' seats.

    In the lobby, the spare seats count too. Every laptop has a keyboard, so its keys count only
    once somebody uses them.
    """
    keyboard: ButtonKind | None = None
    if online.get("key-bell") == "gamepad":
        keyboard = "gamepad"
    elif online.keys() & SHARED_KEYS or any(id.startswith("key-") for id in taken):
        keyboard = "key"
    seats = [*taken, *online, *(id for id in wired if id in WIRED_SEATS)] if in_lobby else taken
    kinds = {
        keyboard if id.startswith("key-") else "button"
        for id in seats
        if not id.startswith("phone-")
    }
    first_of: tuple[ButtonKind, ...] = ("gamepad", "button", "key")
    return TableButtons(
        bell="button" if "bell" in wired else keyboard,
        challenge="button" if "challenge" in wired else keyboard,
        seat=next((kind for kind in first_of if kind in kinds), None),
    )
