"""Tonight's standings and the records, as the state shows them."""

from msgspec.structs import replace

from hub import state
from hub.engine.play.standings import Standing, StoredBest
from hub.engine.play.table_state import TableState
from hub.language import Language, Text
from hub.language.names import same_name


def tonight(table_state: TableState, language: Language) -> tuple[state.Standing, ...]:
    everyone = table_state.standings.tonight
    seated = {player.name: player for player in table_state.setup.players}

    def shown(one: Standing) -> state.Standing:
        """Whoever is still at the table is shown with the name and animal that they have now."""
        if name := same_name(one.name, seated):
            one = replace(one, name=name, animal=seated[name].animal)
        return one.shown(language.name(name) if name else one.label, everyone)

    return tuple(map(shown, everyone))


def records(table_state: TableState) -> tuple[state.Best, ...]:
    setup, match = table_state.setup, table_state.match
    seated = [player.name for player in setup.players]
    before = {one.key: one for one in table_state.settled.records} if match else {}

    def shown(record: StoredBest) -> state.Best:
        now, was = _told(record), before.get(record.key)
        beat = _told(was) if was and match and match.result and record.beats(was) else None
        players = tuple(same_name(name, seated) or name for name in record.players)
        return state.Best(record.id, now.title, players, now.text, record.value, beat)

    return tuple(
        shown(record)
        for record in table_state.standings.records
        if record.game == setup.game
        and (not record.personal or all(same_name(name, seated) for name in record.players))
    )


def _told(best: StoredBest) -> state.Highlight:
    title, text = map(Text.restored, best.texts, (best.title, best.text))
    return state.Highlight(title, best.players, text)
