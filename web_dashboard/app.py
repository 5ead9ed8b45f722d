"""The Flask app."""

from functools import partial
from typing import Any

import msgspec
from flask import Flask, Response, request
from flask.templating import Environment
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from web_dashboard import (
    access,
    api,
    game_files,
    invitation,
    let_in,
    pages,
    phones,
    questions,
    release,
    words,
)
from web_dashboard.screens import Screens
from web_dashboard.streams import Streams
from web_dashboard.table import Mocks, TableApi


def create_app(table: TableApi, admits: access.Access, mocks: Mocks | None = None) -> Flask:
    app = Flask("web_dashboard")
    app.jinja_env = Templates(app)
    app.jinja_env.globals["bottom_row"] = phones.bottom_row
    app.jinja_env.globals["in_columns"] = phones.in_columns
    app.jinja_env.globals["places_at"] = phones.places
    app.jinja_env.globals["asks_who"] = questions.asks_who
    streams = Streams(table.state(), partial(Screens, app))
    table.watch(streams.tell)
    streams.tell(table.state())  # The state may have changed before the watcher was added.
    app.extensions |= {"table": table, "access": admits, "mocks": mocks, "streams": streams}
    words.add_to(app)
    app.before_request(access.guard)
    app.after_request(access.add_headers)
    app.register_error_handler(HTTPException, _refusal)
    app.register_blueprint(api.blueprint)
    app.register_blueprint(pages.blueprint)
    game_files.add_to(app, table.games())
    invitation.add_to(app)
    let_in.add_to(app)
    release.add_to(app, app.extensions["game_folders"].values())
    return app


def _refusal(error: HTTPException) -> Response:
    status = error.code or 500
    unknown = f"There is no {request.method} {request.path}."
    known = request.url_rule or status == 401
    cause = words.language()(error.description or "") if known else unknown
    response = api.answer(status, {"error": cause})
    return let_in.locked(response) if status == 401 else response


class Templates(Environment):
    """Jinja, set to escape everything and to fail on an undefined name."""

    def __init__(self, app: Flask) -> None:
        super().__init__(app, autoescape=True, auto_reload=False, undefined=StrictUndefined)
        self.trim_blocks = self.lstrip_blocks = True
        self.filters["json"] = _json
        self.globals["touch"] = False


def _json(value: Any) -> Markup:
    """Encode the value as JSON that is safe in an attribute in single quotes."""
    text = msgspec.json.encode(value, enc_hook=str).decode()
    return Markup(text.replace("&", "\\u0026").replace("'", "\\u0027").replace("<", "\\u003c"))
