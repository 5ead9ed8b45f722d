"""The lobby's picker: the game, its options, who plays and who starts."""

from collections.abc import Callable, Iterator
from functools import partial

from hub.engine.controls.pickers import Item, Page
from hub.engine.controls.players import (
    ADD_A_PLAYER,
    SIT_OUT,
    head_start_item,
    sit_out_page,
    teams_item,
)
from hub.engine.lobby import Lobby
from hub.engine.lobby.kit import with_box
from hub.engine.play.setup import COLOURS, Setup
from hub.games import GAMES
from hub.games.decks import DeckOption
from hub.games.options import DEALER, Options
from hub.language import Text
from hub.state import Choice, Option

HAVE_THE_BOX = Text("Do you have the box?")
ANSWERS = {"box": Text("Yes"), "screen": Text("No, on the screen")}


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
    setup = lobby.setup

    def change(label: str, to: Callable[[], Setup], player: str | None = None) -> Item:
        return Item(label, lambda: lobby.arrange(to()), player=player, stays=True)

    def games() -> Page:
        items = [
            change(title, partial(_playing, setup, id, own))
            for id, game in GAMES.items()
            for title, own in game.lines.items()
        ]
        return Page(Text("Which game?"), items)

    def players(title: str, to: Callable[[str], Setup]) -> Page:
        return Page(title, [change(p.label, partial(to, p.name), p.name) for p in setup.players])

    def values(option: Option) -> Page:
        items = [
            change(choice.label, partial(_choosing, setup, choice)) for choice in option.choices
        ]
        return Page(option.label, items)

    items = [Item(Text("Game"), opens=games, value=setup.title)]
    items += [how_to] if setup.rules.how_to else []
    if len(setup.players) < len(COLOURS):
        items.append(change(ADD_A_PLAYER, partial(setup.joined, None)))
    for option in options(lobby):
        chosen = next(choice.label for choice in option.choices if choice.value == option.value)
        items.append(Item(option.label, opens=partial(values, option), value=chosen))
    if setup.order:
        first = next(player for player in setup.players if player.name == setup.order[0])
        who = setup.rules.ask_starter or Text("Who goes first?")
        items += [
            Item(
                Text("Goes first"),
                opens=partial(players, who, setup.with_starter),
                value=first.label,
            ),
            Item(
                Text("Remove a player"), opens=partial(players, Text("Who leaves?"), setup.without)
            ),
        ]
    place = 1 if setup.too_many else len(items)  # It goes near the top when someone must sit out.
    items[place:place] = (
        [Item(SIT_OUT, opens=partial(sit_out_page, lobby))] if setup.players else []
    )
    items += [*head_start_item(lobby), *teams_item(lobby)]
    if len(lobby.languages) > 1:
        # Whoever needs this line cannot read its label, so it names every language.
        items.append(
            Item(
                Text("Language"),
                opens=partial(_languages, lobby),
                value=" · ".join(lobby.languages.values()),
            )
        )
    if lobby.take_up_label:
        items.append(Item(lobby.take_up_label, lobby.take_up))
    return Page(Text("Set up"), items)


def _languages(lobby: Lobby) -> Page:
    names = lobby.languages.items()
    items = [
        Item(name, partial(lobby.set_language, id), stays=True, chosen=id == lobby.setup.language)
        for id, name in names
    ]
    return Page(Text("Language"), items)
