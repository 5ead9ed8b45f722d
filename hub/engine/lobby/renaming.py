"""Names as they are typed on a page, letter by letter and on several phones at once."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from msgspec.structs import replace

from hub.engine.play.setup import NAME_LENGTH, Setup, checked_name, used_twice
from hub.language.names import looks


def renamed(setup: Setup, animal: str, typed: str, finished: bool = True) -> Setup:
    """Renames a player. An empty name means the animal's, and a taken one fails once `finished`.

    Until then the player is "Ana 2", and becomes "Ana" as soon as the other has changed. So two
    can swap their names, and a game that starts meanwhile has what was typed.
    """
    me = setup.player_with(animal)
    if typed.strip() == me.name:
        return setup
    own = checked_name(typed) if typed.strip() else animal.title()
    names = {player.animal: player.name for player in setup.players}
    others = ((one, setup.stand_ins.get(name)) for one, name in names.items() if one != animal)
    wishes = {animal: own} | {one: wish for one, wish in others if wish}
    taken = {looks(name) for one, name in names.items() if one not in wishes}
    stand_ins = {}
    for one, wish in wishes.items():
        names[one] = _free(wish, taken)
        taken.add(looks(names[one]))
        if names[one] != wish:
            stand_ins[names[one]] = wish
    if finished and names[animal] != own:
        raise used_twice(own)
    starter = next((names[p.animal] for p in setup.players if p.name == setup.starter), None)
    players = tuple(replace(player, name=names[player.animal]) for player in setup.players)
    changes = {p.name: names[p.animal] for p in setup.players if p.name != names[p.animal]}
    notes = {game: _under_new_names(noted, changes) for game, noted in setup.notes.items()}
    return replace(setup, players=players, starter=starter, stand_ins=stand_ins, notes=notes)


def _under_new_names(noted: Mapping[str, Any], changes: Mapping[str, str]) -> dict[str, Any]:
    kept = {name: note for name, note in noted.items() if name not in changes}
    return kept | {new: noted[old] for old, new in changes.items() if old in noted}


def _free(wish: str, taken: Collection[str]) -> str:
    if looks(wish) not in taken:
        return wish
    numbered = (f"{wish[: NAME_LENGTH - 2]} {number}" for number in count(2))
    return next(name for name in numbered if looks(name) not in taken)
