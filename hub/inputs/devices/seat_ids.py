"""What a seat may be called. How an id begins says which kind of seat has it."""

import re

from hub.inputs.devices.inputs import WIRED_SEATS, Link

WEB_PREFIXES = ("phone-", "key-")

ANY = r"\A[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}\Z"
LOGIN = r"\A[A-Za-z0-9][A-Za-z0-9_-]{0,31}\Z"
"""The ids that can have a login on the hub's broker. The hub's own user has a dot, so differs."""
WEB = r"\A(phone-[a-z0-9]{1,16}|key-([1-7]|bell|challenge))\Z"


def check_login(id: str) -> None:
    if not re.match(LOGIN, id):
        raise ValueError(
            f"{id!r} cannot be a seat's id: use 1 to 32 of a-z, A-Z, 0-9, - and _, "
            "starting with a letter or digit."
        )
    if id.startswith(("wired-", *WEB_PREFIXES)):
        raise ValueError(f"Ids that start with {id.partition('-')[0]}- are the hub's own.")


def may_use(id: str, link: Link) -> bool:
    """Whether this link may use the id. One kind of seat must not pose as another."""
    on_the_web = link.kind == "web"
    return (
        bool(re.match(ANY, id))
        and id not in WIRED_SEATS
        and id.startswith(WEB_PREFIXES) == on_the_web
    )
