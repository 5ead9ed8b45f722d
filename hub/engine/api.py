"""Takes a request's bytes from the dashboard, and returns an HTTP status and an answer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from hub import installed
from hub.engine.loop import Loop, Watcher
from hub.engine.play.broken import BrokenGame
from hub.engine.requests import ROUTES, read_request
from hub.games.moves import Malformed, Refused
from hub.language import Language, Text, reason
from hub.state import InstalledGame, Json, State, state_json
from hub.store.journal.errors import JournalError

Route = Callable[[bytes], State | Json]


class Api:
    def __init__(self, loop: Loop, more_routes: Mapping[str, Route]) -> None:
        self._loop = loop
        self._games = installed.games()
        self._routes = {route: partial(self._request, route) for route in ROUTES} | {**more_routes}

    def state(self) -> State:
        return self._loop.state

    def games(self) -> Sequence[InstalledGame]:
        return self._games

    def language(self, id: str) -> Language:
        return installed.catalogues().get(id)

    def watch(self, watcher: Watcher) -> None:
        self._loop.watch(watcher)

    def ask(self, route: str, body: bytes) -> tuple[int, Json]:
        if route not in self._routes:
            why = " Mock pins need `--gpio mock`." if route == "mock/pin" else ""
            return 404, {"error": f"There is no POST /api/{route}.{why}"}
        try:
            answer = self._routes[route](body)
            return 200, state_json(answer) if isinstance(answer, State) else answer
        except Malformed as error:
            return 400, self._error(reason(error))
        except (Refused, BrokenGame) as error:
            return 409, self._error(reason(error))
        except JournalError as error:
            return 503, self._error(reason(error))
        except TimeoutError:
            return 503, self._error(
                Text("The hub's disk does not answer. The request may still count.")
            )

    def _error(self, sentence: str) -> Json:
        return {"error": self.state().language(sentence)}

    def _request(self, route: str, body: bytes) -> State:
        return self._loop.ask(read_request(route, body))
