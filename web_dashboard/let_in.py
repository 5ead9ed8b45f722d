"""The locked page, and the page on which someone who has the key lets it in."""

import re
import secrets

import segno
from flask import Blueprint, Flask, Response, current_app, redirect, render_template, request
from markupsafe import Markup
from werkzeug.wrappers import Response as Redirect

from hub.language import Text
from web_dashboard import invitation, screen_codes
from web_dashboard.access import TICKET_COOKIE
from web_dashboard.screen_codes import ScreenCodes, TooManyTries

CODE_HEADER = "Tablebell-Code"
"""Tells a locked page its code, so that it notices when that has changed."""

blueprint = Blueprint("let_in", __name__)


def add_to(app: Flask) -> None:
    app.extensions["screen_codes"] = ScreenCodes()
    app.register_blueprint(blueprint)


def locked(for_a_program: Response) -> Response:
    """The answer to a request that lacks the key. It shows nothing of the table."""
    ticket = request.cookies.get(TICKET_COOKIE)
    wants_a_page = "text/html" in request.headers.get("Accept", "")
    response = for_a_program
    if wants_a_page or (request.method == "GET" and not request.path.startswith("/api/")):
        ticket = ticket or secrets.token_hex(16)
        response = Response(_locked_page(_codes().code_of(ticket)), 401)
        response.set_cookie(TICKET_COOKIE, ticket, httponly=True, samesite="Lax")
    if ticket:
        response.headers[CODE_HEADER] = _codes().code_of(ticket)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


@blueprint.get("/let-in")
def ask(refusal: Text | None = None) -> str:
    """Show the form. A link only fills in the code, because any site can send a phone to a link."""
    return render_template("let_in.html", code=_typed_code(), refusal=refusal)


@blueprint.post("/let-in")
def let_in() -> Redirect | tuple[str, int]:
    code = _typed_code()
    if len(code) != screen_codes.LENGTH or set(code) - set(screen_codes.LETTERS):
        return ask(Text("A code has six letters, and no vowels or digits.")), 400
    try:
        came_in = _codes().enter(code).wait(screen_codes.OPEN_SECONDS)
    except TooManyTries:
        return ask(Text("That was too many wrong codes. Wait a minute, then try again.")), 429
    if not came_in:
        return ask(Text("No screen shows that code now. Look at the screen again.")), 404
    return redirect("/seat", 303)


def _locked_page(code: str) -> str:
    link = f"http://{invitation.phones_address()}/let-in?code={code}"
    # Choosing the best mask takes most of the time, and any stranger can ask for this page.
    qr = segno.make_qr(link, error="m", mask=2, encoding="utf-8")
    picture = Markup(qr.svg_inline(**invitation.QR_STYLE))
    return render_template("locked.html", code=code, picture=picture)


def _typed_code() -> str:
    return re.sub(r"[\W_]", "", request.values.get("code", "")).upper()


def _codes() -> ScreenCodes:
    codes: ScreenCodes = current_app.extensions["screen_codes"]
    return codes
