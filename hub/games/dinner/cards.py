"""The 24 cards: four courses, each a drink, four guests and a dish, and their words."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal
from unicodedata import category, normalize

from hub.games.dinner.courses import COURSES, GUESTS, RAISE_GLASS, Course
from hub.language import Text, sentences
from hub.state import Record

ROLES = ("drink", *GUESTS, "dish")
CARDS = len(COURSES) * len(ROLES)

# The most characters that fit on the TV's card.
DRINK_LINES = {"wedge": 40, "question": 80, "answer": 80}
SCENE_LINES = {"say": 80, "do": 80}
LINES = DRINK_LINES | SCENE_LINES
OPTIONAL = ("do",)


class Instruction(Record, frozen=True):
    how: Literal["do", "say", "ask", "answer"]
    text: str

    @property
    def sentence(self) -> str:
        match self.how:
            case "say":
                return Text("Say: “{line}”", line=self.text)
            case "ask":
                return Text("Ask: “{line}”", line=self.text)
            case "answer":
                return Text("All answer: “{line}”", line=self.text)
        return self.text


@dataclass(frozen=True)
class Card:
    """A deck gives the words. What the rules ask of every such card is added by `steps`.

    The built-in deck's words are `Text`. Any other deck's are plain, and so are never translated.
    """

    course: int
    """Courses are numbered from 1."""
    role: str
    say: str = ""
    do: str = ""
    wedge: str = ""
    question: str = ""
    answer: str = ""

    @property
    def id(self) -> str:
        """The id is also the card's heading in a deck file."""
        return f"{self._course.id}.{self.role}"

    @property
    def kind(self) -> str:
        return "guest" if self.role in GUESTS else self.role

    @property
    def title(self) -> str:
        if self.role in GUESTS:
            return GUESTS[self.role]
        return self._course.drink_title if self.role == "drink" else self._course.dish_title

    @property
    def picture(self) -> str:
        if self.role == "drink":
            return f"bottle-{self._course.id}"
        if self._takes_vase:
            return "guest-winterbottom-vase"
        return f"{self.kind}-{self._course.dish if self.role == 'dish' else self.role}"

    @property
    def lines(self) -> dict[str, str]:
        """The deck's words, by their keys in a deck file."""
        keys = ("wedge", "question", "answer", "say", "do")
        return {key: words for key in keys if (words := getattr(self, key))}

    @property
    def steps(self) -> tuple[Instruction, ...]:
        if self.role == "drink":
            built_in = isinstance(self.wedge, Text)
            # The sentence around these words has its own full stop.
            where = self.wedge.rstrip(" .!?…。") or self.wedge
            wedge = self._course.wedge if built_in else self._course.wedge_at(where)
            return (
                Instruction("do", wedge),
                Instruction("ask", self.question),
                Instruction("answer", self.answer),
            )
        steps = (
            *(Instruction("do", text) for text in self._opening),
            Instruction("say", self.say),
            Instruction("do", Text("Click your heels.") if self.role == "admiral" else ""),
            Instruction("do", self.do),
        )
        return tuple(step for step in steps if step.text)

    @property
    def text(self) -> str:
        return sentences(*(step.sentence for step in self.steps))

    @property
    def _course(self) -> Course:
        return COURSES[self.course - 1]

    @property
    def _takes_vase(self) -> bool:
        return self.role == "winterbottom" and self.course == len(COURSES)

    @property
    def _opening(self) -> tuple[str, ...]:
        if self.role == "dish":
            return Text("Clear any dish from Miss Sophie's place."), self._course.serve
        if self._takes_vase:
            return (Text("Raise the flower vase, not his glass, to Miss Sophie."),)
        return (RAISE_GLASS[self.role],)


def lines_of(role: str) -> Mapping[str, int]:
    return DRINK_LINES if role == "drink" else SCENE_LINES


def tidy(words: str) -> str:
    return " ".join(normalize("NFC", words).split())


def why_not_shown(words: str, key: str, card: str) -> str | None:
    if len(words) > LINES[key]:
        return Text(
            "{key} in [{card}] has {length} characters, and only {longest} fit the TV",
            key=key,
            card=card,
            length=len(words),
            longest=LINES[key],
        )
    for character in words:
        if category(character) == "Cc":
            return Text(
                "{key} in [{card}] has a character that cannot be shown, {character}",
                key=key,
                card=card,
                character=repr(character),
            )
    return None


def hint(name: str, known: Collection[str]) -> str:
    if close := get_close_matches(name.lower(), known, n=1):
        return Text("did you mean {name}?", name=close[0])
    return Text("it can have {names}", names=list(known))
