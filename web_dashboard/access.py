"""Refuses every request that lacks the table key, whatever its route."""

import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address

from flask import Response, abort, after_this_request, current_app, redirect, request
from werkzeug.wrappers import Request
from werkzeug.wrappers import Response as AnyResponse

from hub.language import Text
from web_dashboard.screen_codes import ScreenCodes

A_YEAR = 365 * 24 * 3600
TICKET_COOKIE = "tablebell_ticket"
LOCKED_PAGE_FILES = frozenset(
    {
        "/static/art/bell.svg",
        "/static/css/locked.css",
        "/static/css/system.css",
        "/static/fonts/lilita-one.woff2",
        "/static/fonts/nunito-extended.woff2",
        "/static/fonts/nunito.woff2",
        "/static/js/locked.js",
    }
)
"""The locked page cannot be drawn without these, and they are the same on every hub."""
FORWARDING_HEADER = re.compile(r"forwarded|x-forwarded-.*|x-real-ip|via", re.IGNORECASE)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; media-src 'self'; connect-src 'self'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """The table key, and the ways by which a phone can reach the hub."""

    key: str
    address: Callable[[], str]
    """Where phones can reach the hub now, as host:port. Empty while it is on no network."""
    wifi: Callable[[], tuple[str, str] | None] = lambda: None
    """The hotspot's name and password, while it is up."""
    chosen: Callable[[], object] = lambda: None
    """Whether the user has set the address."""
    out_of_reach: str | None = None
    """If no phone could reach the hub at any address that it finds, this says why and what to
    do."""


def guard() -> AnyResponse | None:
    """Runs before every request. It returns nothing if the request may go on."""
    link = request.args.get("key") if request.method == "GET" and request.url_rule else None
    key = _key()
    if link is not None and (_is_the_key(link, key) or has_key(request, key)):
        # The redirect takes the key out of the address bar and the browser's history.
        return _give_key(redirect(request.path, 303))
    if has_key(request, key) or _local_program_reads_state() or _for_the_locked_page():
        return None
    if not _being_let_in():
        abort(401, Text("That needs the table key. Scan the QR code on the TV."))
    after_this_request(_give_key)
    return None


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def has_key(request: Request, key: str) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return _is_the_key(token.strip(), key)
    return _is_the_key(request.cookies.get(_key_cookie(request), ""), key) and not _cross_site(
        request
    )


def _local_program_reads_state() -> bool:
    """Whether a program on this machine asks only for the state, which needs no key.

    Requests through a proxy or a rebound DNS name are local too, but their headers give them away.
    """
    plain_events = request.path == "/api/events" and not request.query_string
    host = re.sub(r":\d+$", "", request.headers.get("Host", "")).strip("[]")
    return (
        request.method == "GET"
        and (request.path == "/api/state" or plain_events)
        and _is_loopback(request.remote_addr or "")
        and (host.lower() == "localhost" or _is_loopback(host))
        and not any(FORWARDING_HEADER.fullmatch(name) for name, _ in request.headers)
    )


def _for_the_locked_page() -> bool:
    return request.method == "GET" and request.path in LOCKED_PAGE_FILES


def _being_let_in() -> bool:
    codes: ScreenCodes = current_app.extensions["screen_codes"]
    ticket = request.cookies.get(TICKET_COOKIE)
    if not ticket or request.method not in ("GET", "HEAD") or _cross_site(request):
        return False
    return codes.claim(ticket, request.remote_addr or "")


def _give_key(response: AnyResponse) -> AnyResponse:
    response.set_cookie(_key_cookie(request), _key(), A_YEAR, httponly=True, samesite="Lax")
    return response


def _key() -> str:
    access: Access = current_app.extensions["access"]
    return access.key


def _is_the_key(given: str, key: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), key.encode())


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False


def _key_cookie(request: Request) -> str:
    # Browsers share cookies between ports, and one machine may run two hubs.
    return f"tablebell_{request.environ['SERVER_PORT']}"


def _cross_site(request: Request) -> bool:
    """Whether another site's page made the request. A browser sends the cookie then too."""
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.host
