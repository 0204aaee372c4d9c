"""Choosing between a window's full resolution and the scene's own, by what drawing costs."""

from collections import deque

TOO_SLOW = 0.013
"""Seconds to draw a frame. It leaves a little of the 60th of a second for the tick."""
SAMPLES = 20
FIRST_WAIT, BURST = 600, 45
"""In frames. A slowdown as short as a burst is sat out."""


class Governor:
    """Every change shows, so it is slow to try one, and waits longer after each that it regrets."""

    def __init__(self) -> None:
        self.is_reduced = False
        self._times: deque[float] = deque(maxlen=SAMPLES)
        self._left = 0.0
        """What a frame cost in full, when that was too much."""
        self._settled = 0.0
        """What it cost reduced, just after."""
        self._wait, self._patience = BURST, FIRST_WAIT
        self._quick_frames = 0
        """Of the last spell at full resolution."""
        self._was_ever_quick = False

    def note(self, seconds: float) -> None:
        """How long a frame took to draw."""
        self._times.append(seconds)
        self._wait -= 1
        if len(self._times) < SAMPLES:
            return
        cost = sorted(self._times)[SAMPLES // 2]
        if not self.is_reduced:
            if cost <= TOO_SLOW:
                self._quick_frames, self._wait = self._quick_frames + 1, max(self._wait, BURST)
                self._was_ever_quick = True
                if self._quick_frames > 6 * FIRST_WAIT:
                    self._patience = FIRST_WAIT
            elif self._wait <= 0:
                self._left, self._settled = cost, 0
                self._switch(0)
        elif not self._settled:
            self._settled, self._wait = cost, self._patience
            if cost > 0.85 * self._left:  # It is no quicker, so it may as well be sharp.
                self._switch(60 * self._patience)
        elif self._wait <= 0 and (cost < 0.8 * self._settled or self._may_be_over()):
            self._switch(BURST)

    def _may_be_over(self) -> bool:
        """A slowdown can end before `_settled` is measured, and then nothing seems to improve."""
        is_overdue = self._was_ever_quick and self._wait <= -4 * self._patience
        return self._quick_frames > 0 or is_overdue

    def _switch(self, wait: int) -> None:
        self.is_reduced, self._wait = not self.is_reduced, wait
        if not self.is_reduced:
            self._patience, self._quick_frames = 4 * self._patience, 0
        self._times.clear()
