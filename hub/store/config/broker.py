"""An MQTT broker's address, with the hub's login."""

from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

_FORM = "mqtt://USER:PASSWORD@HOST:PORT"


@dataclass(frozen=True)
class BrokerAddress:
    host: str
    port: int = 1883
    username: str | None = None
    password: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        """No error quotes the URL, as any part of a mistyped one may be the password."""
        if not url.lower().startswith("mqtt://"):
            raise ValueError(f"The broker must be auto, off or {_FORM} (TLS is not supported).")
        try:
            parts = urlsplit(url)
            host, port = parts.hostname or "", parts.port
            host.encode("idna")
        except ValueError:
            host = ""
        if not host or " " in host or port == 0 or parts.path.strip("/") or set("?#") & set(url):
            raise ValueError(
                f"The broker must look like {_FORM}, with a port from 1 to 65535. "
                "In a password, write / as %2F, ? as %3F and # as %23."
            )
        username, password = (unquote(s) if s else None for s in (parts.username, parts.password))
        if password and not username:
            raise ValueError(f"The broker's password needs a user: {_FORM}.")
        return cls(host, port or cls.port, username, password)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
