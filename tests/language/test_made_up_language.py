"""In a language with no Latin letter, every Latin word on a screen has bypassed the catalogues."""

import re
from contextlib import closing, suppress
from random import Random
from string import ascii_letters
from types import SimpleNamespace

import pytest
from babel.messages.pofile import read_po, write_po

from hub import installed
from hub.games import GAMES
from hub.games.moves import Refused
from hub.inputs.devices.web.seats import WebSeats
from hub.language import reason
from hub.language.__main__ import sources_by_catalogue, update
from hub.language.catalogues import Catalogues
from hub.store.history import History
from hub.store.saved import SavedTable
from tests.support.button_words import Words
from tests.support.programs import ROOT
from tests.support.random_play import NO_CORRECTIONS, any_offer
from tests.support.sampling import sample
from tests.support.screens import Screens
from tests.support.table import Table
from web_dashboard import history, seats

GREEK = str.maketrans(ascii_letters, "".join(chr(0x3B1 + n % 17) for n in range(52)))
SEATS = ("1", "2", "3")
THE_SAME_EVERYWHERE = re.compile(
    "|".join(
        ["Tablebell", "tablebell key", "English", r"\bM\b", "^[B-Z]{3} [B-Z]{3}$"]
        + [game.title for game in GAMES.values()]
    )
)
WAYS = [
    ("omelette", {"hunger_memory": True}),
    ("omelette", {"dealer": "screen", "ring_with": "seats"}),
    ("omelette", {"dealer": "screen"}),
    ("dinner", {"chip_limit": 2}),
    ("dinner", {"dealer": "screen", "chip_limit": 2}),
    ("dish", {"target": 3}),
    ("dish", {"cooperative": True, "checks": 4}),
    ("dish", {"dealer": "screen", "checks": 3, "target": 1}),
    ("buzzer", {"target": 2, "false_starts": True, "answer_time": 3}),
    ("buzzer", {"target": 2, "ring_with": "bell"}),
]


def latin(*texts):
    return {one.strip() for one in texts if re.search("[A-Za-z]", THE_SAME_EVERYWHERE.sub("", one))}


def latin_in(*pages):
    return latin(*(text for html in pages for text in Words(html).texts))


def made_up(message):
    return re.sub(r"\{[^}]*\}|([^{]+)", lambda m: (m[1] or "").translate(GREEK) or m[0], message)


@pytest.fixture(scope="module")
def greek(tmp_path_factory):
    """One file, made as a translator would make it."""
    folder = tmp_path_factory.mktemp("language")
    (sources,) = sources_by_catalogue("el", [ROOT / "hub", ROOT / "web_dashboard"]).values()
    update(folder / "el.po", "el", sources)
    with (folder / "el.po").open("rb") as file:
        catalogue = read_po(file)
    for message in filter(lambda message: message.id, catalogue):
        one = not message.pluralizable
        message.string = made_up(message.id) if one else tuple(map(made_up, message.id))
    with (folder / "el.po").open("wb") as file:
        write_po(file, catalogue)
    return Catalogues({}, folder)


@pytest.fixture
def table(greek, tmp_path, monkeypatch):
    monkeypatch.setattr(installed, "catalogues", lambda: greek)
    with closing(SavedTable(tmp_path)) as saved:
        table = Table([*SEATS, "4"], saved=saved, catalogues=greek, shut_down=lambda: None)
        table.request("settings", language="el")
        table.screens = Screens(table, SimpleNamespace(seats=["4"]))
        history.add_to(table.screens.app, History(tmp_path))
        seats.add_to(table.screens.app, WebSeats(table.post))
        yield table


def whole_pages(table, *paths):
    client = table.screens.app.test_client()
    keys = ({}, {"Authorization": "Bearer key"})
    return [client.get(path, headers=key).text for path in paths for key in keys]


def every_line_of_the_picker(table):
    for line in range(len(table.labels)):
        table.tap("challenge")
        yield table.screens.tv()
        picker = table.state["picker"]
        if picker["items"][picker["cursor"]]["opens"]:
            table.wait(0.4)
            table.slam()
            yield table.screens.tv()
            table.hold("challenge")
        assert table.state["picker"]["cursor"] == (line + 1) % len(table.labels)


def act(table, rng):
    """Anything that a person might do. Gives what a refused request was told."""
    roll, offer = rng.random(), any_offer(table.state["offers"], rng, NO_CORRECTIONS)
    table.wait(rng.choice([0.1, 1.6]))
    if roll < 0.3:
        button = rng.choice(["bell", "challenge", *SEATS, "4"])
        (table.tap if roll < 0.2 else table.hold)(button)
    elif roll < 0.35 and table.state["undo"]:
        table.request("undo")
    elif offer:
        body = offer["body"] | {"rev": None}
        pans = "tiles" in table.game and table.game["options"].get("ring_with") == "seats"
        if pans and offer["move"] == "ring":
            body["pan"] = ["tomato", *[None] * 5]
        try:
            for _ in range(1 if roll < 0.9 else 2):
                table.request("move", **body)
        except Refused as refusal:
            return table.typed_state.language(reason(refusal))
    return ""


def test_the_check_finds_a_word_that_is_not_in_a_catalogue(greek):
    assert latin_in('<p>Tablebell ψ</p><img alt="a fox"><b>Go!</b>') == {"a fox", "Go!"}


@pytest.mark.slow
def test_the_lobby_the_menu_and_how_to_play(table):
    pages = [
        *table.screens.all(),
        *whole_pages(table, "/", "/host", "/seat", "/history", "/let-in"),
    ]
    table.request("lobby", players=[{"seat": "1"}, {"seat": "9"}, {}])
    for game, rules in GAMES.items():
        table.request("lobby", game=game)
        pages += [*table.screens.all(), *every_line_of_the_picker(table)]
        for page in [*range(1, len(rules.how_to) + 1), None]:
            table.request("how-to", page=page)
            pages += table.screens.all()
    table.request("start")
    table.chord()
    pages += every_line_of_the_picker(table)
    assert not (found := latin_in(*pages)), "\n".join(found)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), sample(WAYS, WAYS[2], WAYS[-1]))
def test_a_game_and_its_history(table, game, options):
    rng, seen, found = Random(1), set(), set()
    table.request("game", game=game, players=[{"seat": seat} for seat in SEATS], options=options)
    while table.phase != "over":
        found |= latin(act(table, rng))
        shown = table.phase, re.sub(r"\d", "", table.game["detail"])[:12], table.notice
        if shown not in seen:
            seen.add(shown)
            found |= latin_in(table.screens.tv(), table.screens.host(), table.screens.phone("1"))
    with suppress(Refused):
        table.request("end")
    found |= latin_in(*table.screens.all(), *whole_pages(table, "/history", "/history/1"))
    assert not found, "\n".join(found)
