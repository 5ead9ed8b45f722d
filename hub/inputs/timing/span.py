"""The stretch of time in which something truly happened."""

from dataclasses import dataclass

MS = 1_000
SECOND = 1_000_000


def micros(seconds: float) -> int:
    return round(seconds * SECOND)


@dataclass(frozen=True, slots=True)
class Span:
    """Both ends are microseconds, and both belong to the span."""

    earliest: int
    latest: int

    @property
    def middle(self) -> int:
        """The best estimate."""
        return (self.earliest + self.latest) // 2

    def overlaps(self, other: "Span") -> bool:
        """Whether either could have come first: a photo finish."""
        return self.earliest <= other.latest and other.earliest <= self.latest

    def shifted(self, by: int) -> "Span":
        return Span(self.earliest + by, self.latest + by)
