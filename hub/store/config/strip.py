"""Where a WLED strip is."""

import re
from dataclasses import dataclass
from typing import Self

_HOST = r"((?:[\w-]{1,63}\.){0,8}[\w-]{1,63})"


@dataclass(frozen=True)
class StripAddress:
    host: str
    port: int = 21324

    @classmethod
    def parse(cls, text: object) -> Self:
        """Also accepts the address of the strip's web page, but ignores that page's port."""
        if isinstance(text, str):
            if page := re.fullmatch(rf"http://{_HOST}(:\d+)?(/.*)?", text.strip(), re.ASCII):
                return cls(page[1])
            named = re.fullmatch(rf"{_HOST}(?::(\d{{1,5}}))?", text.strip(), re.ASCII)
            if named and 0 < (port := int(named[2] or cls.port)) < 65536:
                return cls(named[1], port)
        raise ValueError(
            'write wled = "HOST" or "HOST:PORT", with the strip\'s name or IPv4 address'
        )
