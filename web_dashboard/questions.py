"""How a question's answers are worded on the TV."""

from hub.state import Json


def asks_who(picker: Json) -> bool:
    """Whether its answers differ only in the player, so that their names say it all."""
    named = [item["moves"] for item in picker["items"] if item["player"]]
    if picker["kind"] != "question" or len(named) < 2 or any(len(one) != 1 for one in named):
        return False
    first, *others = ({**move, "player": None} for (move,) in named)
    return all(other == first for other in others)
