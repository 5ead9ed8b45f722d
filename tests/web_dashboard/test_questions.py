import pytest

from web_dashboard.questions import asks_who


def answer(move, player, **args):
    return {"player": player, "moves": [{"move": move, "player": player, **args}]}


NEVER_MIND = {"player": None, "moves": []}
ANA, BEN = answer("claim", "Ana"), answer("claim", "Ben")


@pytest.mark.parametrize(
    ("kind", "items", "only_names"),
    [
        ("question", [ANA, BEN, NEVER_MIND], True),
        ("menu", [ANA, BEN], False),
        ("question", [ANA, NEVER_MIND], False),
        ("question", [ANA, answer("leave", "Ben")], False),
        ("question", [answer("take", "Ana", count=1), answer("take", "Ben", count=2)], False),
        ("question", [ANA, {"player": "Ben", "moves": []}], False),
    ],
)
def test_names_stand_alone_only_where_nothing_else_differs(kind, items, only_names):
    assert asks_who({"kind": kind, "items": items}) == only_names
