"""Jinja, strict, and with shortcuts for what the screens do most, which change no output."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

import msgspec
from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_DICT_METHODS = frozenset(dir(dict))
_escape_text = lru_cache(maxsize=2048)(escape)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")


class _Context(Context):
    def call(self, callee: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
        """Jinja inspects every callee for what it wants to be passed."""
        if type(callee) is not Macro:
            return super().call(callee, *args, **named)
        named.pop("_block_vars", None)
        named.pop("_loop_vars", None)
        return callee(self.eval_ctx, *args, **named)


class Templates(Environment):
    code_generator_class = _Compiler
    context_class = _Context

    def __init__(self, app: Flask) -> None:
        super().__init__(app, autoescape=True, auto_reload=False, undefined=StrictUndefined)
        self.trim_blocks = self.lstrip_blocks = True
        self.filters["json"] = _json
        self.globals["touch"] = False

    @staticmethod
    def escape(value: Any) -> str:
        """Jinja makes a new `Markup` of everything that it prints."""
        kind = type(value)
        if kind is str:
            return _escape_text(value)
        return str(value) if kind is int else value if kind is Markup else escape(value)

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja tries an attribute first, which costs an exception for each key of the state."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja makes a ChainMap, which is slow to copy at every import and include."""
        return {**self.globals, **d} if d else self.globals


def _json(value: Any) -> Markup:
    """For an attribute in single quotes."""
    text = msgspec.json.encode(value, enc_hook=str).decode()
    return Markup(text.replace("&", "\\u0026").replace("'", "\\u0027").replace("<", "\\u003c"))
