"""What the TV says in each phase, and what the seats do."""

from collections import Counter
from collections.abc import Iterator

from hub.games.contract import View
from hub.games.dish import claims
from hub.games.dish.fields import fields
from hub.games.dish.matching import Outcome, outcome
from hub.games.dish.menu import CRANK, MATT, MITT
from hub.games.dish.state import DishState, Handover
from hub.games.moves import Button
from hub.games.words import PICK_THE_NAME, win
from hub.language import ButtonText, Plural, Text, sentences

AGAIN = Text("The menu has “Show it again”.")
SECOND_TILE = {
    MATT: Text("Matt has lost his mitt. Where is it?"),
    MITT: Text("A mitt! Where is Matt?"),
    CRANK: Text("Never mind the crank. Turn over another tile."),
}


def view(state: DishState, covered: bool) -> View:
    shown = outcome(state) if state.phase == "showing" and not covered else None
    prompt, detail = _showing(state, shown) if shown else _words(state, covered)
    turn = state.turn if state.phase in ("playing", "showing") else None
    return View(
        prompt,
        detail,
        turn=turn,
        lights=dict.fromkeys((turn,) if turn else state.winners, "blink"),
        nudges=_nudges(state) if state.phase == "playing" else {},
        fields=fields(state, covered, shown),
        hints=_hints(state),
        interval_fields={"turned": ()} if state.on_screen else {},
    )


def _words(state: DishState, covered: bool) -> tuple[str, str]:
    if state.phase == "over":
        if state.cooperative:
            cheer = win(state.winners) if state.alone else Text("Everybody wins!")
            return cheer, Text("Every guest has been served.")
        tips = max(state.scores.values())
        return win(state.winners), Text(
            "Best server in the diner, with ${tips} in tips.", tips=tips
        )
    if state.phase == "shuffle":
        return _shuffle(state)
    if state.phase == "showing":
        return Text("Face down after the undo"), sentences(Text("The tiles still count."), AGAIN)
    if state.claim:
        return claims.question(state), ButtonText(
            "bell",
            Text("A grown-up looks, and holds the bell for yes."),
            keys=Text("A grown-up looks, and holds Space for yes."),
            without=Text("A grown-up looks, and answers below."),
        )
    if state.asking:
        return Text("Who found the mitt?"), ButtonText(
            "seat",
            Text("Hold your seat down, or pick the name."),
            keys=Text("Hold your key down, or pick the name."),
            without=PICK_THE_NAME,
        )
    if state.turned:
        return Text("{player}, one more!", player=state.turn), _second_tile(state, covered)
    prompt = (
        Text("{player}, go again!", player=state.turn)
        if state.run
        else Text("{player}'s turn", player=state.turn)
    )
    return prompt, _news(state) or _first_tile(state)


def _shuffle(state: DishState) -> tuple[str, str]:
    finished = [player for player in state.players if not state.checks_of(player)]
    prompt = (
        Text("{player} served every check!", player=finished[0])
        if finished and not state.cooperative
        else Text("Mix them up!")
    )
    if state.on_screen:
        return prompt, ButtonText(
            "bell",
            Text("Keep your tips. Ring the bell for new tiles and checks."),
            keys=Text("Keep your tips. Tap Space for new tiles and checks."),
            without=Text("Keep your tips. Here come new tiles and checks."),
        )
    each = state.checks_in_game // len(state.players)
    deal = ButtonText(
        "bell",
        Plural(
            "Mix all the tiles, deal {count} check each, and ring.",
            "Mix all the tiles, deal {count} checks each, and ring.",
            each,
        ),
        keys=Plural(
            "Mix all the tiles, deal {count} check each, and tap Space.",
            "Mix all the tiles, deal {count} checks each, and tap Space.",
            each,
        ),
        without=Plural(
            "Mix all the tiles, and deal {count} check each.",
            "Mix all the tiles, and deal {count} checks each.",
            each,
        ),
    )
    return prompt, sentences(Text("Give back the tips.") if state.cooperative else None, deal)


def _news(state: DishState) -> str | None:
    if state.news is None:
        return None
    if isinstance(state.news, Handover):
        return sentences(*_hand_over(state, state.news))
    feat, player = state.news
    if player is None:
        return (
            Text("Matt has his mitt!") if feat == "mitt" else Text("A community check is served!")
        )
    if feat == "mitt":
        return Text("{player} found Matt's mitt!", player=player)
    return Text("{player} served a check!", player=player)


def _hand_over(state: DishState, before: Handover) -> Iterator[str]:
    moved = zip(before.owners, (check.player for check in state.checks), strict=True)
    for (giver, taker), count in Counter(pair for pair in moved if pair[0] != pair[1]).items():
        if giver and taker:
            yield Plural(
                "{giver} gives {taker} a check.",
                "{giver} gives {taker} {count} checks.",
                count,
                giver=giver,
                taker=taker,
            )
        elif giver:
            yield Plural(
                "{player} puts a check in the middle.",
                "{player} puts {count} checks in the middle.",
                count,
                player=giver,
            )
        else:
            yield Plural(
                "{player} takes a check from the middle.",
                "{player} takes {count} checks from the middle.",
                count,
                player=taker,
            )
    for player, tips in state.scores.items():
        if extra := tips - before.tips.get(player, 0):
            yield Text("{player} gets ${tips} to catch up.", player=player, tips=extra)


def _first_tile(state: DishState) -> str:
    if state.on_screen:
        return Text("Turn over a tile.")
    if state.alone:
        return Text("Turn over two tiles, and fill your checks.")
    if state.cooperative:
        return Text("Can't use a tile? Pass it left: “Dish it up, please!”")
    return Text("Turn over two tiles. Both on your checks? Go again!")


def _second_tile(state: DishState, covered: bool) -> str:
    if covered:
        return sentences(Text("The first is face down after the undo."), AGAIN)
    return SECOND_TILE.get(state.faces[0], Text("Turn over another tile."))


def _showing(state: DishState, shown: Outcome) -> tuple[str, str]:
    player = state.turn
    if shown.result == "mitt":
        return Text("Matt has his mitt!"), (
            Text("{player} goes again.", player=player)
            if state.cooperative
            else Text("A tip for {player}!", player=player)
        )
    if shown.result == "passed":
        owners = dict.fromkeys(state.checks[check].player for _, check in shown.fills)
        takers = [owner or Text("a community check") for owner in owners]
        return Text("Dish it up, please!"), Text("For {takers}.", takers=takers)
    passes = "" if state.alone else Text("{player} is next.", player=state.left_of(player))
    if shown.result == "match":
        kept = Text("Both are on {player}'s checks.", player=player)
        return Text("A match!"), passes if state.cooperative else kept
    if shown.result == "crank":
        return Text("A cranky customer!"), sentences(Text("Remember where he sits."), passes)
    return Text("No match"), sentences(Text("Remember where they are."), passes)


def _hints(state: DishState) -> dict[Button, str]:
    if state.claim:
        return {
            "bell": ButtonText(
                "bell",
                Text("For yes, a grown-up holds the bell down."),
                keys=Text("For yes, a grown-up holds Space down."),
            )
        }
    if state.phase == "playing" and not state.on_screen and state.challenge_is_the_mitt:
        return {
            "challenge": ButtonText(
                "challenge",
                Text("Matt has his mitt? Hold challenge down."),
                keys=Text("Matt has his mitt? Hold Enter down."),
            )
        }
    return {}


def _nudges(state: DishState) -> dict[str, str]:
    if state.on_screen:
        waiting = dict.fromkeys(state.players, Text("It is {player}'s turn.", player=state.turn))
        # The player who is up needs no nudge, because their seat picks the highlighted tile.
        if state.little:
            return {player: text for player, text in waiting.items() if player != state.turn}
        return {
            **waiting,
            state.turn: ButtonText(
                "bell challenge",
                Text("Touch a tile, or pick one with challenge and the bell."),
                keys=Text("Click a tile, or pick one with Enter and Space."),
                without=Text("Touch a tile."),
            ),
        }
    if state.claim:
        return dict.fromkeys(state.players, Text("Wait for a grown-up."))
    if state.asking:
        return dict.fromkeys(
            state.players,
            ButtonText(
                "seat",
                Text("Found the mitt? Hold your seat down."),
                keys=Text("Found the mitt? Hold your key down."),
                without=Text("Found the mitt? Hold your animal down."),
            ),
        )
    return {
        player: ButtonText(
            "seat",
            Text("Filled a check? Hold your seat down."),
            keys=Text("Filled a check? Hold your key down."),
            without=Text("Filled a check? Hold your animal down."),
        )
        if state.checks_of(player)
        else Text("Your checks are done. Help the others!")
        for player in state.players
    }
