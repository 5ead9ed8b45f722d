"""Each game's templates, styles, scripts and art, from the game's own folder."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, send_from_directory
from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    Template,
    TemplateNotFound,
    Undefined,
    pass_context,
)
from jinja2.runtime import Context
from markupsafe import Markup

from hub.state import InstalledGame

log = logging.getLogger(__name__)

STATIC = Path(__file__).parent / "static"

blueprint = Blueprint("games", __name__)


class GameTemplates(BaseLoader):
    """`games/ID.html` is a game's tv.html, `seat/games/ID.html` its phone.html, and
    `games/ID/NAME` any other of its templates."""

    def __init__(self, folders: dict[str, Path]) -> None:
        self._loaders = {id: FileSystemLoader(path / "templates") for id, path in folders.items()}

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str | None, Callable[[], bool] | None]:
        for id, loader in self._loaders.items():
            main = {f"games/{id}.html": "tv.html", f"seat/games/{id}.html": "phone.html"}
            name = main.get(template, template.removeprefix(f"games/{id}/"))
            if name != template:
                return loader.get_source(environment, name)
        raise TemplateNotFound(template)


def add_to(app: Flask, games: Sequence[InstalledGame]) -> None:
    folders = {game.id: Path(game.folder) for game in games if game.folder}
    frame = app.jinja_env
    frame.loader = ChoiceLoader([GameTemplates(folders), app.create_global_jinja_loader()])
    lenient = frame.overlay(undefined=Undefined)  # It has its own copy of the frame's macros.
    by_game = {game.id: frame if game.strict else lenient for game in games}
    logged: set[str] = set()

    @cache
    def find(id: str, name: str, plain: str | None) -> Template | None:
        with suppress(TemplateNotFound):
            return by_game[id].get_template(name)
        return by_game[id].get_template(plain) if plain else None

    @pass_context
    def game_template(context: Context, name: str, plain: str | None, **more: Any) -> Markup:
        """Render one of the game's templates, or the template `plain` if it is missing or fails."""
        id, values = context["state"]["lobby"]["game"], context.get_all() | more
        try:
            template = find(id, name, plain)
            return Markup(template.render(values) if template else "")
        except Exception as error:  # A mistake in a game's template must not freeze the screens.
            if app.testing:
                raise
            fault = f"{name} cannot be drawn: {type(error).__name__}: {error}"
            if fault not in logged:
                logged.add(fault)
                log.exception(fault)
            mark = Markup('<i hidden data-key="broken" data-broken="{}"></i>').format(name)
            return Markup(lenient.get_template(plain).render(values) if plain else "") + mark

    @cache
    def art(*names: str) -> str | None:
        """The address of the first of these pictures that exists: `art("ID/cover")`."""
        for name in names:
            id, _, own = name.partition("/")
            if id in folders and (folders[id] / "static" / "art" / f"{own}.svg").is_file():
                return f"/games/{id}/art/{own}.svg"
            if (STATIC / "art" / f"{name}.svg").is_file():
                return f"/static/art/{name}.svg"
        return None

    frame.globals |= {
        "game_template": game_template,
        "art": art,
        "game_files": partial(_addresses, folders),
    }
    app.extensions["game_folders"] = folders
    app.register_blueprint(blueprint)


def _addresses(folders: dict[str, Path], name: str) -> dict[str, str]:
    """Return the URL of each game's static file of this name, such as tv.css, by game id."""
    return {
        id: f"/games/{id}/{name}"
        for id, path in folders.items()
        if (path / "static" / name).is_file()
    }


@blueprint.get("/games/<id>/<path:name>")
def static_file(id: str, name: str) -> Response:
    if id not in _folders():
        abort(404, f"There is no game {id!r}.")
    return send_from_directory(_folders()[id] / "static", name)


def _folders() -> dict[str, Path]:
    folders: dict[str, Path] = current_app.extensions["game_folders"]
    return folders
