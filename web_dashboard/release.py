"""A page that was opened before an upgrade loads itself again, as its scripts are old."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, request

from web_dashboard.streams import event


def add_to(app: Flask, folders: Iterable[Path]) -> None:
    release = app.jinja_env.globals["release"] = _fingerprint([Path(app.root_path), *folders])

    @app.before_request
    def turn_an_old_page_back() -> Response | None:
        from_a_page = (
            "page" in request.args and request.headers.get("Accept") == "text/event-stream"
        )
        if from_a_page and request.args.get("release") != release:
            return Response(event("release", {}), mimetype="text/event-stream")
        return None


def _fingerprint(folders: Iterable[Path]) -> str:
    """Hash the files' times, because the version number does not change with each `git pull`."""
    files = (file for folder in folders for file in folder.rglob("*.*"))
    times = [(str(f), f.stat().st_mtime_ns) for f in files if f.suffix in (".css", ".js", ".html")]
    return sha256(repr(sorted(times)).encode()).hexdigest()[:12]
