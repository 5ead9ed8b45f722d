import os
import pty
import random
import select
import socket
import time
import tty
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from hub.inputs.devices.inputs import Heard
from hub.inputs.devices.protocol import MAX_MESSAGE
from hub.inputs.devices.usb import links
from hub.inputs.devices.usb import ports as serial_ports
from hub.inputs.devices.usb.links import Lines, SerialLinks
from tests.support.devices import Inbox, as_ordinary_user, ordinary_users_folder
from tests.support.waiting import until

BOOT_NOISE = b"\xff\x00ets Jun  8 2016 00:22:57\r\n\r\nrst:0x1 (POWERON_RESET)\r\n\x80\xfe"


class Board:
    """The far end of a pty, behind a name that survives replugging."""

    def __init__(self, name):
        self.name = name
        self.plug()

    def plug(self):
        self.end, self.held = pty.openpty()
        tty.setraw(self.held)
        self.name.symlink_to(os.ttyname(self.held))

    def close(self):
        self.name.unlink()
        os.close(self.end)
        os.close(self.held)

    def write(self, data):
        os.write(self.end, data)

    def read(self):
        data = b""
        while select.select([self.end], [], [], 0.05)[0]:
            data += os.read(self.end, 65536)
        return data

    def read_up_to(self, end):
        pieces = []
        until(lambda: pieces.append(self.read()) or b"".join(pieces).endswith(end), repr(end))
        return b"".join(pieces)

    def greet(self, inbox, hello=b"{hello}"):
        """Repeats itself as a seat does, since opening a port empties it. Gives the link."""

        def heard():
            self.write(hello + b"\r\n")
            return [item for item in inbox if isinstance(item, Heard) and item.message == hello]

        return until(heard, "the hello")[0].link


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path / "ttyUSB0")) as board:
        yield board


@pytest.fixture
def start(inbox, monkeypatch):
    monkeypatch.setattr(links, "RETRY", 0.02)
    monkeypatch.setattr(links, "SCAN", 0.02)
    with ExitStack() as stack:
        yield lambda *ports: stack.enter_context(
            closing(SerialLinks(map(str, ports), inbox.append))
        ).start()


def usb(monkeypatch, *ports):
    found = [SimpleNamespace(device=os.path.realpath(n), vid=v, pid=p) for n, v, p in ports]
    monkeypatch.setattr(serial_ports, "comports", lambda: found)


def after_hellos(inbox, count):
    def others():
        messages = [message for _, message in inbox.messages() if message != b"{hello}"]
        return len(messages) >= count and messages

    return until(others, f"{count} messages")


def test_messages_survive_boot_noise_splits_and_long_lines(board, start, inbox):
    start(board.name)
    link = board.greet(inbox)
    for piece in (BOOT_NOISE, b'{"a"', b":1}\r", b"\n{" + b"x" * 2000, b"{tail}\n{2}\n{3}\n"):
        board.write(piece)
    assert after_hellos(inbox, 3) == [b'{"a":1}', b"{2}", b"{3}"]
    assert (link.kind, link.byte_us, inbox[0].seat) == ("serial", 0, None)
    link.send("a1", b"{ping}")
    link.send("a1", b"{light}")
    assert board.read_up_to(b"{light}\n") == b"\n{ping}\n{light}\n"


def test_unplugging_in_mid_line_is_a_trouble_until_replugged(board, start, inbox):
    start(board.name)
    link = board.greet(inbox)
    board.write(b'{"half')
    board.close()
    until(lambda: "Nothing is plugged in" in inbox.troubles(), "the trouble")
    link.send("a1", b"{lost}")
    board.plug()
    assert board.greet(inbox, b"{again}") is link
    assert set(after_hellos(inbox, 1)) == {b"{again}"}
    assert inbox.troubles() == ""


def test_a_seat_that_stops_reading_blocks_nothing_and_loses_only_old_lines(board, start, inbox):
    start(board.name)
    link = board.greet(inbox)
    for _ in range(20):
        for _ in range(250):
            link.send("a1", b"{" + b"x" * 94 + b"}")
        until(link._unsent.empty, "the lines to be written or lost")
    received = board.read()
    assert len(received) < 5000 * 97
    link.send("a1", b"{fresh}")
    assert (received + board.read_up_to(b"{fresh}\n")).endswith(b"\n{fresh}\n")


def test_a_socket_url_is_a_port(start, inbox):
    with socket.create_server(("127.0.0.1", 0)) as server:
        start(f"socket://127.0.0.1:{server.getsockname()[1]}")
        with server.accept()[0] as seat:
            until(lambda: seat.send(b"{hello}\n") and inbox.messages(), "the hello")
            inbox[0].link.send("a1", b"{ping}")
            assert seat.recv(100) == b"\n{ping}\n"


def test_a_port_held_by_another_program_is_named(board, start, inbox):
    with serial_ports.open_port(str(board.name)):
        start(board.name)
        assert "Another program has" in until(inbox.troubles)
    until(lambda: not inbox.troubles(), "the trouble to clear")


@pytest.mark.parametrize("name", ["loop://", "socket://127.0.0.1", os.devnull])
def test_what_is_no_serial_port_is_named(start, inbox, name):
    start(name)
    assert f"{name} does not open as a serial port" in until(inbox.troubles)


def test_a_port_that_the_user_may_not_open_names_the_group():
    imports = "import queue; from hub.inputs.devices.usb.links import SerialLinks"
    script = "q = queue.Queue(); SerialLinks(['tty'], q.put).start(); print(q.get().text)"
    with ordinary_users_folder() as folder:
        (folder / "tty").touch(mode=0)
        assert "usermod -aG dialout" in as_ordinary_user(imports, script, cwd=folder)


@pytest.mark.parametrize(("ids", "byte_us"), [((0x1A86, 0x7523), 85), ((0x303A, 0x1001), 0)])
def test_auto_finds_a_board_plugged_in_later(board, start, inbox, monkeypatch, ids, byte_us):
    usb(monkeypatch)
    start("auto")
    usb(monkeypatch, (board.name, *ids))
    assert board.greet(inbox).byte_us == byte_us


def test_auto_leaves_other_gadgets_alone(monkeypatch):
    usb(monkeypatch, ("/gps", 0x1546, 0x01A7), ("/uart", None, None), ("/seat", 0x10C4, 0xEA60))
    assert serial_ports.likely_seats() == ["/seat"]


def test_a_port_both_named_and_found_is_opened_once(board, start, inbox, monkeypatch):
    usb(monkeypatch, (board.name, 0x10C4, 0xEA60))
    start("auto", board.name, board.name)
    board.greet(inbox)
    assert inbox.troubles() == ""


@pytest.mark.parametrize("ports", [["auto"], ["ttyACM1"]])
def test_a_lent_board_is_left_alone_when_it_comes_back_under_a_new_name(
    inbox, tmp_path, monkeypatch, ports
):
    monkeypatch.setattr(links, "RETRY", 0.01)
    monkeypatch.setattr(links, "SCAN", 0.01)
    monkeypatch.chdir(tmp_path)
    usb(monkeypatch)
    with closing(SerialLinks(ports, inbox.append)) as cables, ExitStack() as stack:
        cables.start()
        with cables.lent("ttyACM0"):
            board = stack.enter_context(closing(Board(tmp_path / "ttyACM1")))
            usb(monkeypatch, (board.name, 0x303A, 0x4001))
            time.sleep(0.1)
            serial_ports.open_port("ttyACM1").close()
        assert board.greet(inbox)


def cut_up(stream, chance):
    while stream:
        size = chance.choice([1, 2, 7, 64, MAX_MESSAGE, 4096])
        yield stream[:size]
        stream = stream[size:]


@pytest.mark.parametrize("seed", range(5))
def test_fuzz_every_whole_message_comes_out_however_the_bytes_are_cut(seed):
    chance = random.Random(seed)

    def noise(length, without):
        return chance.randbytes(length * 2).translate(None, without)[:length]

    for _ in range(200):
        stream, sent = b"", []
        for _ in range(8):
            length = chance.choice(
                [0, 5, 80, MAX_MESSAGE - 2, MAX_MESSAGE - 1, MAX_MESSAGE, 3 * MAX_MESSAGE]
            )
            message = b"{" + noise(length, b"\r\n")
            stream += noise(chance.choice([0, 30, 3000]), b"{") + message
            stream += chance.choice([b"\n", b"\r\n", b"\r"])
            sent += [message] if len(message) <= MAX_MESSAGE else []
        lines = Lines()
        assert [m for piece in cut_up(stream, chance) for m in lines.feed(piece)] == sent


def test_an_endless_line_takes_no_more_memory():
    lines = Lines()
    for _ in range(1000):
        assert lines.feed(b"{" * 4096) == []
    assert len(lines._partial) <= MAX_MESSAGE + 1
    assert lines.feed(b"\n{next}\n") == [b"{next}"]
