"""Changes some keys of a config file, and leaves its comments and layout as they are."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import tomlkit

from hub.store.config.checks import read
from hub.store.config.settings import Config
from hub.store.config.timers import placed


def edited(text: str, changes: Mapping[str, Any]) -> tuple[str, Config]:
    """The changes are shaped like the file, and None takes a key out. Raises `Mistake`."""
    file = tomlkit.parse(text).unwrap()
    if "timers" in changes:
        changes = {**changes, "timers": placed(changes["timers"], file.get("timers", {}))}
    read(_merged(file, changes, dict))  # Check first, as TOML cannot hold every wrong value.
    # One at a time, as tomlkit loses its way in dotted keys after a deletion. A new table within
    # another is written on one line, which suits any layout of the file.
    for change in _singly(changes):
        text = tomlkit.dumps(_merged(tomlkit.parse(text), change, tomlkit.inline_table))
    return text, read(tomlkit.parse(text).unwrap())


def _singly(changes: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for key, value in changes.items():
        for one in _singly(value) if isinstance(value, dict) else [value]:
            yield {key: one}


def _merged(
    table: Any, changes: Mapping[str, Any], inner_table: Callable[[], Any], top: bool = True
) -> Any:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _merged(table[key], value, inner_table, top=False)
        elif isinstance(value, dict):
            table[key] = _merged({} if top else inner_table(), value, inner_table, top=False)
        elif value is not None:
            table[key] = value
        elif key in table:
            remark = table.item(key).trivia.comment if hasattr(table, "item") else ""
            del table[key]
            if remark:
                table.add(tomlkit.comment(f"{key}: {remark.lstrip('# ')}"))
    return table
