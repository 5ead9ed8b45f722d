"""Reads a request's JSON, and says what is wrong with it."""

from typing import Any, TypeVar

import msgspec

from hub.games.moves import Malformed

DEEPEST = 8

Model = TypeVar("Model")


def as_model(fields: dict[str, Any], model: type[Model]) -> Model:
    try:
        return msgspec.convert(fields, model)
    except msgspec.ValidationError as error:
        raise Malformed(f"The request is malformed: {error}.") from None


def read_object(body: bytes) -> dict[str, Any]:
    try:
        fields = msgspec.json.decode(body.strip() or b"{}")
    except RecursionError:
        raise Malformed(f"The request is nested more than {DEEPEST} deep.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed(f"The request is not JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise Malformed("The request must be a JSON object.")
    if _too_deep(fields, DEEPEST):
        raise Malformed(f"The request is nested more than {DEEPEST} deep.")
    return fields


def _too_deep(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_too_deep(item, levels - 1) for item in inside)
