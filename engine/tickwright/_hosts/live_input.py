"""A player's input, waiting for its tick."""

from collections import deque
from collections.abc import Iterable

from .._input.events import (
    Event,
    FocusLost,
    KeyDown,
    KeyUp,
    MouseMove,
    MouseUp,
    PadEvent,
    Paste,
    TextInput,
)
from .._platform.protocol import TypedEarly

_KEPT_WHILE_PAUSED = KeyDown | KeyUp | MouseUp | FocusLost | PadEvent | Paste | TypedEarly


class LiveInput:
    def __init__(self) -> None:
        self._waiting: deque[Event | TypedEarly] = deque()

    def add(self, event: Event | TypedEarly, is_paused: bool) -> None:
        if is_paused and not isinstance(event, _KEPT_WHILE_PAUSED):
            return
        if self._waiting and type(event) is type(self._waiting[-1]) is MouseMove:
            self._waiting.pop()
        self._waiting.append(event)

    def start_over(self, devices: Iterable[Event]) -> None:
        """For a run that goes on from an earlier tick: the keys that were down then are not now."""
        self._waiting = deque([FocusLost(), *devices])

    def take(self, is_typing: bool) -> list[Event]:
        """The waiting events, but after Enter, Escape or a tap the rest may be for another scene."""
        events: list[Event] = []
        has_tapped = False
        while self._waiting and events[-1:] not in ([KeyDown("enter")], [KeyDown("escape")]):
            if has_tapped and not is_typing and isinstance(self._waiting[0], KeyDown):
                break
            event = self._waiting.popleft()
            if not isinstance(event, TypedEarly):
                has_tapped |= isinstance(event, KeyUp) and KeyDown(event.key) in events
                events.append(event)
            elif is_typing:
                events.append(TextInput(event.text))
        return events
