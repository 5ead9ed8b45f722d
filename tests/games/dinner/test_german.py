"""The game at a German table: its sentences, its screens and its cards."""

from functools import partial
from random import Random

import pytest
from click.testing import CliRunner

from hub import installed
from hub.commands import main
from hub.games.dinner import GAME
from hub.games.dinner.house_deck import HOUSE_CARDS, HOUSE_DECK
from hub.games.moves import Malformed, Move
from hub.language import reason
from hub.store.decks import Decks
from tests.games.dinner.party import SEVEN, Party, deal, random_moves
from tests.support.random_play import any_offer, never
from tests.support.sampling import sample, sizes
from tests.support.screens import Screens
from tests.support.table import Table, start

GERMAN = installed.catalogues().get("de", "dinner")
PHASES = {"drink", "draw", "acting", "curtain", "challenge", "verdict", "review", "over"}
LIKING = never("adjust", "leave") | {"next": 12, "row_done": 6, "dropped": 0.25}


def said(party):
    view = party.view
    yield from (view.prompt, view.detail, *view.nudges.values(), *view.hints.values())
    for offer in party.offers:
        yield from (offer.label, offer.done, offer.legend, offer.group)
    for highlight in GAME.highlights(party.state):
        yield from (highlight.title, highlight.text)
    for name in ("stop", "lock", "mistake", "move_james"):
        yield GAME.why_not(party.state, Move(name, party.turn))


@pytest.mark.parametrize("games", sizes(4, 24))
def test_nothing_that_the_rules_say_stays_english(games):
    english = set()
    for seed in range(games):
        rng = Random(seed)
        options = {"dealer": rng.choice(["box", "screen"]), "chip_limit": rng.choice([None, 2, 3])}
        party = Party(*SEVEN[: 2 + seed % 6], **options)
        for move in random_moves(party, rng):
            party.state = GAME.play(party.state, move)
            english |= {text for text in said(party) if text and GERMAN(text) == text}
    assert english == set()


def wander(table, rng):
    """A random game, with undos and with seats held at the verdict."""
    while table.phase != "over":
        yield
        roll = rng.random()
        if roll < 0.1 and table.state["last"]:
            table.request("undo")
        elif roll < 0.4 and table.phase == "verdict":
            table.hold(rng.choice(list(table.game["scores"])))
        else:
            table.request("move", **any_offer(table.state["offers"], rng, LIKING)["body"])
        table.wait(rng.choice([0.1, 0.1, 3.1]))
    yield


def look(table):
    """What decides which parts of the templates are drawn."""
    game = table.game
    parts = ("card", "penalty", "bottle_of", "unnamed", "asks_card")
    return game["phase"], *(bool(game[part]) for part in parts)


@pytest.mark.slow
@pytest.mark.parametrize("dealer", sample(["box", "screen"], "screen"))
def test_every_screen_of_every_phase_is_drawn_in_german(dealer):
    seen = set()
    for seed, (players, limit) in enumerate([(2, None), (3, 3), (4, None), (7, 2)]):
        table = start("dinner", *SEVEN[:players], dealer=dealer, chip_limit=limit)
        table.request("settings", language="de")
        screens = Screens(table)
        for _ in wander(table, Random(seed)):
            if (limit, look(table)) not in seen:
                seen.add((limit, look(table)))
                assert table.game["prompt"] in screens.tv()
                assert all(f'data-rev="{table.state["rev"]}"' in html for html in screens.all())
                assert table.phase == "over" or "Die verdeckte Reihe" in screens.tv()
    looks = {one for _, one in seen}
    assert {phase for phase, *_ in looks} == PHASES
    assert all(map(any, list(zip(*looks, strict=True))[2:])), "a part was never drawn"


def test_a_player_who_goes_by_an_animal_is_named_in_german():
    table = Table()
    table.request("game", game="dinner", players=[{}, {"name": "Ben"}])
    table.request("settings", language="de")
    table.play("next")
    assert (table.game["prompt"], table.game["turn"]) == ("Fuchs zieht eine Karte", "Fox")
    table.play("dropped", "Fox")
    assert table.game["units"] == {"Fox": "Schwips-Chip", "Ben": "Schwips-Chips"}


def test_a_built_in_card_changes_its_language_in_mid_game():
    table = start("dinner", "Ana", "Ben", dealer="screen")

    def steps(language):
        card = table.request("settings", language=language)["game"]["card"]
        return [step["text"] for step in card["steps"]]

    chorus = ["Is everybody here, James?", "Every last one, Miss Sophie!"]
    assert steps("de") == [
        "Klemmt euch den Sherry unter den linken Arm.",
        "Sind denn alle da, James?",
        "Alle da, Miss Sophie! Hipp, hipp, hurra!",
    ]
    assert table.game["bottles"][0]["wedge"] == "unter den linken Arm"
    assert steps("en") == ["Wedge the sherry under your left arm.", *chorus]


def test_the_built_in_deck_is_stored_as_plain_english_and_recognised_again():
    pile = deal(dealer="screen")
    assert {type(value) for card in pile for value in card.values()} == {int, str}
    cards = {card.id: card for card in Party(dealt=pile, dealer="screen").cards}
    assert GERMAN(cards["port.admiral"].text) == (
        "Erheb das Glas des Admirals auf Miss Sophie. Sag: „Mann über Port!“ "
        "Schlag die Hacken zusammen. Tute wie ein Nebelhorn."
    )
    lines = [line for card in cards.values() for line in card.lines.values()]
    assert [line for line in lines if GERMAN(line) == line] == []


def test_a_built_in_bottle_goes_where_the_list_of_bottles_says():
    for drink in HOUSE_CARDS[::6]:
        assert drink.steps[0].text.endswith(f" {drink.wedge}.")
        assert GERMAN(drink.steps[0].text).endswith(f" {GERMAN(drink.wedge)}.")


def test_a_custom_deck_keeps_its_words_inside_the_tables_sentences():
    file = HOUSE_DECK.replace("under your left arm", "unter den linken Arm").encode()
    options = {"dealer": "screen", "deck": "ours.toml"}
    cards = {card.id: card for card in Party(dealt=deal(file=file, **options), **options).cards}
    wedge = cards["sherry.drink"].steps[0].text
    assert GERMAN(wedge) == "Klemmt euch den Sherry unter den linken Arm."
    assert wedge == "Wedge the sherry here: unter den linken Arm."
    assert GERMAN(cards["sherry.toby"].text) == (
        "Erheb Sir Tobys Glas auf Miss Sophie. Sag: „Tally-ho, old girl!“ Twirl your moustache."
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("ours", "sherry.toby", "sherry.tobby", "ours.toml: In [sherry] gibt es kein"),
        ("ours", '"Giggle."', "“Hi”", "ours.toml, Zeile 54: Invalid value"),
        ("gone", "", "", "Im Ordner decks gibt es keinen Kartensatz 'gone'. Darin liegt: ours"),
    ],
    ids=["a card", "TOML", "no file"],
)
def test_a_decks_fault_is_told_in_german(tmp_path, name, old, new, fault):
    (tmp_path / "ours.toml").write_text(HOUSE_DECK.replace(old, new), encoding="utf-8")
    decks = Decks(tmp_path)
    decks.refresh()
    with pytest.raises(Malformed) as error:
        GAME.shuffle({"dealer": "screen", "deck": name}, Random(0), partial(decks.read, "dinner"))
    assert GERMAN(reason(error.value)).startswith(fault)


def tablebell(*words):
    return CliRunner().invoke(main, ["deck", *map(str, words)], catch_exceptions=False)


def test_a_new_german_deck_reads_as_the_built_in_one_does_at_a_german_table(tmp_path):
    file = tmp_path / "oma.toml"
    assert tablebell("new", file, "--language", "de").exit_code == 0
    *cards, _ = tablebell("check", file, "--language", "de").stdout.splitlines()
    assert cards == [f"[{card.id}] {GERMAN(card.text)}" for card in HOUSE_CARDS]


def test_a_new_deck_in_an_unknown_language_names_those_that_there_are(tmp_path):
    result = tablebell("new", tmp_path / "ours.toml", "--language", "tlh")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "The languages are: en, de" in result.stderr
