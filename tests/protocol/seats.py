"""Plays a script on each of our seats, in virtual time. Times are in milliseconds.

A script is a list of times, each with a level of the button or the text of a message.
"""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from hub.inputs.timing.span import MS
from hub.sim.agenda import Agenda
from hub.sim.networks import Network
from hub.sim.seat import SimSeat
from tests.firmware import virtual
from tests.support.programs import ROOT

SCRIPTS = ROOT / "web_dashboard/static/js"
IN_BROWSER = Path(__file__).with_name("in_browser.js").read_text()


@dataclass
class Record:
    sent: list
    """Each message's time and text."""
    lights: list
    """Each time, with a colour or "off"."""


def firmware(script, until):
    pin = [step for step in script if isinstance(step[1], bool)]
    run = virtual.play(until, pin=pin, inbox=[step for step in script if step not in pin])
    return Record(run.shown("sent"), [(at, colour or "off") for at, colour in run.shown("light")])


def simulator(script, until):
    agenda, record = Agenda(), Record([], [])

    def send(message):
        record.sent.append((agenda.now / MS, message.decode()))

    def tell(text):
        seat.receive(text.replace("BOOT", json.loads(record.sent[0][1])["boot"]).encode())

    seat = SimSeat("a1", agenda, Network(0, 0), Random(1), send)
    for at, what in script:
        agenda.at(at * MS, partial(seat.press if isinstance(what, bool) else tell, what))
    for at in range(until + 1):
        agenda.run_until(at * MS)
        record.lights.append((at, "off" if seat.light.mode == "off" else seat.light.rgb))
    return record


def browser(page, script, until):
    def serve(route):
        if name := urlsplit(route.request.url).path.lstrip("/"):
            route.fulfill(path=SCRIPTS / name)
        else:
            route.fulfill(content_type="text/html", body="<!doctype html>")

    page.route("**/*", serve)  # Nothing leaves the browser.
    page.goto("http://localhost/")
    return Record(**page.evaluate(IN_BROWSER, [script, until]))
