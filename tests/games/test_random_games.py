"""Seeded games of each from the box, over every player count and option."""

from collections import Counter

import pytest

from hub.engine.controls.menu import menu_page
from hub.engine.controls.pickers import Item
from hub.engine.lobby import Lobby
from hub.games import GAMES
from hub.games.moves import listed
from tests.support.playing import PHASES, random_game, table_at

MOVES = {
    "omelette": "deal cover ring claim last_call check correct wrong swap "
    "reorder pick stop_picking dismiss",
    "dinner": "next row_done stop withdraw lock mistake no_mistake move_james dropped",
    "dish": "next served mitt redeal claim_check claim_mitt confirm decline",
    "buzzer": "open ring ask_who claim dismiss overrule correct wrong pass finish "
    "answer next reorder pick stop_picking",
}
ENDINGS = {
    "omelette": {"five cards", "empty deck", "shared"},
    "dinner": {"no chips left", "chip limit", "empty pile", "shared"},
    "dish": {"target", "all served", "shared"},
    "buzzer": {"target", "finished", "empty deck", "shared"},
}


def ending(game, match):
    state, fields = match.state, match.view.fields
    if game == "omelette":
        assert max(state.scores.values()) >= 5 or fields.deck == 0
        return "five cards" if max(state.scores.values()) >= 5 else "empty deck"
    if game == "dish":
        return "all served" if state.cooperative else "target"
    if game == "buzzer":
        reached = fields.target is not None and max(state.scores.values()) >= fields.target
        if not reached and match.top.play.name != "finish":
            assert len(state.past) == len(state.cards)
            return "empty deck"
        return "target" if reached else "finished"
    if fields.chips_left == 0:
        return "no chips left"
    assert state.at_limit or fields.pile == 0
    return "chip limit" if state.at_limit else "empty pile"


def verdict(card, pick):
    return "correct" if card.choices[pick.args["choice"]] == card.answer else "wrong"


def due(game, before, play):
    """What the move should do to the scores, worked out from the outside."""
    scores, fields = Counter(before.state.scores), before.view.fields
    match verdict(before.state.card, play) if play.name == "answer" else play.name:
        case "correct":
            scores[play.player] += 1 if game == "buzzer" else fields.worth
        case "wrong" if game == "buzzer":
            scores[play.player] -= before.state.penalty
        case "mistake" | "dropped" | "served" if play.player:
            scores[play.player] += 1
        case "no_mistake":
            scores.update(fields.callers)
        case "mitt" if not before.state.cooperative:
            scores[play.player] += 1
        case "confirm" if fields.claim.player:
            scores[fields.claim.player] += 1
        case "redeal" if before.state.cooperative:
            return dict.fromkeys(scores, 0)
        case "adjust":
            scores[play.player] += play.args["by"]
        case "leave":
            del scores[play.player]
    return dict(scores)


def survey(game, games):
    seen = {"phases": set(), "endings": set(), "setups": set(), "offered": {}, "played": set()}
    for seed in range(games // 5 if game == "buzzer" else games):
        before = None
        for referee in random_game(game, seed):
            match = referee.match
            assert referee.rev < 5000, f"game {seed} does not end"
            # The chip for a bottle waits while the table says which card it was.
            if before and not (
                match.top.play.name == "dropped" and match.state.phase == "challenge"
            ):
                assert match.state.scores == due(game, before, match.top.play), seed
                seen["played"].add(match.top.play.name)
            if game == "dinner":
                assert match.view.fields.chips_left == max(0, 15 - sum(match.state.scores.values()))
            labels = {offer.label for offer in listed(match.offers) if offer.label and offer.done}
            assert len(labels) == len(listed(match.offers)), seed
            in_menu = [offer for offer in listed(match.offers) if offer.lasts is None]
            for offer in in_menu:
                kind = (match.state.phase, offer.move.name, bool(offer.move.player))
                seen["offered"].setdefault(kind, (referee.table_state, offer))
            seen["phases"].add(match.state.phase)
            if seed % 20 == 0:
                items = menu_page(Lobby(referee), Item("How to play"), None).items
                items = [one for fold in items if fold.opens for one in fold.opens().items]
                assert len(in_menu) == sum(len(item.offers) for item in items)
            before = match
        seen["endings"] |= {ending(game, match)} | (
            {"shared"} if match.state.winners[1:] else set()
        )
        seen["setups"] |= {len(referee.setup.players), *referee.setup.chosen.items()}
        assert match.state.winners or max(match.state.scores.values()) <= 0
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("game", PHASES)
def test_the_scores_add_up_and_two_buttons_can_play_what_is_offered(game):
    seen = survey(game, 10)
    assert "over" in seen["phases"]
    check_two_buttons_can_play(seen["offered"].values())


@pytest.mark.long
@pytest.mark.parametrize("game", PHASES)
def test_so_it_is_in_every_phase_with_every_move_option_and_ending(game):
    seen, rules = survey(game, 1000), GAMES[game]
    assert seen["phases"] == set(PHASES[game])
    assert seen["played"] - {"lapse"} == {*MOVES[game].split(), "adjust", "leave"}
    assert seen["endings"] == ENDINGS[game]
    choices = {(o.name, value) for o in rules.options for value, _ in o.choices}
    assert seen["setups"] == {*rules.players, *choices} - {("dealer", "screen"), ("scoring", False)}
    check_two_buttons_can_play(seen["offered"].values())


def check_two_buttons_can_play(offered):
    for table_state, offer in offered:
        if offer.after == 0:
            continue  # It has played before any menu could open.
        table = table_at(table_state)
        table.menu(*filter(None, (offer.group, offer.label)))
        played = next(row.entry for row in reversed(table.rows) if not row.entry.timed)
        assert (played.name, played.player, played.args) == (
            offer.move.name,
            offer.move.player,
            offer.move.args,
        )
