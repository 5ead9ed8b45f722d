"""The files that Mosquitto reads. It runs in their folder, so no path needs quoting."""

import base64
import hashlib
import secrets
from pathlib import Path

from hub import system
from hub.inputs.devices.secret_file import write_secret
from hub.inputs.devices.wifi.credentials import LISTENER, MAX_SEATS, events_topic, seat_topic
from hub.inputs.devices.wifi.seat_store import SavedLogins
from hub.store.config.broker import BrokerAddress

MAX_CONNECTIONS = 2 * MAX_SEATS  # A rebooted seat's old connection lingers for a while.
MAX_PAYLOAD = 8 * 1024  # An event has room for seven long names. The hub takes less from a seat.
MAX_PACKET = 128 * 1024  # Past MAX_PAYLOAD a message is dropped; past this, its sender.
ROUNDS = 101  # Mosquitto's own number. The passwords are random, so more would add nothing.


def write_config(folder: Path, host: str, port: int) -> Path:
    lines = [
        "# Tablebell writes this afresh at each start.",
        "allow_anonymous false",
        "password_file passwords",
        "acl_file acl",
        "persistence false",
        "set_tcp_nodelay true",
        f"message_size_limit {MAX_PAYLOAD}",
        f"max_packet_size {MAX_PACKET}",
        "max_queued_messages 1000",
        "persistent_client_expiration 1h",
        "sys_interval 0",
        "log_dest stderr",
        "log_type error",
        "log_timestamp false",
        # Left alone, root would become the user `mosquitto`, who cannot read these files.
        *(["user root"] if system.is_root() else []),
        f"listener {port} {host}",
        f"max_connections {MAX_CONNECTIONS}",
    ]
    file = folder / "mosquitto.conf"
    write_secret(file, "\n".join(lines) + "\n")
    return file


def write_logins(folder: Path, store: SavedLogins, hub: BrokerAddress) -> None:
    seats, events = seat_topic(store.table, "+"), events_topic(store.table)
    rights = {hub.username: [f"read {seats}/up", f"write {seats}/down", f"write {events}"]}
    logins = [(hub.username, hub.password or ""), *store.passwords.items()]
    for seat in store.passwords:
        topic = seat_topic(store.table, seat)
        rights[seat] = [f"read {topic}/down", f"write {topic}/up"]
    if store.listener:
        rights[LISTENER] = [f"read {events}"]
        logins.append((LISTENER, store.listener))
    acl = (
        f"user {user}\n" + "".join(f"topic {right}\n" for right in own)
        for user, own in rights.items()
    )
    write_secret(folder / "acl", "\n".join(acl))
    write_secret(folder / "passwords", "".join(f"{who}:{_hash(word)}\n" for who, word in logins))


def _hash(password: str) -> str:
    """Hashes as mosquitto_passwd does. Running that would show the password in the process list."""
    salt = secrets.token_bytes(12)
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, ROUNDS)
    return f"$7${ROUNDS}${base64.b64encode(salt).decode()}${base64.b64encode(digest).decode()}"
