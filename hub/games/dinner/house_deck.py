"""The built-in deck, which `tablebell deck new` also hands out as a starting file."""

import json
from collections.abc import Iterator

from hub.games.dinner.cards import Card
from hub.language import ENGLISH, Language, Text

HOUSE_CARDS = (
    Card(
        1,
        "drink",
        wedge=Text("under your left arm"),
        question=Text("Is everybody here, James?"),
        answer=Text("Every last one, Miss Sophie!"),
    ),
    Card(1, "toby", say=Text("Tally-ho, old girl!"), do=Text("Twirl your moustache.")),
    Card(1, "admiral", say=Text("Full steam ahead!"), do=Text("Stand to attention.")),
    Card(1, "pommeroy", say=Text("Charmed, I'm sure."), do=Text("Give a tiny bow.")),
    Card(1, "winterbottom", say=Text("Ninety? Never!"), do=Text("Wink at her.")),
    Card(1, "dish", say=Text("Hot, hot, hot!"), do=Text("Blow on your fingers.")),
    Card(
        2,
        "drink",
        wedge=Text("under your right arm"),
        question=Text("Are the gentlemen thirsty, James?"),
        answer=Text("Dry as toast, Miss Sophie!"),
    ),
    Card(2, "toby", say=Text("Down the hatch!"), do=Text("Smack your lips.")),
    Card(2, "admiral", say=Text("Ship ahoy!"), do=Text("Peer through the glass like a telescope.")),
    Card(2, "pommeroy", say=Text("Just a drop for me."), do=Text("Giggle.")),
    Card(2, "winterbottom", say=Text("Still the belle of the ball!"), do=Text("Blow her a kiss.")),
    Card(2, "dish", say=Text("It's still moving, madam."), do=Text("Make a fish face.")),
    Card(
        3,
        "drink",
        wedge=Text("between your knees"),
        question=Text("Is the room spinning, James?"),
        answer=Text("Only clockwise, Miss Sophie!"),
    ),
    Card(3, "toby", say=Text("Who moved my horse?"), do=Text("Neigh.")),
    Card(3, "admiral", say=Text("Stormy seas tonight!"), do=Text("Sway from side to side.")),
    Card(3, "pommeroy", say=Text("Ooh, it tickles!"), do=Text("Sneeze, very politely.")),
    Card(3, "winterbottom", say=Text("Marry me, Sophie!"), do=Text("Sigh with all your heart.")),
    Card(3, "dish", say=Text("It put up a fight, madam."), do=Text("Cluck twice.")),
    Card(
        4,
        "drink",
        wedge=Text("under your chin"),
        question=Text("Can you still stand, James?"),
        answer=Text("On both my heads, Miss Sophie!"),
    ),
    Card(4, "toby", say=Text("Tally... tally... thingummy."), do=Text("Nod off and snore.")),
    Card(4, "admiral", say=Text("Abandon ship!"), do=Text("Honk like a foghorn.")),
    Card(4, "pommeroy", say=Text("I love you all. Even the tiger."), do=Text("Sob.")),
    Card(4, "winterbottom", say=Text("A blooming good year!"), do=Text("Spit out a petal.")),
    Card(4, "dish", say=Text("One of your five a day. Or ten."), do=Text("Hiccup.")),
)
_KNOWN = {card: card for card in HOUSE_CARDS}

_ADVICE = (
    Text(
        "A drink has `wedge` (where its bottle goes, "
        "40 characters at most), `question` and `answer`."
    ),
    Text("A guest or a dish has `say`, and may have `do`. These take 80 characters at most."),
    Text(
        "Tablebell adds the rest: the raised glass, "
        "the Admiral's heels, the vase, serving and clearing."
    ),
)
_MOODS = (
    Text("First course: everyone is on their best behaviour."),
    Text("Second course: it is getting warm in here."),
    Text("Third course: the bubbles go to James's head."),
    Text("Last course: somebody should call James a cab."),
)


def translatable(dealt: Card) -> Card:
    """Return the built-in card that matches one from the journal, so that it can be translated.

    The journal stores plain English. If the built-in words have changed, the card stays as dealt.
    """
    return _KNOWN.get(dealt, dealt)


def deck_file(language: Language) -> str:
    return "\n".join(_file_lines(language)) + "\n"


def _file_lines(say: Language) -> Iterator[str]:
    intro = Text(
        "A deck for Dinner for One. Change the words between the quotation marks, then try it with"
    )
    yield from (f"# {say(intro)}", "#     tablebell deck check FILE", "#")
    yield from (f"# {say(advice)}" for advice in _ADVICE)
    yield "\nversion = 1"
    for card in HOUSE_CARDS:
        if card.role == "drink":
            yield f"\n# {say(_MOODS[card.course - 1])}"
        yield f"\n[{card.id}]"
        for key, words in card.lines.items():
            yield f"{key} = {json.dumps(say(words), ensure_ascii=False)}"


HOUSE_DECK = deck_file(ENGLISH)
