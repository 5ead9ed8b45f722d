"""Jinja's settings: it escapes everything, and fails on a name that is not there."""

from typing import Any

import msgspec
from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined
from markupsafe import Markup


class Templates(Environment):
    def __init__(self, app: Flask) -> None:
        super().__init__(app, autoescape=True, auto_reload=False, undefined=StrictUndefined)
        self.trim_blocks = self.lstrip_blocks = True
        self.filters["json"] = _json
        self.globals["touch"] = False


def _json(value: Any) -> Markup:
    """Encode the value as JSON that is safe in an attribute in single quotes."""
    text = msgspec.json.encode(value, enc_hook=str).decode()
    return Markup(text.replace("&", "\\u0026").replace("'", "\\u0027").replace("<", "\\u003c"))
