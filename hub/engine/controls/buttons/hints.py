"""What to tell someone whose press did nothing."""

from hub.engine.controls.buttons.binding import ButtonAct, answers
from hub.engine.controls.guard import MOVED_ON
from hub.engine.controls.overlay import Overlay
from hub.engine.play.referee import IN_THE_INTERVAL, Referee
from hub.games.moves import How
from hub.language import ButtonText, Text


def missed_race(referee: Referee, act: ButtonAct) -> str | None:
    """Explains a press that came just too late to be a ring or a Stop."""
    match, before = referee.match, referee.timeline.before(act.seen) if act.seen else None
    if match is None or before is None or before.undone:
        return None
    raced = (
        o for o in before.offers if o.late and any(answers(g, act, "press") for g in o.gestures)
    )
    return next((match.why_not(offer.move) for offer in raced), None)


def hint(referee: Referee, overlay: Overlay, act: ButtonAct, how: How) -> str | None:
    match, then = referee.match, act.seen
    if then and not then.same_moment(referee.timeline.now):
        meant = any(answers(g, act, how) for offer in then.offers for g in offer.gestures)
        return MOVED_ON if meant else None
    if match is None or how != "tap":
        return None
    if act.player and act.player not in match.state.players:
        if act.player in referee.table_state.playing:
            return referee.table_state.welcome(act.player)
        return referee.table_state.no_room or to(
            act,
            ButtonText(
                "seat",
                Text("Hold your seat to join in."),
                keys=Text("Hold your key to join in."),
                without=Text("Hold your button to join in."),
            ),
        )
    if match.state.phase == "over":
        return None
    if referee.paused and not act.showing:
        return IN_THE_INTERVAL
    if act.button != "seat":
        return None if act.showing else match.view.hints.get(act.button)
    if overlay.paused_at(act.time):
        return to(act, Text("The game is paused. Press again when it is back on the TV."))
    nudge = match.view.nudges.get(act.player or "")
    return to(act, nudge) if nudge else None


def to(act: ButtonAct, text: str) -> str:
    """Puts the player's name before the text, so that the table knows who is meant."""
    return Text("{player}: {text}", player=act.player, text=text) if act.player else text
