"""Game time."""

import math

TICKS_PER_SECOND = 60


def to_ticks(seconds: float) -> int:
    """The nearest whole number of ticks, at least one."""
    try:
        if 0 <= seconds < math.inf:
            return max(1, math.floor(seconds * TICKS_PER_SECOND + 0.5))
    except TypeError:
        raise TypeError(f"A time is a number of seconds, not {seconds!r}.") from None
    raise ValueError(f"A time is a finite number of seconds, 0 or more, not {seconds!r}.")
