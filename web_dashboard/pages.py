"""The TV and the host page: a frame that loads once, and a screen drawn from each snapshot."""

from flask import Blueprint, current_app

from hub.state import state_json
from web_dashboard import invitation
from web_dashboard.screens import Screens, Viewer
from web_dashboard.table import table

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def tv() -> str:
    return whole("tv")


@blueprint.get("/host")
def host() -> str:
    return whole("host")


def whole(page: str) -> str:
    """Draw a whole page. A seat's screen follows by its stream, as this request names no seat."""
    state = table().state()
    screens = Screens(current_app, state_json(state), state.language)
    return screens.frame(
        page,
        "" if page == "seat" else screens.screen(Viewer(page, host=invitation.remote_host())),
    )
