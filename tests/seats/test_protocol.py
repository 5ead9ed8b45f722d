"""The seat protocol as the hub speaks it, message by message."""

import json
from dataclasses import dataclass, field
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hub.engine.play.table_state import replay
from hub.inputs.devices.inputs import Heard
from hub.inputs.seats.buttons import MAX_SEATS
from hub.inputs.seats.throttle import BURST, Throttle
from hub.inputs.timing.span import MS, SECOND
from hub.sim.networks import NETWORKS, Network
from tests.support.sampling import sample, sizes
from tests.support.table import Table, start

HELLO = {"t": "hello", "v": 1, "id": "a1", "boot": "one", "fw": "0.1.0"}


@dataclass(eq=False)
class Wire:
    """A link whose other end is the test. The seat's clock is the hub's plus `offset`."""

    table: Table
    seat: str | None = "a1"
    kind: str = "mqtt"
    byte_us: int = 0
    boot: str = "one"
    offset: int = 5 * SECOND
    got: list = field(default_factory=list)

    def send(self, seat, message):
        self.got.append(json.loads(message))

    def of(self, kind):
        return [message for message in self.got if message["t"] == kind]

    @property
    def us(self):
        return self.table.agenda.now + self.offset

    def say(self, message):
        message = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.table.post(Heard(self, self.seat, message, self.table.agenda.now))

    def next_ping(self):
        before = len(self.of("ping"))
        while len(self.of("ping")) == before:
            self.table.wait(0.001)
        return self.of("ping")[-1]["n"]

    def sync(self, seq=0):
        n = self.next_ping()
        self.say({"t": "pong", "boot": self.boot, "n": n, "rx": self.us, "tx": self.us, "seq": seq})

    def edge(self, seq, down=True, ago=0):
        us = self.us - ago
        return {"t": "edge", "boot": self.boot, "seq": seq, "down": down, "us": us, "slack": 0}


def cooking(**wire):
    table = Table()
    players = [{"name": "Ana", "seat": "a1"}, {"name": "Ben"}]
    table.request("game", game="omelette", players=players, options={"ring_with": "seats"})
    table.play("deal")
    table.wait(2)
    wire = Wire(table, **wire)
    wire.say(HELLO)
    wire.sync()
    return table, wire


def test_pings_come_in_a_burst_then_four_a_second_and_stop_for_a_silent_seat():
    table = Table()
    wire, counts = Wire(table), []
    for _ in range(3):
        wire.say(HELLO)
        table.wait(1)
        counts.append(len(wire.of("ping")))
    table.wait(3)
    wire.got.clear()
    table.wait(10)
    assert (counts[0] > 10, counts[2] - counts[1], wire.got) == (True, 4, [])


def test_seats_are_pinged_together_and_take_turns_to_be_first(monkeypatch):
    table, beats = Table(["a"]), {}
    for seat in "bc":
        table.add_seat(seat)
        table.wait(1.1)
    send = table.link.send

    def note(seat, message):
        if b"ping" in message:
            beats.setdefault(table.agenda.now, []).append(seat)
        send(seat, message)

    monkeypatch.setattr(table.link, "send", note)
    table.wait(1.5)
    assert [sorted(seats) for seats in beats.values()] == [["a", "b", "c"]] * 6
    assert sorted(seats[0] for seats in beats.values()) == list("aabbcc")


def test_a_seat_is_offline_after_three_seconds_without_a_pong():
    table, _ = cooking()
    table.wait(2.9)
    rev, seat = table.state["rev"], table.state["seats"][0]
    assert (seat["id"], seat["link"], seat["online"]) == ("a1", "mqtt", True)
    assert seat["error_ms"] <= 0.5
    table.wait(0.7)
    assert (table.state["seats"][0]["online"], table.state["rev"]) == (False, rev)


def test_a_repeated_edge_is_acknowledged_again_and_counts_once():
    table, wire = cooking()
    edge = wire.edge(1)
    wire.say(edge)
    table.request("undo")
    wire.say(edge)
    table.wait(0.001)
    assert wire.of("ack") == [{"t": "ack", "boot": "one", "seq": 1}] * 2
    assert (table.game["rings"], len(table.dings)) == ([], 1)


def test_a_press_dings_before_its_edge_is_acknowledged():
    table, wire = cooking()
    wire.say(wire.edge(1))
    assert (len(table.dings), wire.of("ack")) == (1, [])
    table.wait(0.000_001)
    assert len(wire.of("ack")) == 1


def test_a_stamp_from_the_future_is_acknowledged_and_refused():
    table, wire = cooking()
    wire.say(wire.edge(1, ago=-50 * MS))
    table.wait(0.001)
    assert (len(wire.of("ack")), table.game["rings"]) == (1, [])


def test_after_a_restart_an_old_edge_is_dropped_and_the_seat_rings_again():
    table, wire = cooking()
    unheard = wire.edge(1)
    table.wait(1)
    table.restart(replay(table.rows))
    wire.say(unheard)
    wire.sync(seq=1)
    assert (wire.of("ack")[-1]["seq"], table.game["rings"]) == (1, [])
    table.wait(0.01)
    wire.say(wire.edge(3))
    assert table.game["rings"][0]["player"] == "Ana"


def test_a_board_that_resets_as_its_port_opens_is_synced_afresh():
    table, wire = cooking(seat=None, kind="serial")
    wire.say(wire.edge(1))
    table.request("undo")
    straggler = wire.edge(1)
    wire.say(b"ets Jun  8 2016 00:22:57 \xff rst:0x1 {POWERON_RESET}")
    wire.boot, wire.offset = "two", -table.agenda.now
    wire.say(HELLO | {"boot": "two"})
    wire.say(straggler)
    table.wait(1)
    wire.say(wire.edge(1, ago=500 * MS))
    assert table.game["rings"] == []
    wire.sync(seq=1)
    assert 2500 <= table.game["rings"][0]["ms"] <= 2503


def test_on_a_cable_nothing_counts_until_the_seat_has_said_who_it_is():
    table, wire = cooking(seat=None, kind="serial")
    table.wait(5)
    wire.boot = "another board"
    wire.say(wire.edge(1))
    assert wire.of("ack") == []


def test_on_a_uart_the_lines_own_time_is_taken_out_of_the_sync():
    table = Table()
    wire = Wire(table, byte_us=86)
    wire.say(HELLO)
    n = wire.next_ping()
    table.wait(len(f'{{"t":"ping","n":{n}}}\n') * 87e-6)
    pong = json.dumps({"t": "pong", "boot": "one", "n": n, "rx": wire.us, "tx": wire.us, "seq": 0})
    table.wait(len(pong) * 87e-6)
    wire.say(pong.encode())
    assert table.state["seats"][0]["error_ms"] < 0.7


@pytest.mark.parametrize(
    ("kind", "seat"), [("mqtt", "wired-1"), ("mqtt", "key-bell"), ("mqtt", "a b"), ("web", "a1")]
)
def test_no_kind_of_seat_can_pass_for_another(kind, seat):
    wire = Wire(Table(), seat, kind)
    wire.say(HELLO)
    assert wire.got == []


def test_a_wifi_seat_is_who_its_topic_says():
    table = Table()
    wire = Wire(table, "b2")
    wire.say(HELLO)
    wire.sync()
    assert [seat["id"] for seat in table.state["seats"]] == ["b2"]


def test_a_key_that_is_the_bell_is_no_spare_seat():
    table = Table()
    wire = Wire(table, "key-bell", "web")
    wire.say(HELLO)
    wire.sync()
    wire.say(wire.edge(1))
    for _ in range(60):
        wire.sync(seq=1)
    assert table.state["seats"] == []
    assert table.state["faults"][0].startswith("The bell button is stuck")


def test_past_the_limit_a_new_seat_waits_for_one_to_fall_silent():
    table = Table()
    wires = [Wire(table, f"s{n}") for n in range(MAX_SEATS + 1)]
    for wire in wires:
        wire.say(HELLO)
    assert [bool(wire.got) for wire in wires[-2:]] == [True, False]
    table.wait(4)
    wires[-1].say(HELLO)
    assert wires[-1].got


def test_a_babbling_seat_is_throttled_and_its_neighbour_is_not():
    throttle, link = Throttle(), object()
    admitted = sum(throttle.admits(Heard(link, "loud", b"", at)) for at in range(10_000))
    assert admitted == BURST
    assert all(throttle.admits(Heard(link, "a1", b"", n * 25 * MS)) for n in range(1000))


ODD = st.one_of(
    st.sampled_from([None, True, -1, 0, 1.5, 2**62, -(2**62), 2**63, 10**30, "", "one", [], {}]),
    st.integers(-5, 5),
    st.text(max_size=5),
)


@pytest.mark.slow
@pytest.mark.parametrize("examples", sizes(30, 300))
def test_fuzzed_messages_from_one_seat_stop_nothing_at_another(examples):
    settings(max_examples=examples)(given(st.data())(ring_beside_a_noisy_seat))()


def ring_beside_a_noisy_seat(data):
    table, wire = cooking()
    noisy = Wire(table, "b2")
    noisy.say(HELLO)
    noisy.sync()
    for _ in range(6):
        pong = {"t": "pong", "boot": "one", "n": noisy.next_ping(), "rx": 1, "tx": 1, "seq": 1}
        message = data.draw(st.sampled_from([HELLO, pong, noisy.edge(1), noisy.edge(2, False)]))
        changes = data.draw(
            st.dictionaries(st.sampled_from([*message, "args", "new"]), ODD, max_size=2)
        )
        text = json.dumps(message | changes).encode()
        cut = data.draw(st.integers(0, len(text)))
        noisy.say(
            data.draw(st.sampled_from([text, text, text[:cut], text[:cut] + b"\xff" + text[cut:]]))
        )
    wire.say(wire.edge(1))
    assert [ring["player"] for ring in table.game["rings"]] == ["Ana"]


@pytest.mark.parametrize(
    "noise",
    [
        b"",
        b"null",
        b"[" * 1000,
        b'{"t":"edge","args":' + b"[" * 900,
        b'{"t":"news"}',
        b'{"t":"edge"}',
        b'{"t":"edge","boot":"one","seq":true,"down":true,"us":1,"slack":0}',
        b'{"t":"edge","boot":"one","seq":1,"down":true,"us":1e999,"slack":0}',
        b'{"t":"edge","boot":"one","seq":1,"down":true,"us":1,"slack":-1}',
        b'{"t":"hello","v":2,"id":"a1","boot":"two"}',
        b'{"t":"hello","v":1,"id":"a1","boot":"\\ud800"}',
    ],
)
def test_a_malformed_message_changes_nothing(noise):
    table, wire = cooking()
    state, answers = table.state, len(wire.got)
    wire.say(noise)
    assert (table.state, len(wire.got)) == (state, answers)
    wire.say(wire.edge(1) | {"battery": 3.7})
    assert len(table.game["rings"]) == 1


@pytest.mark.parametrize("seed", sample(range(30), 0, 1, 2))
def test_the_same_presses_give_the_same_order_however_they_arrive(seed):
    rng, names = Random(seed), ["Ana", "Ben", "Cy", "Di", "Ed"]
    table = start(
        "omelette", *names, table=Table(names, NETWORKS["quiet"], seed=seed), ring_with="seats"
    )
    table.play("deal")
    table.wait(10)
    for name in names:
        table.seat(name).up.network = Network(0, rng.uniform(0, 1500))
    order = rng.sample(names, 5)
    for name in order:
        table.seat(name).connected = rng.random() < 0.7
        table.move(name, True)
        table.wait(0.012)
    if rng.random() < 0.5:
        table.play("check")
    for name in names:
        table.seat(name).connected = True
    table.wait(3)
    assert [ring["player"] for ring in table.game["rings"]] == order
    assert table.game["turn"] == order[0]


def test_a_seat_that_reboots_or_falls_silent_in_mid_press_scores_nothing():
    table = start("dish", "Ana", "Ben")
    table.move("Ana", True)
    table.move("Ben", True)
    table.wait(0.5)
    table.seat("Ana").reboot()
    table.seat("Ben").connected = False
    table.wait(20)
    assert table.game["scores"] == {"Ana": 0, "Ben": 0}
    table.hold("Ana")
    assert table.game["scores"] == {"Ana": 1, "Ben": 0}
