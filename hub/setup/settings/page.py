"""All that the settings page shows beside the state, and the routes that it posts to."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import firmware
from hub.engine.api import Route
from hub.engine.bodies import as_model, read_object
from hub.engine.controls.controls import Controls
from hub.engine.loop import Loop
from hub.engine.requests import Request
from hub.inputs.devices.usb.links import SerialLinks
from hub.language import Language
from hub.setup.doctor.from_inside import check_from_inside
from hub.setup.findings import Finding
from hub.setup.flash import image
from hub.setup.rig import Plan
from hub.setup.settings import report
from hub.setup.settings.config_file import ConfigFile
from hub.setup.settings.deck_files import AddDeck, DeckFiles, DeckList, RemoveDeck
from hub.setup.settings.pace import Pace, paces
from hub.setup.settings.pairing import Pairing, PairingJob, SetUpSeat
from hub.state import Json, Record, State, as_json
from hub.store.decks import Decks
from hub.store.history import History

Asked = TypeVar("Asked", bound=Request)


class TryButtons(Request, frozen=True):
    on: bool

    def answer(self, controls: Controls) -> None:
        super().answer(controls)
        controls.button_test.switch(self.on)


class SeatLine(Record, frozen=True):
    id: str
    player: str | None
    firmware: str | None
    old: bool
    well: bool
    finding: str


class CheckLine(Record, frozen=True):
    verdict: str
    text: str


class BoardLine(Record, frozen=True):
    port: str
    name: str
    seat: str | None


class SettingsView(Record, frozen=True):
    paces: Sequence[Pace]
    address: str | None
    decks: DeckList
    checks: Sequence[CheckLine]
    seats: Sequence[SeatLine]
    boards: Sequence[BoardLine]
    hotspot: str | None
    """The hotspot's name, if the hub has one."""
    job: PairingJob | None
    no_set_up: str | None
    """Why no seat can be set up now."""
    firmware: str = firmware.VERSION
    image_mb: int = image.MOST_MB


class SettingsPage:
    def __init__(
        self,
        loop: Loop,
        plan: Plan,
        config: ConfigFile,
        decks: Decks,
        usb: SerialLinks,
    ) -> None:
        self._loop, self._plan, self._config, self._usb = loop, plan, config, usb
        self._decks = DeckFiles(plan.data / "decks", decks, lambda: loop.state)
        self._pairing = Pairing(plan, lambda: loop.state, usb, config)
        self.routes: dict[str, Route] = {
            "settings/deck": self._upload,
            "settings/remove-deck": partial(self._do, RemoveDeck, self._decks.remove),
            "settings/seat": partial(self._do, SetUpSeat, self._pairing.start),
            "settings/buttons": lambda body: loop.ask(as_model(read_object(body), TryButtons)),
        }

    def view(self, state: State) -> Json:
        found = list(check_from_inside(self._plan, self._config.load, state))
        hotspot = self._pairing.hotspot
        view = SettingsView(
            paces=list(paces(self._config.config.timers)),
            address=self._config.config.address,
            decks=self._decks.listed(),
            checks=[CheckLine(one.verdict, one.text) for one in found if not _seat_of(one)],
            seats=list(_seats(state, found)),
            boards=[
                BoardLine(port, Path(port).name, seat) for port, seat in self._usb.boards().items()
            ],
            hotspot=hotspot.name if hotspot else None,
            job=self._pairing.job,
            no_set_up=self._pairing.why_not(),
        )
        json: Json = as_json(view, state.language)
        return json

    def report(self, state: State) -> bytes:
        found = list(check_from_inside(self._plan, self._config.load, state))
        return report.write(
            found, state.seats, self._config.config.timers, History(self._plan.data)
        )

    def preview(self, name: str, language: Language) -> Json | None:
        preview = self._decks.preview(name, language)
        json: Json | None = as_json(preview, language) if preview else None
        return json

    def workbook(self, game: str | None, name: str | None, language: Language) -> bytes | None:
        return self._decks.workbook(game, name, language)

    def _upload(self, body: bytes) -> Json:
        uploaded = self._decks.add(as_model(read_object(body), AddDeck))
        json: Json = as_json(uploaded, self._loop.state.language)
        return json

    def _do(self, kind: type[Asked], deed: Callable[[Asked], None], body: bytes) -> State:
        """Have the table check the request, then do the slow work on this thread instead of its."""
        asked = as_model(read_object(body), kind)
        state = self._loop.ask(Request(rev=asked.rev, page_tap=asked.page_tap))
        deed(asked)
        return state


def _seats(state: State, found: Sequence[Finding]) -> Iterator[SeatLine]:
    heard = {seat.id: seat for seat in state.seats}
    for finding in found:
        if id := _seat_of(finding):
            seat = heard.get(id)
            version = seat.firmware if seat and seat.link in ("mqtt", "serial") else None
            old = version is not None and _numbers(version) < _numbers(firmware.VERSION)
            player = seat.player if seat else None
            yield SeatLine(id, player, version, old, finding.verdict == "ok", finding.text)


def _seat_of(finding: Finding) -> str | None:
    return finding.about.removeprefix("seat ") if finding.about.startswith("seat ") else None


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)]
