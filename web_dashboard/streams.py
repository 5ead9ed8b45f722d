"""Server-sent events. Each event is encoded, and each screen drawn, once for all viewers.

The thread that publishes an event writes it to every stream itself, because waking a thread for
each stream took longer than judging the move. One other thread draws the screens, always from the
latest state. A page is sent only the events that it uses, and its screen if that has changed.
"""

import logging
import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from queue import Empty, SimpleQueue

import msgspec
from msgspec import structs

from hub.language import Language
from hub.state import Ding, Event, Json, Pressed, State, encoded, state_json
from web_dashboard.screens import LIVE, Screens, Viewer

log = logging.getLogger(__name__)

MAX_STREAMS = 64
BACKLOG = 500
BEAT_SECONDS = 5
RUNNING_TIMER = re.compile(r'data-left="[^"]*"\s*>\s*<b[^>]*>\d+')
"""A change in a running timer is not sent, because the page counts down by itself and a slow page
would fall behind."""

WRITE = "tablebell.write"
"""Where the server puts a response's `Write` in the WSGI environment."""

Draw = Callable[[Json, Language], Screens]
Write = Callable[[bytes], None]
"""Writes to a client from any thread without blocking. Raises `ConnectionError` if the client
cannot keep up."""


def event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(data))


class Snapshot:
    """A state, with its JSON, event and screens, each of which is made when first needed."""

    def __init__(self, state: State, draw: Draw) -> None:
        self.language = state.language
        self.state = state
        self._draw = draw

    @cached_property
    def _encoded(self) -> bytes:
        return encoded(self.state, self.language)

    @cached_property
    def json(self) -> Json:
        return msgspec.json.decode(self._encoded, type=Json)

    @cached_property
    def event(self) -> bytes:
        return event(State.event, msgspec.Raw(self._encoded))

    @cached_property
    def screens(self) -> Screens:
        return self._draw(self.json, self.language)

    @cached_property
    def phone_screens(self) -> Screens:
        """A phone's owner has no keys at hand, so only the table's notices may name them."""
        if "key" not in self.language.buttons.values():
            return self.screens
        language = self.language.without_keys()
        json = state_json(structs.replace(self.state, language=language))
        return self._draw(json | {"notice": self.json["notice"]}, language)


@dataclass(eq=False)
class Stream:
    viewer: Viewer | None
    """The page that is watching, or None if a program reads the API's stream."""
    gone: Callable[[], bool]
    greeting: bytes = b""
    queue: SimpleQueue[bytes | None] = field(default_factory=SimpleQueue)
    """The messages that the request's own thread is to send. None ends the stream."""
    language: str = ""
    screen: str = ""
    """The screen that was sent last, without the numbers of any running timer."""

    def wants(self, news: Event) -> bool:
        if not self.viewer:
            return True
        if self.viewer.page == "tv":
            return isinstance(news, Ding | Pressed)
        return isinstance(news, Pressed) and news.seat is not None and news.seat == self.viewer.seat


class Streams:
    def __init__(self, state: State, draw: Draw) -> None:
        self._latest = Snapshot(state, draw)
        self._draw = draw
        self._open: set[Stream] = set()
        self._writers: dict[Stream, Write] = {}
        self._lock = threading.RLock()
        self._closed = False
        self._stale = threading.Event()
        threading.Thread(target=self._keep_drawing, name="screens", daemon=True).start()

    def tell(self, news: Event) -> None:
        with self._lock:
            streams = [stream for stream in self._writers if stream.wants(news)]
            if isinstance(news, State):
                self._latest = Snapshot(news, self._draw)
                if streams:
                    self._write(streams, self._latest.event)
                # The drawing starts only now, so that it cannot hold up those writes.
                self._stale.set()
            elif streams:
                data = encoded(news, self._latest.language)
                self._write(streams, event(news.event, msgspec.Raw(data)))

    def redraw(self) -> None:
        """Draw the screens again, because something that they show has changed outside the
        state."""
        with self._lock:
            self._latest = Snapshot(self._latest.state, self._draw)
            self._stale.set()

    def join(self, stream: Stream) -> bool:
        """Add the stream, or return False if there is no room for it."""
        with self._lock:
            for other in [other for other in self._open if other.gone()]:
                self.leave(other)
            if len(self._open) >= MAX_STREAMS or self._closed:
                return False
            self._open.add(stream)
            return True

    def leave(self, stream: Stream) -> None:
        with self._lock:
            self._open.discard(stream)
            self._writers.pop(stream, None)
            stream.queue.put(None)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stale.set()
            for stream in list(self._open):
                self.leave(stream)

    def events(self, stream: Stream, write: Write | None) -> Iterator[bytes]:
        """The response's body. Without a `write`, all of it goes through the stream's queue."""
        with self._lock:
            if stream in self._open:
                self._writers[stream] = write or stream.queue.put
                if first := stream.greeting if stream.viewer else self._latest.event:
                    self._write([stream], first)
                self._stale.set()
        while (news := _next(stream)) is not None:
            yield news

    def _keep_drawing(self) -> None:
        while self._stale.wait() and not self._closed:
            self._stale.clear()
            with self._lock:
                pages = [(one, one.viewer) for one in self._writers if one.viewer]
            for stream, viewer in sorted(pages, key=lambda pair: LIVE.index(pair[1].page)):
                try:
                    self._show_latest(stream, viewer)
                except Exception:  # The other screens go on, and this one's page tries again.
                    log.exception("The %s page cannot be drawn", viewer.page)
                    self.leave(stream)

    def _show_latest(self, stream: Stream, viewer: Viewer) -> None:
        latest, news = self._latest, b""
        if stream.language != latest.language.id:
            stream.language = latest.language.id
            news += event("frame", latest.screens.frame(viewer.page))
        screen = (latest.phone_screens if viewer.page == "seat" else latest.screens).screen(viewer)
        if (lasting := RUNNING_TIMER.sub("", screen)) != stream.screen:
            stream.screen = lasting
            news += event("screen", screen)
        with self._lock:
            if news and stream in self._writers:
                self._write([stream], news)

    def _write(self, streams: list[Stream], news: bytes) -> None:
        for stream in streams:
            try:
                self._writers[stream](news)
            except ConnectionError:
                self.leave(stream)


def _next(stream: Stream) -> bytes | None:
    try:
        return stream.queue.get(timeout=BEAT_SECONDS)
    except Empty:
        return event("beat", {})  # Only a write shows that a client has gone.
