"""The QR code in a terminal, for a hub that has no screen of its own."""

import pytest
import zxingcpp
from click.testing import CliRunner
from PIL import Image

from hub.commands import inviting, main
from hub.inputs.devices.web.table_key import table_key

HALVES = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}


def key(data, *flags):
    return CliRunner().invoke(main, ["key", "--data", str(data), *flags])


def scan(output):
    lines = [line for line in output.splitlines() if line and set(line) <= set(HALVES)]
    pixels = bytes(HALVES[one][half] for line in lines for half in (0, 1) for one in line)
    picture = Image.frombytes("L", (len(lines[0]), 2 * len(lines)), pixels)
    (code,) = zxingcpp.read_barcodes(picture.resize((400, 400), Image.Resampling.NEAREST))
    return code.text


@pytest.mark.parametrize(
    ("config", "address"), [("", "192.0.2.7:9000"), ('address = "hub.example"', "hub.example:9000")]
)
def test_a_phone_can_scan_the_key_from_the_terminal(tmp_path, monkeypatch, config, address):
    monkeypatch.setattr(inviting, "own_address", lambda: "192.0.2.7")
    (tmp_path / "config.toml").write_text(config)
    link = f"http://{address}/seat?key={table_key(tmp_path)}"
    output = key(tmp_path, "--port", "9000").output
    assert scan(output) == link
    assert link in output


def test_it_gives_no_code_that_cannot_work(tmp_path):
    assert "No hub has run" in key(tmp_path).output
    assert list(tmp_path.iterdir()) == []
    table_key(tmp_path)
    assert "No phone can reach" in key(tmp_path, "--host", "127.0.0.1").output
