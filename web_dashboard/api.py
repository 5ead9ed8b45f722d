"""The HTTP API. The table reads and judges each request; this only carries it."""

from functools import partial

import msgspec
from flask import Blueprint, Response, abort, current_app, request

from hub.language import Text
from hub.state import Json, state_json
from web_dashboard import invitation
from web_dashboard.screens import LIVE, Viewer
from web_dashboard.streams import WRITE, Stream, Streams
from web_dashboard.table import table

BODY_BYTES = 64 * 1024

blueprint = Blueprint("api", __name__, url_prefix="/api")


def answer(status: int, body: Json) -> Response:
    return Response(msgspec.json.encode(body), status, mimetype="application/json")


@blueprint.get("/state")
def state() -> Response:
    return answer(200, state_json(table().state()))


@blueprint.get("/events")
def events() -> Response:
    return stream_to(new_stream(viewer()))


def viewer() -> Viewer | None:
    """Return the page that asks for the stream, or None if a program asks for the raw state."""
    page, seat, offer = (request.args.get(name) for name in ("page", "seat", "offer"))
    if page not in (None, *LIVE):
        abort(400, f"The page must be one of: {', '.join(LIVE)}.")
    if page is None:
        return None
    touch = bool(request.args.get("touch"))
    return Viewer(page, seat or None, offer, invitation.remote_host(), touch)


def new_stream(viewer: Viewer | None, greeting: bytes = b"") -> Stream:
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    return Stream(viewer, gone, greeting)


def stream_to(stream: Stream) -> Response:
    streams: Streams = current_app.extensions["streams"]
    if not streams.join(stream):
        abort(503, Text("Too many screens are watching this table. Close one, then try again."))
    body = streams.events(stream, request.environ.get(WRITE))
    response = Response(body, mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"  # Otherwise nginx holds the events back.
    response.call_on_close(partial(streams.leave, stream))
    return response


@blueprint.post("/<path:route>")
def write(route: str) -> Response:
    return answer(*table().ask(route, request_body()))


def request_body(most: int = BODY_BYTES) -> bytes:
    if (request.content_length or 0) > most:
        abort(413, f"A request can have at most {most // 1024} KiB.")
    return request.get_data()
