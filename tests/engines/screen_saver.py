"""A desktop's screen saver on a bus of its own, which browsers ask to keep the screen on."""

import threading
from contextlib import contextmanager, suppress
from itertools import count

from jeepney import HeaderFields, message_bus, new_method_return
from jeepney.io.blocking import open_dbus_connection

from tests.engines.desktop import running
from tests.support.programs import need
from tests.support.waiting import until

BUS = """<busconfig><listen>{address}</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""
"""It names no services, so the bus starts none of the machine's own."""


class ScreenSaver:
    def __init__(self, address):
        self.address = address
        self.held_off = set()

    def serve(self, bus):
        cookies = count(1)
        with bus, suppress(OSError):
            while call := bus.receive():
                method = call.header.fields.get(HeaderFields.member)
                if method == "Inhibit":
                    self.held_off.add(cookie := next(cookies))
                    bus.send(new_method_return(call, "u", (cookie,)))
                elif method == "UnInhibit":
                    self.held_off.discard(call.body[0])
                    bus.send(new_method_return(call))


@contextmanager
def screen_saver(home):
    home.mkdir()
    saver = ScreenSaver(f"unix:path={home / 'socket'}")
    (home / "bus.conf").write_text(BUS.format(address=saver.address))
    with running([need("dbus-daemon"), f"--config-file={home / 'bus.conf'}"], home):
        until((home / "socket").exists, "the bus to start")
        bus = open_dbus_connection(saver.address)
        bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
        threading.Thread(target=saver.serve, args=(bus,), daemon=True).start()
        yield saver
