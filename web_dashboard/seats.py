"""The seat page, and the seat protocol for any page.

The hub's messages go down the page's event stream, and the page's messages come up by POST.
"""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

import msgspec
from flask import Blueprint, Flask, Response, abort, current_app, request

from web_dashboard import api, pages
from web_dashboard.streams import BACKLOG, Stream, event

LINE_NAME = re.compile(r"[a-z0-9]{8,64}")

blueprint = Blueprint("seats", __name__)


@dataclass(frozen=True)
class StreamLine:
    stream: Stream

    def gone(self) -> bool:
        return self.stream.gone()

    def send(self, seat: str, message: bytes) -> None:
        if self.stream.queue.qsize() < BACKLOG:
            self.stream.queue.put(event("seat", {"seat": seat, "message": msgspec.Raw(message)}))


class WebSeatsApi(Protocol):
    """The hub's end of the lines."""

    def phone_id(self, kept: str) -> str: ...
    def connect(self, name: str, line: StreamLine) -> None: ...
    def disconnect(self, name: str, line: StreamLine) -> None: ...

    def receive(self, body: bytes) -> None:
        """Take a message from a page. Raises `ValueError` if it is malformed."""


def add_to(app: Flask, web_seats: WebSeatsApi) -> None:
    app.extensions["web_seats"] = web_seats
    app.register_blueprint(blueprint)


@blueprint.get("/seat")
def page() -> str:
    return pages.whole("seat")


@blueprint.post("/seat/up")
def up() -> Response:
    try:
        _web_seats().receive(api.request_body())
    except ValueError as error:
        abort(400, str(error))
    return api.answer(200, {})


@blueprint.before_app_request
def events_with_a_line() -> Response | None:
    """With `line`, /api/events also carries the page's seats."""
    name = request.args.get("line")
    if request.endpoint != "api.events" or name is None:
        return None
    viewer = api.viewer()
    if viewer is None:  # This is the settings page, which has no seats.
        return None
    if not LINE_NAME.fullmatch(name):
        abort(400, "A line needs a name of 8 to 64 small letters and digits.")
    if viewer.page == "seat":
        viewer = replace(viewer, seat=_web_seats().phone_id(viewer.seat or ""))
    line = StreamLine(api.new_stream(viewer, greeting=event("line", {"seat": viewer.seat})))
    response = api.stream_to(line.stream)
    _web_seats().connect(name, line)
    response.call_on_close(partial(_web_seats().disconnect, name, line))
    return response


def _web_seats() -> WebSeatsApi:
    found: WebSeatsApi = current_app.extensions["web_seats"]
    return found
