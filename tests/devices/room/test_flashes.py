"""Which colour the strip shows when, in virtual time."""

from hub.inputs.devices.room.flashes import Flashes
from hub.inputs.timing.span import MS
from hub.sim.networks import Network
from hub.state import Ding, Win
from tests.support.table import Table, start


class Lit(Table):
    """`lit` has the name whose colour was sent, for each frame."""

    flashes = None

    def light_up(self):
        self.flashes, self.lit = Flashes(self.typed_state), []
        return self

    def _tell(self, event):
        super()._tell(event)
        if self.flashes:
            self.flashes.on_event(event, self.agenda.now)
            self._send()

    def _send(self):
        if colour := self.flashes.colour(self.agenda.now):
            self.lit += [one["name"] for one in self.state["players"] if one["colour"] == colour]
        if due := self.flashes.due:
            self.agenda.at(due, self._send)


def playing(game, **options):
    return start(game, "Ana", "Ben", "Cy", table=Lit(["Ana", "Ben", "Cy"]), **options).light_up()


def test_a_ring_is_flashed_at_once_and_a_later_place_does_not_cut_it_short():
    table = playing("omelette", ring_with="seats")
    table.play("deal")
    table.wait(4)
    table.tap("Ben")
    assert table.lit == ["Ben"]
    table.tap("Ana")
    table.wait(2)
    table.tap("Cy")
    table.wait(1)
    assert table.lit == ["Ben", "Ben", "Cy", "Cy"]
    assert table.flashes.due is None


def test_in_buzzer_only_the_final_name_is_flashed():
    table = playing("buzzer")
    table.seat("Ben").up.network = Network(0.1, 300)
    table.tap("Ben")
    table.tap("Ana")
    table.wait(3)
    assert [ding["player"] for ding in table.dings] == ["Ana", "Ben"]
    assert table.lit == ["Ben", "Ben"]


def test_a_ring_that_no_game_places_or_names_is_flashed_in_the_end():
    table = playing("buzzer")
    table._tell(Ding(button="seat", player="Cy", place=None, quiet=False))
    table.wait(3)
    assert table.lit == ["Cy", "Cy"]


def test_winners_take_turns_and_no_ring_interrupts_them():
    table = playing("buzzer")
    table._tell(Win(game="buzzer", title="", number=1, players=(), winners=("Ana", "Cy")))
    ding = Ding(button="seat", player="Ben", place=1, quiet=False)
    table.agenda.at(table.agenda.now + 900 * MS, lambda: table._tell(ding))
    table.wait(9)
    assert table.lit == ["Ana", "Ana", "Cy", "Cy"] * 4
