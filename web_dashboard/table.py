"""The table as the dashboard sees it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from flask import current_app

from hub.language import Language
from hub.state import Event, InstalledGame, Json, State


class TableApi(Protocol):
    def state(self) -> State: ...
    def games(self) -> Sequence[InstalledGame]: ...
    def language(self, id: str) -> Language: ...

    def ask(self, route: str, body: bytes) -> tuple[int, Json]:
        """The status and the answer to a POST to /api/ROUTE."""

    def watch(self, watcher: Callable[[Event], None]) -> None:
        """Have the watcher called with every event. It must not block."""


class Mocks(Protocol):
    """The demo's simulated hardware."""

    @property
    def seats(self) -> Sequence[str]: ...


def table() -> TableApi:
    found: TableApi = current_app.extensions["table"]
    return found
