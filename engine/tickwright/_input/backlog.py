"""Input that waits for a scene that is frozen or slowed."""

from collections import deque
from collections.abc import Sequence

from .events import Event, KeyDown, MouseDown, PadAxis, PadDown


class Backlog:
    def __init__(self) -> None:
        self._ticks: deque[Sequence[Event]] = deque()
        self._directions: dict[tuple[int, str], int] = {}

    def add(self, events: Sequence[Event]) -> None:
        if events:
            self._ticks.append(events)

    def take(self, dead_zone: float) -> list[Event]:
        """Up to the first tick with a press, so that each is seen held, in its turn and its place."""
        events: list[Event] = []
        while self._ticks:
            events += (tick := self._ticks.popleft())
            # Not `any`, which would stop before every stick's direction was noted.
            if sum(self._is_press(event, dead_zone) for event in tick):
                break
        return events

    def _is_press(self, event: Event, dead_zone: float) -> bool:
        if not isinstance(event, PadAxis):
            return isinstance(event, KeyDown | PadDown | MouseDown)
        direction = (event.value > dead_zone) - (event.value < -dead_zone)
        old, self._directions[event.pad, event.axis] = (
            self._directions.get((event.pad, event.axis)),
            direction,
        )
        return direction not in (0, old)
