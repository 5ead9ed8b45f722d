"""Judges each seat's link and sync, whether a hub measured them or the doctor did."""

from collections.abc import Collection, Iterator, Sequence

from hub.inputs.seats.buttons import Health
from hub.inputs.timing.span import MS
from hub.language import Text, sentences
from hub.setup.findings import Finding

LOOSEST = 20 * MS
"""With a larger error, presses that players can tell apart by ear are called a photo finish."""
LINKS = {
    "mqtt": Text("On Wi-Fi"),
    "serial": Text("On USB"),
    "gpio": Text("On a pin"),
    "web": Text("On a browser"),
    "sim": Text("Simulated"),
}
UNSTICK = Text(
    "If nobody is pressing it, free the plunger, or move its wire from the switch's NC tab to NO. "
    "A switch with no NO tab goes under normally_closed in the config file."
)
TIGHTEN = Text(
    "On Wi-Fi, bring it nearer the router, take streaming off that network, or use USB. On USB, "
    "try another cable or socket."
)
REFLASH = Text(
    "Press the board's reset button. If that does not help, set it up again: on the settings "
    "page, or with `tablebell seat flash`."
)


def with_missing(seats: Sequence[Health], on_wifi: Collection[str]) -> list[Health]:
    """Adds the Wi-Fi seats that have a password, and have not been heard."""
    heard = {seat.id: seat for seat in seats if seat.link or seat.id not in on_wifi}
    return list(({id: Health(id, "mqtt") for id in on_wifi} | heard).values())


def all_well(seats: Sequence[Health]) -> bool:
    return all(finding.verdict == "ok" for finding in check_seats(seats))


def check_seats(seats: Sequence[Health]) -> Iterator[Finding]:
    for seat in sorted(seats, key=lambda seat: seat.id):
        fault = _fault(seat)
        text = fault or Text(
            "{on}, timed to ±{error:.1f} ms.", on=_on(seat), error=(seat.error or 0) / MS
        )
        yield Finding("fault" if fault else "ok", f"seat {seat.id}", text)


def _fault(seat: Health) -> str | None:
    if not seat.online:
        return sentences(Text("It does not answer."), _revive(seat))
    if seat.stuck:
        return sentences(Text("Its button is stuck down."), UNSTICK)
    if seat.error is None:
        return sentences(Text("{on}, but its clock makes no sense.", on=_on(seat)), REFLASH)
    if seat.error > LOOSEST and seat.link != "web":
        slow = Text(
            "{on}, but timed only to ±{error:.0f} ms, as its link is slow.",
            on=_on(seat),
            error=seat.error / MS,
        )
        return sentences(slow, TIGHTEN)
    return None


def _on(seat: Health) -> str:
    return LINKS.get(seat.link or "", str(seat.link))


def _revive(seat: Health) -> str:
    match seat.link:
        case "mqtt":
            return Text(
                "Switch it on, and count its flashes: 1 is no hub, 2 no broker at the address "
                "that it was flashed with, 3 no Wi-Fi, 4 a refused login. If it is gone for good, "
                "run `tablebell seat remove {id}`.",
                id=seat.id,
            )
        case "serial":
            return sentences(Text("Check its cable."), REFLASH)
        case "web":
            return Text("Open its page again, or give its player another seat.")
    return Text("Switch it on, or give its player another seat.")
