"""The lobby's picker: the game, its options, who plays and who starts."""

from collections.abc import Callable, Iterator
from functools import partial

from hub.engine.controls.pickers import Item, Page
from hub.engine.controls.players import (
    ADD_A_PLAYER,
    PLAYERS,
    SIT_OUT,
    head_start_item,
    sit_out_page,
    teams_item,
)
from hub.engine.lobby import Lobby
from hub.engine.lobby.kit import with_box
from hub.engine.play.setup import Setup
from hub.games import GAMES
from hub.games.decks import DeckOption
from hub.games.options import DEALER, Options
from hub.language import Text
from hub.state import Choice, Option

HAVE_THE_BOX = Text("Do you have the box?")
ANSWERS = {"box": Text("Yes"), "screen": Text("No, on the screen")}
OPTION_LINES = 3
"""With its five other lines, the list then has the eight that every screen can show."""


def options(lobby: Lobby) -> Iterator[Option]:
    chosen, by_hand = lobby.setup.chosen, lobby.setup.by_hand.get(lobby.setup.game, ())
    for option in lobby.setup.rules.options:
        if option.among_games or any(chosen[name] != on for name, on in option.only_with.items()):
            continue
        # What was chosen at another table stays in view, so that it can be changed.
        if option.needs_bell and lobby.buttons.bell is None and option.name not in by_hand:
            continue
        value, known = chosen[option.name], dict(option.choices)
        if option == DEALER:
            known |= ANSWERS.items()
        if isinstance(option, DeckOption):
            known |= {name: name for name in lobby.deck_names(lobby.setup.game)}
        known.setdefault(value, str(value))
        choices = tuple(
            Choice(
                value=one,
                label=label,
                body={"box": one == "box"} if option == DEALER else {"options": {option.name: one}},
            )
            for one, label in known.items()
        )
        question = HAVE_THE_BOX if option == DEALER else option.label
        yield Option(name=option.name, label=question, value=value, choices=choices)


def box_page(lobby: Lobby) -> Page:
    answers = ((Text("Start with the box"), True), (Text("Start without it"), False))
    items = [Item(label, partial(lobby.start, box)) for label, box in answers]
    return Page(HAVE_THE_BOX, [*items, Item(Text("Never mind"))])


def _playing(setup: Setup, game: str, own: Options) -> Setup:
    return setup.with_game(game).with_options(own) if own else setup.with_game(game)


def _choosing(setup: Setup, choice: Choice) -> Setup:
    body = choice.body
    return with_box(setup, body["box"]) if "box" in body else setup.with_options(body["options"])


def lobby_page(lobby: Lobby, how_to: Item) -> Page:
    """Only the options' lines come and go, so the others stay where they are."""
    setup, chosen = lobby.setup, [_option(lobby, option) for option in options(lobby)]
    if len(chosen) > OPTION_LINES:
        more = Page(Text("More options"), chosen[OPTION_LINES - 1 :])
        chosen[OPTION_LINES - 1 :] = [Item(more.title, opens=lambda: more)]
    items = [
        Item(Text("Game"), opens=partial(_games, lobby), value=setup.title),
        *([how_to] if setup.rules.how_to else []),
        _change(lobby, ADD_A_PLAYER, partial(setup.joined, None)),
        Item(PLAYERS, opens=partial(_players, lobby), value=_about_the_players(setup)),
        *chosen,
    ]
    if len(lobby.languages) > 1:
        # Whoever needs this line cannot read its label, so it names every language.
        names = " · ".join(lobby.languages.values())
        items.append(Item(Text("Language"), opens=partial(_languages, lobby), value=names))
    return Page(Text("Set up"), items)


def _change(lobby: Lobby, label: str, to: Callable[[], Setup], player: str | None = None) -> Item:
    return Item(label, lambda: lobby.arrange(to()), player=player, stays=True)


def _games(lobby: Lobby) -> Page:
    items = [
        _change(lobby, title, partial(_playing, lobby.setup, id, own))
        for id, game in GAMES.items()
        for title, own in game.lines.items()
    ]
    return Page(Text("Which game?"), items)


def _option(lobby: Lobby, option: Option) -> Item:
    def values() -> Page:
        setup, choices = lobby.setup, option.choices
        items = [_change(lobby, one.label, partial(_choosing, setup, one)) for one in choices]
        return Page(option.label, items)

    chosen = next(choice.label for choice in option.choices if choice.value == option.value)
    return Item(option.label, opens=values, value=chosen)


def _about_the_players(setup: Setup) -> str | None:
    if setup.too_many:
        return Text("Somebody must sit out")
    if setup.rules.ask_starter and setup.order:
        return Text("{player} goes first.", player=setup.order[0])
    return None


def _players(lobby: Lobby) -> Page:
    setup, items = lobby.setup, []

    def names(title: str, to: Callable[[str], Setup]) -> Page:
        lines = [_change(lobby, p.label, partial(to, p.name), p.name) for p in setup.players]
        return Page(title, lines)

    if question := setup.rules.ask_starter:
        first = next((one.label for one in setup.players if one.name in setup.order[:1]), None)
        starters = partial(names, question, setup.with_starter)
        items.append(Item(Text("Goes first"), opens=starters, value=first))
    items += [
        Item(SIT_OUT, opens=partial(sit_out_page, lobby)),
        Item(Text("Remove a player"), opens=partial(names, Text("Who leaves?"), setup.without)),
    ]
    return Page(PLAYERS, [*items, *head_start_item(lobby), *teams_item(lobby)])


def _languages(lobby: Lobby) -> Page:
    names = lobby.languages.items()
    items = [
        Item(name, partial(lobby.set_language, id), stays=True, chosen=id == lobby.setup.language)
        for id, name in names
    ]
    return Page(Text("Language"), items)
