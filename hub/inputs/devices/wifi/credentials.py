"""Wi-Fi seats' logins. These raise ValueError with a sentence, or OSError from the disk."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from hub.inputs.devices import seat_ids
from hub.inputs.devices.wifi import running_broker, seat_store

MAX_SEATS = 64
LISTENER = "tablebell.listener"  # No seat's id has a dot.


@dataclass(frozen=True)
class SeatLogin:
    id: str
    username: str
    password: str = field(repr=False)
    topic: str


def seat_topic(table: str, seat: str) -> str:
    return f"tablebell/{table}/seat/{seat}"


def events_topic(table: str) -> str:
    return f"tablebell/{table}/events"


def table_name(data: Path) -> str:
    return seat_store.read_or_create(data).table


def add_seat(data: Path, id: str) -> SeatLogin:
    """Returns the same login each time, once a running hub's broker accepts it."""
    seat_ids.check_login(id)
    with seat_store.editing(data) as store:
        if id not in store.passwords and len(store.passwords) >= MAX_SEATS:
            raise ValueError(f"A table has at most {MAX_SEATS} Wi-Fi seats: remove one first.")
        store.passwords.setdefault(id, secrets.token_hex(16))
    login = _login(store, id)
    running_broker.wait_until(data, login.username, login.password, accepted=True)
    return login


def list_seats(data: Path) -> list[SeatLogin]:
    store = seat_store.read(data)
    return [_login(store, id) for id in sorted(store.passwords)] if store else []


def remove_seat(data: Path, id: str) -> None:
    """A running hub's broker has dropped the seat by the time this returns."""
    known = [login.id for login in list_seats(data)]
    if id not in known:
        raise ValueError(
            f"There is no seat {id!r} in {data}. It has: {', '.join(known) or 'none'}."
        )
    with seat_store.editing(data) as store:
        password = store.passwords.pop(id, "")
    running_broker.wait_until(data, id, password, accepted=False)


def add_listener(data: Path) -> dict[str, str]:
    """Returns the same login each time, once a running hub's broker accepts it."""
    with seat_store.editing(data) as store:
        password = store.listener = store.listener or secrets.token_hex(16)
    running_broker.wait_until(data, LISTENER, password, accepted=True)
    return {"username": LISTENER, "password": password, "topic": events_topic(store.table)}


def remove_listener(data: Path) -> None:
    saved = seat_store.read(data)
    if saved is None or saved.listener is None:
        raise ValueError(f"There is no listener in {data}.")
    with seat_store.editing(data) as store:
        store.listener = None
    running_broker.wait_until(data, LISTENER, saved.listener, accepted=False)


def _login(store: seat_store.SavedLogins, id: str) -> SeatLogin:
    return SeatLogin(id, id, store.passwords[id], seat_topic(store.table, id))
