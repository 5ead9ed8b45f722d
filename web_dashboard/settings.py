"""The settings page. Its writes are API routes like any other, but may carry a file."""

from io import BytesIO
from pathlib import PurePath
from typing import Protocol

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    current_app,
    render_template,
    request,
    send_file,
)

from hub.language import Language, Text
from hub.state import Json, State, state_json
from web_dashboard import api, words
from web_dashboard.table import table

UPLOAD_BYTES = {"deck": 2**18, "seat": 4_010_000}
"""The limits allow for Base64, which makes a file a third bigger."""

blueprint = Blueprint("settings", __name__)


class SettingsApi(Protocol):
    def view(self, state: State) -> Json:
        """Return what the settings page shows. The templates say which fields they need."""

    def sheet(self, game: str | None, name: str | None, language: Language) -> bytes | None:
        """A game's deck as CSV, or with no name the built-in one."""


def add_to(app: Flask, settings: SettingsApi) -> None:
    app.extensions["settings"] = settings
    app.register_blueprint(blueprint)


@blueprint.get("/settings")
def page() -> str:
    state = table().state()
    words.speak(state.language)
    view = _settings().view(state)
    return render_template("settings/page.html", state=state_json(state), view=view)


@blueprint.get("/settings/deck.csv")
def sheet() -> Response:
    name = request.args.get("name") or None
    if (csv := _settings().sheet(request.args.get("game"), name, words.language())) is None:
        abort(404, Text("That deck is gone, or has a fault."))
    saved_as = f"{PurePath(name).stem if name else 'tablebell-deck'}.csv"
    return send_file(BytesIO(csv), "text/csv", as_attachment=True, download_name=saved_as)


@blueprint.post("/api/settings/<any(deck, seat):what>")
def upload(what: str) -> Response:
    return api.answer(*table().ask(f"settings/{what}", api.request_body(UPLOAD_BYTES[what])))


def _settings() -> SettingsApi:
    found: SettingsApi = current_app.extensions["settings"]
    return found
