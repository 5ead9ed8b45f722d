"""A radio that retries by itself and, as an ESP32's does, raises at a second `connect`.

The router ignores the addresses in `world.setup["ignored"]`.
"""

import world

STA_IF = 0


class WLAN:
    PM_NONE = 0

    def __init__(self, interface):
        self._active = False
        self._wanted = None
        self._mac = world.setup["mac"]

    def active(self, active):
        self._active = active
        world.report("pm", None)

    def config(self, mac=None, **settings):
        if mac and (self._active or mac[0] & 1):
            raise OSError("Wifi Invalid MAC Address")
        if mac:
            self._mac = mac.hex()
            world.report("mac", self._mac)
        if settings and not self._active:
            raise OSError("Wifi Not Started")
        for name, value in settings.items():
            world.report(name, value)

    def connect(self, name, password):
        if self._wanted or not self._active:
            raise OSError("Wifi Internal Error")
        self._wanted = [name, password]
        world.report("joining", self._wanted)

    def disconnect(self):
        self._wanted = None

    def isconnected(self):
        if self._mac in world.setup.get("ignored", ()):
            return False
        return self._wanted is not None and self._wanted == world.setup["router"]
