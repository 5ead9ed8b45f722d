"""The settings page. Its writes are API routes like any other, but may carry a file."""

from pathlib import PurePath
from typing import Protocol

from flask import Blueprint, Flask, Response, abort, current_app, redirect, render_template, request
from werkzeug.wrappers import Response as BaseResponse

from hub.language import Language, Text
from hub.state import Json, State, state_json
from web_dashboard import api, downloads, words
from web_dashboard.table import table

UPLOAD_BYTES = {"deck": 1_340_000, "seat": 4_010_000}
"""The limits allow for Base64, which makes a file a third bigger."""

blueprint = Blueprint("settings", __name__)


class SettingsApi(Protocol):
    def view(self, state: State) -> Json:
        """Return what the settings page shows. The templates say which fields they need."""

    def report(self, state: State) -> bytes:
        """Return the report that an owner can send us, as JSON."""

    def preview(self, name: str, language: Language) -> Json | None:
        """Return what a deck's own page shows, or None if there is no such deck."""

    def workbook(self, game: str | None, name: str | None, language: Language) -> bytes | None:
        """A deck as .xlsx, or with no name that game's built-in one. None if it cannot be had."""


def add_to(app: Flask, settings: SettingsApi) -> None:
    app.extensions["settings"] = settings
    app.register_blueprint(blueprint)


@blueprint.get("/settings")
def page() -> str:
    state = table().state()
    words.speak(state.language)
    view = _settings().view(state)
    return render_template("settings/page.html", state=state_json(state), view=view)


@blueprint.get("/settings/report.json")
def report() -> Response:
    return downloads.send(_settings().report(table().state()), "tablebell-report", "json")


@blueprint.get("/settings/deck")
def deck() -> str | BaseResponse:
    if (preview := _settings().preview(request.args.get("name", ""), words.language())) is None:
        return redirect("/settings")
    return render_template("settings/deck.html", **preview)


@blueprint.get("/settings/deck.xlsx")
def workbook() -> Response:
    game, name = request.args.get("game"), request.args.get("name")
    if (file := _settings().workbook(game, name, words.language())) is None:
        abort(404, Text("That deck is gone, or has a fault, or its game is under way."))
    return downloads.send(file, PurePath(name).stem if name else f"tablebell-{game}", "xlsx")


@blueprint.post("/api/settings/<any(deck, seat):what>")
def upload(what: str) -> Response:
    return api.answer(*table().ask(f"settings/{what}", api.request_body(UPLOAD_BYTES[what])))


def _settings() -> SettingsApi:
    found: SettingsApi = current_app.extensions["settings"]
    return found
