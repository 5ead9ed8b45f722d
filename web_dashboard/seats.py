"""The seat page, and the seat protocol for any page.

The hub's messages go down the page's event stream, and the page's messages come up by POST.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Protocol
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec
from flask import Blueprint, Flask, Response, abort, current_app, request
from werkzeug.wrappers import Request

from web_dashboard import access, api, pages
from web_dashboard.streams import BACKLOG, Stream, event

UP = "/seat/up"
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
    shortcut = _Shortcut(app.wsgi_app, web_seats, app.extensions["access"])
    app.wsgi_app = shortcut  # type: ignore[method-assign]


@dataclass(frozen=True)
class _Shortcut:
    """Takes the pages' messages ahead of Flask, as twenty phones send eighty of them a second.

    Whatever is to be refused goes on to the app, which says why.
    """

    app: WSGIApplication
    web_seats: WebSeatsApi
    admits: access.Access

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if (environ["REQUEST_METHOD"], environ["PATH_INFO"]) == ("POST", UP):
            asked = Request(environ)
            fits = 0 < (asked.content_length or 0) <= api.BODY_BYTES
            if fits and access.has_key(asked, self.admits.key):
                body = asked.get_data()
                with suppress(ValueError):
                    self.web_seats.receive(body)
                    start_response("200 OK", [("Content-Length", "0")])
                    return ()
                environ["wsgi.input"] = BytesIO(body)
        return self.app(environ, start_response)


@blueprint.get("/seat")
def page() -> str:
    return pages.whole("seat")


@blueprint.post(UP)
def up() -> Response:
    try:
        _web_seats().receive(api.request_body())
    except ValueError as error:
        abort(400, str(error))
    return Response()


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
