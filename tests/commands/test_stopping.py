import subprocess
import sys

from tests.support.programs import ROOT

TWICE = """
import signal
from hub.commands.wiring import running

with running() as (_, until_stopped):
    signal.raise_signal(signal.SIGTERM)
    signal.raise_signal(signal.SIGINT)
    until_stopped(None)
"""


def test_the_hub_stops_although_it_is_told_to_twice_at_once():
    assert subprocess.run([sys.executable, "-c", TWICE], cwd=ROOT, timeout=60).returncode == 0
