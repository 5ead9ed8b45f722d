"""All that the table is shown: the prompt, the fields, and what the seats do."""

from hub.games.contract import Light, View
from hub.games.omelette.fields import fields
from hub.games.omelette.prompts import no_last_call, prompt_and_detail
from hub.games.omelette.state import OmeletteState
from hub.language import ButtonText, Text


def view(state: OmeletteState, covered: bool) -> View:
    prompt, detail = prompt_and_detail(state, covered)
    waits_for = state.round.catching_up if state.phase == "cooking" else None
    return View(
        prompt,
        detail,
        turn=state.turn,
        lights=_lights(state),
        nudges=_nudges(state),
        fields=fields(state, covered),
        hints={"challenge": no_last_call(waits_for)} if waits_for else {},
        interval_fields={"orders": None} if state.orders else {},
    )


def _lights(state: OmeletteState) -> dict[str, Light]:
    if state.phase not in ("cooking", "checking"):
        return dict.fromkeys(state.winners, "blink")
    waiting = state.round.ranking.waiting
    lights: dict[str, Light] = {ring.player: "on" for ring in waiting if ring.player}
    return lights | {state.turn: "blink"} if state.turn else lights


def _nudges(state: OmeletteState) -> dict[str, str]:
    if state.phase not in ("cooking", "checking"):
        return {}
    nudges: dict[str, str] = {
        ring.player: Text("You rang {place:ordinal}.", place=place)
        for place, ring in enumerate(state.round.ranking.rings, 1)
        if ring.player
    }
    if state.turn and not state.plate_of(state.turn):
        nudges[state.turn] = ButtonText(
            "seat",
            Text("Hold your seat if your omelette is right."),
            keys=Text("Hold your key if your omelette is right."),
            without=Text("Hold your animal down if your omelette is right."),
        )
    return nudges
