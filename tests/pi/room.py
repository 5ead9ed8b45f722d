"""What is around the virtual Pi: hands on its buttons, and a phone's camera and radio."""

import html
import re
import shlex
import subprocess
import time

from hub.store.config import Config
from tests.pi.guest import eventually

WIRING = Config()
IN_THE_ROOM = "sudo ip netns exec room"
PAUSE = 1.6
"""Longer than the guard takes a second press for part of the first."""


def tap(pi, *buttons, seconds=0.1):
    time.sleep(PAUSE)
    pins = " ".join(str(WIRING.pins[button]) for button in buttons)
    pi.run(f"sudo chrt --fifo 50 press {seconds} {pins}")  # So that the hub cannot slow the bounce.


def hold(pi, *buttons):
    tap(pi, *buttons, seconds=2)


def lit(pi, *buttons):
    files = (f"/run/header/sim_gpio{WIRING.lamps[button]}/value" for button in buttons)
    return [level == "1" for level in pi.run(f"cat {' '.join(files)}").split()]


def read_code(picture):
    decode = ["zbarimg", "--quiet", "--raw", "--nodbus", picture]
    return subprocess.run(decode, capture_output=True, text=True).stdout.strip()


def scan(pi, screen):
    """What each code on a screen says, to a decoder that is not ours."""
    said = []
    for path in re.findall(r'<img class="code" src="([^"]+)"', screen):
        svg = pi.fetch("GET", html.unescape(path)).body
        png = pi.disk.with_name("code.png")
        subprocess.run(["rsvg-convert", "--width=400", "--output", png], input=svg, check=True)
        said.append(read_code(png))
    return said


def join(pi, wifi_code):
    """The address that the second radio is given."""
    fields = dict(re.findall(r"(\w):((?:\\.|[^;])*);", wifi_code.removeprefix("WIFI:")))
    assert fields["T"] == "WPA"
    return pi.run(f"sudo join-wifi {shlex.join([fields['S'], fields['P']])}").splitlines()[-1]


def wait_for_network(pi, name):
    eventually(lambda: pi.network() == ["100 (connected)", name], f"the Pi to be on {name}")
