"""The seat protocol is written three times. One set of vectors keeps them alike."""

import json
import tomllib
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from hub.inputs.devices.protocol import Edge, Hello, Pong, read_up
from hub.inputs.timing.span import MS
from hub.inputs.timing.sync import Sync
from tests.protocol import seats
from tests.support.browser import browser

__all__ = ["browser"]

VECTORS = tomllib.loads(Path(__file__).with_name("vectors.toml").read_text())


@pytest.fixture(params=["firmware", "simulator", "browser"])
def play(request):
    if request.param == "browser":
        with closing(request.getfixturevalue("browser").new_page()) as page:
            yield partial(seats.browser, page)
    else:
        yield getattr(seats, request.param)


def steps(at, down=None, taps=0, hub=None, acks=(1, 0)):
    if down is not None:
        yield at, down
    if hub is not None:
        yield at, json.dumps(hub)
    for tap in range(taps):
        yield at + 100 * tap, True
        yield at + 100 * tap + 50, False
    for place, seq in enumerate(range(acks[0], acks[1] + 1)):
        yield at + 30 * place, json.dumps({"t": "ack", "boot": "BOOT", "seq": seq})


def hubs_sync(vector, sent):
    """What the hub would know of the seat's clock from its first pong."""
    back, pong = next((at, message) for at, message in sent if isinstance(message, Pong))
    pinged = next(step["at"] for step in vector["does"] if step.get("hub", {}).get("n") == pong.n)
    sync = Sync()
    sync.add(pinged * MS, pong.rx, pong.tx, round(back * MS))
    return sync


@pytest.mark.parametrize("name", VECTORS)
def test_a_seat(name, play):
    vector = VECTORS[name]
    script = [step for action in vector["does"] for step in steps(**action)]
    record = play(script, max(then["in"][1] for then in vector["then"]))
    sent = [(at, read_up(text.encode())) for at, text in record.sent]
    assert all(message for _, message in sent), "the hub cannot read one of its messages"
    assert len({message.boot for _, message in sent}) == 1
    first = {}
    for edge in (message for _, message in sent if isinstance(message, Edge)):
        assert (edge, edge.down) == (first.setdefault(edge.seq, edge), edge.seq % 2 == 1)

    for then in vector["then"]:
        start, end = then["in"]
        said = [message for at, message in sent if start <= at < end]
        edges = {message.seq: message for message in said if isinstance(message, Edge)}
        found = {
            "in": then["in"],
            "hellos": sum(isinstance(message, Hello) for message in said),
            "pongs": [[message.n, message.seq] for message in said if isinstance(message, Pong)],
            "edges": list(edges),
            "up_to": len(edges) if list(edges) == list(range(1, len(edges) + 1)) else list(edges),
            "light": next((light for at, light in reversed(record.lights) if at < end), None),
        }
        if "holds" in then:
            seq, true = then["holds"]
            span = hubs_sync(vector, sent).span(edges[seq].us, edges[seq].slack)
            found["holds"] = [seq, true if span.earliest <= true * MS <= span.latest else span]
        assert {key: found[key] for key in then} == then
