"""Turning wall time into whole ticks."""

from .._base.ticks import TICKS_PER_SECOND

MAX_CATCH_UP = 5


class Clock:
    """Says how many ticks are due. It is told the time, so its tests never sleep."""

    def __init__(self, now: float, snaps: bool = True) -> None:
        self._snaps = snaps
        self._then = now
        self._owed = 1.0

    def ticks_due(self, now: float) -> int:
        self._owed += max(0, now - self._then) * TICKS_PER_SECOND
        self._then = now
        # One tick answers a wide band of debt, so that jitter can't make it 0, 2, 0, 2.
        ticks = 0 if self._owed < 0.25 else max(1, int(self._owed))
        if not self._snaps:
            ticks = int(self._owed)
        if ticks > MAX_CATCH_UP:
            self._owed = 0
            return MAX_CATCH_UP
        self._owed -= ticks
        return ticks

    @property
    def fraction(self) -> float:
        """How far time has got toward the next tick. Only a clock that doesn't snap knows."""
        return min(1, max(0, self._owed))

    @property
    def deadline(self) -> float:
        """When the next tick is due. Sleeping to this, and not for a period, never drifts."""
        return self._then + (1 - self._owed) / TICKS_PER_SECOND


def next_refresh(last: float, now: float, rate: float) -> float:
    """The deadline after `last`; if that has passed, the lost frames are not made up."""
    return max(last + 1 / rate, now)
