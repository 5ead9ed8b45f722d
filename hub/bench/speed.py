"""The speed figures, and their targets."""

from collections.abc import Iterator, Sequence
from statistics import median

from hub.bench import history, idle, memory, paint, presses, readers, rest, waits
from hub.bench.findings import CannotMeasure, Figures, Finding, Target, Track, load, percentile
from hub.games import GAMES

SLOW_DISK = 0.2
STAMP_MS = 1
"""A timestamp counts as right if it is off by less than this, which is a seat's own slack."""
NOISE = 1.1
"""Two medians within this ratio count as the same."""
SLOWED = 6
"""A browser that is this many times slower stands in for a Pi's."""
LANGUAGES = {"en": "in English", "de": "in German"}
DELAYS = ("", "Count", "Median, ms", "99th percentile, ms")


def run(quick: bool, track: Track) -> Iterator[Finding]:
    for name, section in (
        ("Long journals and games", _history),
        ("Memory with a long journal", memory.run),
        ("Play while the history is read", readers.run),
        ("Press to screen", _presses),
        ("Waits on purpose", _waits),
        ("Painted frames", _paint),
        ("Screens at rest", _rest),
        ("An idle table", _idle),
    ):
        try:
            yield from section(quick, track)
        except CannotMeasure as cause:
            yield Target(name, str(cause), None)


def _presses(quick: bool, track: Track) -> Iterator[Finding]:
    rounds = 1 if quick else 100
    for language, name in LANGUAGES.items():
        fast = presses.measure(0, rounds, track, language)
        yield _against_the_relay(f"{name}, no disk sync", fast)
        yield _ratio(
            f"Press to ding, {name}: at most 1.5 times the relay", fast.ding, fast.relay, 1.5
        )
        yield _ratio(
            f"Press to state, {name}: at most 4 times the relay", fast.state, fast.relay, 4
        )
        yield from _pages(language, rounds, track)
    slow = presses.measure(SLOW_DISK, 1 if quick else 60, track)
    yield _against_the_relay("a 200 ms disk", slow)
    yield _ratio("A 200 ms disk delays no ding: still 1.5 times", slow.ding, slow.relay, 1.5)
    worst, usual = max(slow.stamp_error), max(fast.stamp_error)
    yield Target(
        f"A 200 ms disk spoils no stamp: none off by {STAMP_MS} ms",
        f"at most {worst:.2f} ms; {usual:.2f} ms with no sync",
        worst < STAMP_MS,
    )


def _against_the_relay(how: str, times: presses.Times) -> Figures:
    rows = {"Bare relay": times.relay, "Ding": times.ding, "State": times.state}
    return Figures(
        f"Press to the last of ten streams, beside nine pages, {how} ({load()})",
        (*DELAYS, "Times the relay"),
        [_compared(name, ms, times.relay) for name, ms in rows.items()],
    )


def _pages(language: str, rounds: int, track: Track) -> Iterator[Finding]:
    """Time the nine pages with one more stream, so that the hub has as many as the relay."""
    dealers = {"Phones as buttons": "box", "Phones as pans": "screen"}
    runs = {
        name: presses.measure(0, rounds, track, language, 1, dealer)
        for name, dealer in dealers.items()
    }
    yield Figures(
        f"Press to the HTML of a TV, a host page and 7 phones, {LANGUAGES[language]} ({load()})",
        (*DELAYS, "Times the relay"),
        [_compared(name, times.drawn, times.relay) for name, times in runs.items()],
    )


def _compared(name: str, ms: Sequence[float], relay: Sequence[float]) -> tuple[str, ...]:
    return *_delay(name, ms), f"{median(ms) / median(relay):.2f}"


def _waits(quick: bool, track: Track) -> Iterator[Finding]:
    count = 10 if quick else 200
    parts = {"Debounce: bell pin to ding": waits.debounce, "Disk sync: one move": waits.disk_sync}
    names = track(parts, len(parts), "Waits on purpose")
    yield Figures("Left out of the ratios", DELAYS, [_delay(n, parts[n](count)) for n in names])


def _paint(quick: bool, track: Track) -> Iterator[Finding]:
    rounds = 1 if quick else 20
    dings, screens = paint.measure(rounds, track)
    slow_dings, slow_screens = paint.measure(rounds, track, SLOWED)
    yield Figures(
        f"Press to a painted frame in Chromium at 1080p with no GPU ({load()})",
        DELAYS,
        [
            _delay("Ding", dings),
            _delay("New screen", screens),
            _delay(f"Ding, slowed {SLOWED} times", slow_dings),
            _delay(f"New screen, slowed {SLOWED} times", slow_screens),
        ],
    )
    ms = median(slow_screens)
    yield Target(f"Slowed {SLOWED} times, a ring is painted in 100 ms", f"{ms:.0f} ms", ms <= 100)


def _rest(quick: bool, track: Track) -> Iterator[Finding]:
    shares = rest.measure(rest.SCENES[:1] if quick else rest.SCENES, 3 if quick else 15, track)
    yield Figures(
        f"Chromium's share of one core at rest, with no GPU ({load()})",
        ("", "TV at 1080p", "Phone"),
        [(name, *(f"{share:.1%}" for share in pair)) for name, pair in shares.items()],
    )
    for place, device in enumerate(("the TV", "a phone")):
        worst = max(pair[place] for pair in shares.values()) / shares[rest.LOBBY][place]
        claim = f"At rest, no screen costs {device} more than twice the lobby"
        yield Target(claim, f"at most {worst:.2f} times", worst <= 2)


def _idle(quick: bool, track: Track) -> Iterator[Finding]:
    hub, broker = idle.measure(2 if quick else 60, track)
    both = idle.Use(hub.core_share + broker.core_share, hub.megabytes + broker.megabytes)
    uses = {"Hub": hub, "Mosquitto": broker, "Both": both}
    yield Figures(
        "An idle table, with seven seats on party and ten screens",
        ("", "Of one core", "Resident, MB"),
        [(name, f"{use.core_share:.2%}", f"{use.megabytes:.1f}") for name, use in uses.items()],
    )
    yield Target("Idle: under 3% of a core", f"{both.core_share:.2%}", both.core_share < 0.03)
    yield Target(
        "Idle: under 100 MB with the broker", f"{both.megabytes:.1f} MB", both.megabytes < 100
    )


def _history(quick: bool, track: Track) -> Iterator[Finding]:
    games, repeats = (50, 20) if quick else (1000, 500)
    lengths = {}
    for id in track(GAMES, len(GAMES), "Long games"):
        moves, pair = history.in_a_long_game(id, repeats)
        lengths[f"{GAMES[id].title}, usually {moves} moves"] = pair
    yield from _growth(
        ("A move late in a game", "Usual length", f"{history.LONGER} times as long"),
        lengths,
        f"A game {history.LONGER} times as long: no more a move, within {NOISE - 1:.0%}",
        NOISE,
    )
    yield from _growth(
        ("Games in the journal", "One", f"{games:,}"),
        history.with_many_games(games, repeats),
        f"{games:,} games: moves, undo and start-up cost at most 1.5 times",
        1.5,
    )


def _growth(
    heads: tuple[str, str, str], pairs: dict[str, history.Pair], claim: str, most: float
) -> Iterator[Finding]:
    title, *sizes = heads
    yield Figures(
        f"{title}: median ms",
        ("", *sizes, "Ratio"),
        [(name, f"{a:.3f}", f"{b:.3f}", f"{b / a:.2f}") for name, (a, b) in pairs.items()],
    )
    worst = max(large / small for small, large in pairs.values())
    yield Target(claim, f"at most {worst:.2f} times", worst <= most)


def _delay(name: str, ms: Sequence[float]) -> tuple[str, ...]:
    return name, f"{len(ms):,}", f"{median(ms):.2f}", f"{percentile(ms, 99):.2f}"


def _ratio(claim: str, ms: Sequence[float], relay: Sequence[float], most: float) -> Target:
    ratio = median(ms) / median(relay)
    return Target(claim, f"{ratio:.2f} times", ratio <= most)
