"""Draws one state's screens. What several of them have in common is drawn once."""

from dataclasses import dataclass
from typing import Any

from flask import Flask
from markupsafe import Markup

from hub.language import ENGLISH, Language
from hub.state import Json, as_json
from web_dashboard import phones, words

LIVE = ("tv", "seat", "host")
"""The pages that follow the state, in the order in which they are drawn."""


@dataclass(frozen=True)
class Viewer:
    """All that one browser's screen depends on, besides the state."""

    page: str
    seat: str | None = None
    own_language: str | None = None
    host: str | None = None
    """The address by which the browser reached the hub, if it is on another machine."""
    touch: bool = False
    """Whether the TV's page is on a touch screen."""


class Screens:
    """Draws the screens of one state. It needs no request or app context, so any thread can."""

    def __init__(self, app: Flask, state: Json, language: Language) -> None:
        # A right-to-left name is isolated here as it is in a sentence, so that it cannot reorder
        # the text around it.
        shown = [one | {"label": ENGLISH.say(one["label"])} for one in state["players"]]
        state = state | {"players": shown}
        self._app = app
        self._state = state
        self._language = language
        self._drawn: dict[object, Markup] = {}
        self._names = {
            "state": state,
            "game": state["game"],
            "players": {player["name"]: player for player in state["players"]},
            "player_names": [player["name"] for player in state["players"]],
            "seats": {seat["id"]: seat for seat in state["seats"]},
            "seats_of": phones.seats_of,
            "games": as_json(tuple(app.extensions["table"].games()), language),
            "shared": self._shared,
        }

    def screen(self, viewer: Viewer) -> str:
        """The part of a page that changes with the state."""
        me = phones.player_on(self._state, viewer.seat)
        host = viewer.host if viewer.page == "tv" else None
        key = (viewer.page, me and me["name"], viewer.own_language, host, viewer.touch)
        if key not in self._drawn:
            self._drawn[key] = self._draw(
                f"{viewer.page}/screen.html",
                self._language,
                touch=viewer.touch,
                mocks=self._app.extensions["mocks"],
                language_offer=self._offer(viewer),
                viewer_host=host,
                me=me,
                lines=phones.seat_lines(self._state, me["name"]) if me else [],
            )
        return f"{self._drawn[key]}{self._shared('names.html')}"

    def frame(self, page: str, screen: str = "") -> str:
        """Draw the page around the screen. It changes only when the language does."""
        return str(self._draw(f"{page}/page.html", self._language, screen=screen))

    def _shared(self, template: str) -> Markup:
        if template not in self._drawn:
            self._drawn[template] = self._draw(template, self._language)
        return self._drawn[template]

    def _offer(self, viewer: Viewer) -> str:
        id, state = viewer.own_language, self._state
        if id == state["language"] or id not in state["languages"]:
            return ""
        return self._draw("offer.html", self._app.extensions["table"].language(id))

    def _draw(self, template: str, language: Language, **more: Any) -> Markup:
        words.speak(language)
        return Markup(self._app.jinja_env.get_template(template).render(self._names, **more))
