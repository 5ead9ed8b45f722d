"""A game's printed sheets, as a download."""

from collections.abc import Callable

from flask import Blueprint, Flask, Response, abort, current_app, request

from web_dashboard import downloads
from web_dashboard.table import table
from web_dashboard.words import language

blueprint = Blueprint("printing", __name__)

Print = Callable[[str, int, str, str], bytes]
"""Takes the game, the number of players, the language and the paper, and returns a PDF."""
USUAL_PLAYERS = 4
"""People often print before anybody has sat down."""
ON_LETTER = ("-US", "-CA", "-MX", "-PH", "-CL", "-CO")
"""The endings of the browsers' languages in countries that print on Letter paper."""


def add_to(app: Flask, draw: Print) -> None:
    app.extensions["print"] = draw
    app.register_blueprint(blueprint)


@blueprint.get("/sheets/<game>.pdf")
def sheets(game: str) -> Response:
    if not any(one.id == game and one.has_sheets for one in table().games()):
        abort(404, f"There are no sheets for {game!r}.")
    playing = sum(not player.out for player in table().state().players)
    paper = "letter" if (request.accept_languages.best or "").endswith(ON_LETTER) else "a4"
    draw: Print = current_app.extensions["print"]
    pdf = draw(game, playing if playing > 1 else USUAL_PLAYERS, language().id, paper)
    return downloads.send(pdf, f"tablebell-{game}", "pdf")
