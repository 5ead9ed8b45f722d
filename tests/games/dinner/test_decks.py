"""The pile, the built-in cards, and deck files as people save them."""

import json
import re

import pytest
from click.testing import CliRunner

from hub.commands import main
from hub.games.dinner.house_deck import HOUSE_CARDS, HOUSE_DECK
from hub.games.moves import Malformed
from tests.games.dinner.party import Party, deal
from tests.support.decks import read
from tests.support.programs import ROOT

CARDS = {card.id: card for card in HOUSE_CARDS}
TOAST = 'say = "Tally-ho, old girl!"'


def edited(old, new):
    assert old in HOUSE_DECK
    return HOUSE_DECK.replace(old, new, 1).encode()


@pytest.mark.parametrize("seed", range(5))
def test_each_course_is_its_drink_on_top_of_four_guests_and_a_dish(seed):
    pile = deal(seed, dealer="screen")
    assert [card["course"] for card in pile] == [1] * 6 + [2] * 6 + [3] * 6 + [4] * 6
    for top in range(0, 24, 6):
        drink, *rest = (card["role"] for card in pile[top : top + 6])
        assert drink == "drink"
        assert sorted(rest) == ["admiral", "dish", "pommeroy", "toby", "winterbottom"]
    assert pile != deal(seed + 1, dealer="screen")


def test_what_was_dealt_is_plain_json_and_needs_the_file_no_more():
    file = edited(TOAST, 'say = "To <b>Gran</b>!"')
    stored = json.dumps(deal(file=file, dealer="screen", deck="ours.toml"))
    party = Party(dealt=json.loads(stored), dealer="screen", deck="gone.toml")
    texts = [party.until("draw", row=row)["card"]["text"] for row in range(1, 6)]
    assert sum("“To <b>Gran</b>!”" in text for text in texts) == 1


def test_a_deck_that_was_written_for_the_release_still_reads():
    file = ROOT / "tests/fixtures/format-1/decks/ours.toml"
    cards = {card.id: card for card in read(file.read_bytes(), file.name)}
    assert len(cards) == 24
    toby, pommeroy, port = (
        cards[id] for id in ("sherry.toby", "white-wine.pommeroy", "port.drink")
    )
    assert (toby.say, toby.do) == ("À votre santé, Sophie!", "Twirl your moustache.")
    assert (pommeroy.say, pommeroy.do) == ("Just a drop for me.", "")
    assert (port.wedge, port.question) == ("under your chin", "Can you still stand, James?")
    assert port.answer == "On both my heads, Miss Sophie!"


def test_the_box_needs_no_deck():
    assert deal(dealer="box", deck="gone.toml") is None


def test_the_cards_say_what_the_rules_ask():
    def having(words):
        return {id for id, card in CARDS.items() if words in card.text}

    assert having("heels") == {id for id in CARDS if id.endswith(".admiral")}
    assert having("vase") == {"port.winterbottom"}
    assert having("Clear") == having("Serve") == {id for id in CARDS if id.endswith(".dish")}
    assert len({card.say or card.question for card in CARDS.values()}) == 24
    assert CARDS["port.admiral"].text == (
        "Raise Admiral von Schneider's glass to Miss Sophie. Say: “Abandon ship!” "
        "Click your heels. Honk like a foghorn."
    )


@pytest.mark.parametrize(
    "file",
    [
        HOUSE_DECK.encode("utf-8-sig"),
        HOUSE_DECK.encode("utf-16"),
        HOUSE_DECK.replace("\n", "\r\n").encode(),
        HOUSE_DECK.replace("\n", "\r").encode(),
        HOUSE_DECK.replace("\n", " \t\n  ").encode(),
        edited(TOAST, 'say = """\nTally-ho,\n   old girl!\n"""'),
        edited(TOAST, "say = ' Tally-ho,\xa0old girl! '"),
    ],
    ids=["BOM", "UTF-16", "CRLF", "CR", "padded", "wrapped", "no-break space"],
)
def test_a_deck_as_people_save_it_reads_the_same(file):
    assert read(file, "ours.toml") == HOUSE_CARDS


@pytest.mark.parametrize(
    "file",
    [
        HOUSE_DECK.replace("Tally-ho", "Sk\xe5l").encode("cp1252"),
        HOUSE_DECK.replace("Tally-ho", "Ska\u030al").encode(),
    ],
    ids=["Windows", "decomposed"],
)
def test_accents_survive(file):
    assert read(file, "ours.toml")[1].say == "Sk\xe5l, old girl!"


def test_an_english_deck_in_windows_1252_keeps_its_one_accent():
    file = HOUSE_DECK.replace("Tally-ho", "Zoë").encode("cp1252")
    assert read(file, "ours.toml")[1].say == "Zoë, old girl!"


def test_a_card_needs_no_action_of_its_own():
    card = read(edited('do = "Twirl your moustache."', ""), "ours.toml")[1]
    assert [step.how for step in card.steps] == ["do", "say"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "", "ours.toml: a deck needs the line version = 1"),
        ("version = 1", "version = 2", "ours.toml: this Tablebell reads version = 1, not 2"),
        ("version = 1", 'version = "1"', "ours.toml: version must be the number 1, without"),
        ("version = 1", "version = true", "ours.toml: version must be the number 1, without"),
        ("[sherry.toby]", "[Sherry.toby]", "ours.toml: a deck has nothing called 'Sherry'"),
        ("[sherry.toby]", "[sherry.tobby]", "ours.toml: [sherry] has nothing called 'tobby'"),
        ("[sherry.toby]", "[[sherry.toby]]", "ours.toml: write a heading in single square"),
        ("[sherry.admiral]", "[sherry.toby]", "line 21: Cannot declare ('sherry', 'toby') twice"),
        (TOAST, 'toast = "Hi"', "ours.toml: [sherry.toby] has nothing called 'toast'"),
        (TOAST, "", 'ours.toml: [sherry.toby] needs a line like say = "some words"'),
        (TOAST, 'say = " "', "ours.toml: [sherry.toby] needs a line like say"),
        (TOAST, "say = 90", "ours.toml: say in [sherry.toby] must be text in quotation marks"),
        (TOAST, "say = “Hi”", "line 18: Invalid value"),
        (TOAST, 'say = "\\u001b[2J"', "ours.toml: say in [sherry.toby] has a character "),
        (TOAST, f'say = "{"a" * 81}"', "ours.toml: say in [sherry.toby] has 81 characters"),
        (HOUSE_DECK[HOUSE_DECK.index("[port.dish]") :], "", "the card [port.dish] is missing"),
    ],
    ids=range(16),
)
def test_a_bad_deck_says_what_is_wrong_and_where(old, new, message):
    with pytest.raises(Malformed, match=re.escape(message)) as error:
        deal(file=edited(old, new), dealer="screen", deck="ours.toml")
    assert str(error.value).startswith("ours.toml")


def test_all_faults_of_a_toml_deck_are_listed_at_once():
    file = edited(TOAST, "say = 90").replace(b"Sob.", b"a" * 81).replace(b"port.dish", b"port.fish")
    with pytest.raises(Malformed) as error:
        read(file, "ours.toml")
    found = [re.search(r"\[(.*?)\]", line)[1] for line in str(error.value).splitlines()]
    assert found == ["sherry.toby", "port", "port.pommeroy", "port.dish"]


def tablebell(*words):
    return CliRunner().invoke(main, ["deck", *map(str, words)], catch_exceptions=False)


def test_a_new_deck_passes_the_check_and_is_never_overwritten(tmp_path):
    file = tmp_path / "decks" / "ours.toml"
    assert tablebell("new", file).exit_code == 0
    file.write_bytes(file.read_bytes().replace(b"Tally-ho", b"Cheers"))
    again, checked = tablebell("new", file), tablebell("check", file)
    assert (again.exit_code, again.stderr) == (1, f"Error: Cannot create {file}: File exists.\n")
    assert checked.exit_code == 0
    assert "Say: “Cheers, old girl!”" in checked.stdout
    assert checked.stdout.endswith("All 24 cards are ready to play.\n")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("bad.toml", "line 18"), ("gone.toml", "No such file"), ("", "Is a directory")],
)
def test_a_failed_check_is_one_line_that_names_the_cause(tmp_path, name, cause):
    (tmp_path / "bad.toml").write_bytes(edited(TOAST, "say = Hi"))
    result = tablebell("check", tmp_path / name)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
