"""Input that waits for a scene that is frozen or slowed."""

from collections import deque
from collections.abc import Sequence

from .events import Event, KeyDown, MouseDown, MouseMove, MouseUp, PadDown


class Backlog:
    def __init__(self) -> None:
        self._ticks: deque[Sequence[Event]] = deque()

    def add(self, events: Sequence[Event]) -> None:
        if events:
            self._ticks.append(events)

    def take(self) -> list[Event]:
        """As much as one tick can show: no key pressed twice, and no move away from a click."""
        events: list[Event] = []
        presses: set[Event] = set()
        while self._ticks and not any(_hides(event, presses) for event in self._ticks[0]):
            presses.update(
                e for e in self._ticks[0] if isinstance(e, KeyDown | PadDown | MouseDown)
            )
            events += self._ticks.popleft()
        return events


def _hides(event: Event, presses: set[Event]) -> bool:
    if event in presses:
        return True
    return isinstance(event, MouseMove | MouseDown | MouseUp) and any(
        isinstance(click, MouseDown) and (click.x, click.y) != (event.x, event.y)
        for click in presses
    )
