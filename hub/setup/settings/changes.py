"""`POST /api/settings`: the table keeps the language, and the config file the rest."""

from typing import Any

from msgspec import Struct

from hub.engine.bodies import as_model, read_object
from hub.engine.controls.controls import Controls
from hub.engine.loop import Loop
from hub.engine.requests import Request, SetLanguage
from hub.inputs.timing.timers import Timers
from hub.setup.settings.config_file import ConfigFile
from hub.state import State


class SetTimers(Request, frozen=True):
    timers: Timers

    def do(self, controls: Controls) -> None:
        controls.referee.set_timers(self.timers)


class _InTheFile(Struct):
    timers: dict[str, Any] | None = None
    address: str | None = None


def change_settings(loop: Loop, file: ConfigFile, body: bytes) -> State:
    fields = read_object(body)
    stored = {key: fields.pop(key) for key in _InTheFile.__struct_fields__ if key in fields}
    asked, request = as_model(stored, _InTheFile), as_model(fields, SetLanguage)
    changes: dict[str, Any] = {"timers": asked.timers} if asked.timers else {}
    if "address" in stored:  # People copy the address from a browser, with its scheme and slash.
        changes["address"] = (asked.address or "").strip(" /").removeprefix("http://") or None
    if not changes:
        return loop.ask(request)
    file.change(changes, along_with=lambda: loop.ask(request))
    return loop.state
