"""The TV's codes: one joins the Pi's Wi-Fi, and one joins the game."""

import re
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from io import BytesIO
from typing import Any
from urllib.parse import quote

import segno
from flask import Blueprint, Flask, Response, abort, current_app, request
from segno.helpers import make_wifi_data

from hub.language import Text
from web_dashboard import access

blueprint = Blueprint("invitation", __name__)

QR_STYLE: dict[str, Any] = {"dark": "#2b1b17", "light": "#fff", "border": 3, "omitsize": True}
_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


@dataclass(frozen=True)
class Invitation:
    address: str
    wifi: tuple[str, str] | None

    @property
    def local(self) -> bool:
        return _local(self.address)

    def link(self, key: str) -> str | None:
        """What a phone scans to join. There is none if no phone could follow it."""
        reachable = self.address and not self.local
        return f"http://{self.address}/seat?key={quote(key, safe='')}" if reachable else None

    @property
    def tag(self) -> str:
        """A hash for the image's URL, so that the image is fetched again when the code changes."""
        return sha256(repr(self).encode()).hexdigest()[:8]


def add_to(app: Flask) -> None:
    app.jinja_env.globals["invitation_for"] = partial(_seen_from, app.extensions["access"])
    app.jinja_env.globals["out_of_reach"] = app.extensions["access"].out_of_reach
    app.register_blueprint(blueprint)


def _seen_from(admits: access.Access, host: str | None) -> Invitation:
    """Prefer the address that a TV on another machine used, because that is known to work."""
    wifi = admits.wifi()
    return Invitation(admits.address() if admits.chosen() or wifi or not host else host, wifi)


def remote_host() -> str | None:
    """How this request names the hub, if that may work for a phone too."""
    return None if _local(request.host) else request.host


def phones_address() -> str:
    """Return the address that phones were given. Their key cookie is valid only for that one."""
    address: str = current_app.extensions["access"].address()
    return request.host if not address or _local(address) else address


@blueprint.get("/qr.svg")
def game() -> Response:
    if not (link := _asked_for().link(current_app.extensions["access"].key)):
        abort(404, Text("No phone can reach this hub."))
    return _code(link)


@blueprint.get("/wifi.svg")
def wifi() -> Response:
    if not (network := _asked_for().wifi):
        abort(404, Text("The hub has no hotspot."))
    return _code(make_wifi_data(*network, security="WPA"))


def _asked_for() -> Invitation:
    return _seen_from(current_app.extensions["access"], remote_host())


def _code(text: str) -> Response:
    svg = BytesIO()
    code = segno.make_qr(text, error="l", encoding="utf-8")
    code.save(svg, kind="svg", **QR_STYLE)
    return Response(svg.getvalue(), mimetype="image/svg+xml")


def _local(address: str) -> bool:
    return re.sub(r":\d+$", "", address) in _THIS_MACHINE
