"""The checks of `doctor` that a running hub can make on itself, for the settings page."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from hub.language import Text, reason
from hub.setup.doctor import folder
from hub.setup.doctor.running_hub import check_state
from hub.setup.findings import Finding
from hub.setup.rig import Plan, wifi_seats
from hub.state import State
from hub.store.config import BadFile, Config


def check_from_inside(plan: Plan, load: Callable[[], Config], state: State) -> Iterator[Finding]:
    try:
        load()
    except BadFile as mistake:
        text = Text("The config file will stop the next start. {fault}", fault=reason(mistake))
        yield Finding("fault", "config", text)
    try:
        plan = replace(plan, wifi_seats=wifi_seats(plan.data))
    except BadFile as damage:
        yield Finding("fault", "seats", reason(damage))
    problem = folder.why_closed(plan.data)
    yield Finding("fault", "data", problem) if problem else folder.check_space(plan.data)
    yield from folder.check_secrets([plan.data / name for name in folder.SECRETS])
    yield from check_state(plan, state)
