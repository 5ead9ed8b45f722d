"""The hub's clock. Rulings never use the wall clock, which jumps on a Pi."""

from hub.system import nanoseconds


def now() -> int:
    """Microseconds since some fixed moment."""
    return nanoseconds() // 1000
