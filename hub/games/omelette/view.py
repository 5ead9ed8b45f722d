"""All that the table is shown: the prompt, the fields, and what the seats do."""

from functools import cache

from hub.games.contract import Light, View
from hub.games.omelette.fields import fields
from hub.games.omelette.prompts import prompt_and_detail
from hub.games.omelette.state import OmeletteState
from hub.language import ButtonText, Text


def view(state: OmeletteState, covered: bool) -> View:
    prompt, detail = prompt_and_detail(state, covered)
    return View(
        prompt,
        detail,
        turn=state.up.player if state.up else None,
        lights=_lights(state),
        nudges=_nudges(state),
        fields=fields(state, covered),
        interval_fields={"orders": None} if state.orders else {},
    )


def _lights(state: OmeletteState) -> dict[str, Light]:
    if state.phase not in ("cooking", "checking"):
        return dict.fromkeys(state.winners, "blink")
    if state.picking:
        return dict.fromkeys(state.unpicked, "blink")
    lights: dict[str, Light] = {ring.player: "on" for ring in state.round.waiting if ring.player}
    if state.up:
        for player in (state.up.player,) if state.up.player else state.missing:
            lights[player] = "blink"
    return lights


def _nudges(state: OmeletteState) -> dict[str, str]:
    if state.phase not in ("cooking", "checking"):
        return {}
    round = state.round
    nudges = {r.player: _you_rang(round.place(r)) for r in round.rings if r.player}
    if state.up and state.up.player and not state.up.move.carried:
        nudges[state.up.player] = ButtonText(
            "seat",
            Text("Hold your seat if your omelette is right."),
            keys=Text("Hold your key if your omelette is right."),
            without=Text("Hold your animal down if your omelette is right."),
        )
    return nudges


@cache
def _you_rang(place: int) -> str:
    return Text("You rang {place:ordinal}.", place=place)
