"""The history pages."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, Protocol

from babel.dates import format_time
from flask import Blueprint, Flask, Response, current_app, render_template, request

from web_dashboard import downloads
from web_dashboard.pacing import Pacer, Page
from web_dashboard.words import language

blueprint = Blueprint("history", __name__)


class HistoryApi(Protocol):
    """What these pages need from the hub's history. The templates say which fields they use."""

    def page(self, before: int | None, language: str) -> Any: ...
    def story(self, number: int, language: str) -> Any: ...
    def export(self, number: int | None, language: str, kind: str) -> bytes | None: ...


def add_to(app: Flask, history: HistoryApi) -> None:
    app.extensions |= {"history": history, "pacer": Pacer()}
    app.register_blueprint(blueprint)


@blueprint.get("/history")
@blueprint.get("/history/<int:number>")
def show(number: int | None = None) -> Page:
    return _in_turn(_games if number is None else partial(_game, number))


@blueprint.get("/history.<any(xlsx, csv):kind>")
@blueprint.get("/history/<int:number>.<any(xlsx, csv):kind>")
def download(kind: str, number: int | None = None) -> Page | Response:
    file, status = _in_turn(partial(_export, number, kind))
    if isinstance(file, str):
        return file, status
    name = "tablebell-games" if number is None else f"tablebell-game-{number}"
    return downloads.send(file, name, kind)


def _export(number: int | None, kind: str) -> Page:
    if (file := _history().export(number, language().id, kind)) is None:
        return render_template("history/unknown.html", number=number, trouble=None), 404
    return file, 200


def _in_turn(draw: Callable[[], Page]) -> Page:
    pacer: Pacer = current_app.extensions["pacer"]
    # The language is part of the key, so that nobody is handed a page in the previous language.
    return pacer.in_turn(f"{language().id} {request.full_path}", draw)


def _games() -> Page:
    page = _history().page(request.args.get("before", type=int), language().id)
    return render_template("history/games.html", page=page, trouble=page.trouble), 200


def _game(number: int) -> Page:
    story = _history().story(number, language().id)
    if not story.game:
        return render_template("history/unknown.html", number=number, trouble=story.trouble), 404
    moves = [move for move in story.moves if "all" in request.args or move.move not in story.minor]
    left_out = len(story.moves) - len(moves)
    told = {"game": story.game, "moves": moves, "left_out": left_out, "total": story.total}
    return render_template("history/game.html", **told, trouble=story.trouble), 200


@blueprint.app_template_filter("best_first")
def best_first(players: Sequence[Any]) -> list[Any]:
    """Sorts a game's players by score. The winners show whether a low score is the better one."""
    scored = [one for one in players if one.score is not None]
    most = max((one.score for one in scored), default=0)
    sign = 1 if any(one.won and one.score < most for one in scored) else -1
    ranked = sorted(scored, key=lambda one: (not one.won, sign * one.score))
    return ranked + [one for one in players if one.score is None]


@blueprint.app_template_filter("day")
def day(date: datetime) -> str:
    return language().say(date.astimezone(), "date")


@blueprint.app_template_filter("time_of_day")
def time_of_day(date: datetime) -> str:
    return format_time(date.astimezone(), "short", locale=language().locale)


def _history() -> HistoryApi:
    found: HistoryApi = current_app.extensions["history"]
    return found
