"""The table's events, in the form that Home Assistant's MQTT event entity reads."""

from collections.abc import Callable

import msgspec

from hub.state import Announcement, Ding, Event, State, as_json


class EventPublisher:
    def __init__(self, state: State, publish: Callable[[bytes], None]) -> None:
        """`publish` must not block."""
        self._state = state
        self._publish = publish

    def on_event(self, event: Event) -> None:
        if isinstance(event, State):
            self._state = event
        elif isinstance(event, Announcement | Ding):
            state = self._state
            message = {"event_type": event.event, **as_json(event, state.language)}
            if isinstance(event, Ding):
                message["game"] = state.game.id if state.game else None
                message["colour"] = next(
                    (one.colour for one in state.players if one.name == event.player), None
                )
            self._publish(msgspec.json.encode(message))
