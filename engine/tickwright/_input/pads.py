"""Gamepads as one scene sees them. Every control, a button too, is a level from 0 to 1."""

from __future__ import annotations

from .events import PadAdded, PadAxis, PadDown, PadEvent, PadRemoved
from .keynames import PAD_AXES, PAD_BUTTONS

AS_KEYS = {
    **{direction: direction for direction in ("left", "right", "up", "down")},
    **{f"left_stick_{direction}": direction for direction in ("left", "right", "up", "down")},
    **{"a": "enter", "b": "escape", "x": "backspace"},
    **{"left_shoulder": "shift+tab", "right_shoulder": "tab"},
}
"""What widgets take each control for."""
_AT_REST = 0.2


class Pads:
    def __init__(self) -> None:
        self.plugged: set[int] = set()
        self.levels: dict[tuple[int, str], float] = {}
        self.moves: list[tuple[int, str, float, float]] = []
        """This tick's changes: the pad, the control, the old level and the new."""
        self.last_seen: dict[tuple[int, str], float] = {}
        """The levels when the scene was covered, until its next update."""
        self._swallowed: set[tuple[int, str]] = set()

    def apply(self, event: PadEvent) -> None:
        if isinstance(event, PadRemoved):
            self.release(event.pad)
            self.plugged.discard(event.pad)
            return
        self.plugged.add(event.pad)
        if isinstance(event, PadAxis):
            for direction, name in PAD_AXES[event.axis].items():
                self._move(event.pad, name, min(1, max(0, direction * event.value)))
        elif not isinstance(event, PadAdded):
            self._move(event.pad, event.button, int(isinstance(event, PadDown)))

    def release(self, only: int | None = None) -> None:
        for pad, name in list(self.levels):
            if only in (None, pad):
                self._move(pad, name, 0)

    def take_over(self, old: Pads) -> None:
        """The button that changed the scene is not passed on; a stick stays where it is."""
        causes = {
            (pad, name)
            for pad, name, before, now in old.moves
            if now > before and name in PAD_BUTTONS
        }
        self.levels = {key: level for key, level in old.levels.items() if key not in causes}
        old.last_seen |= self.levels
        self.plugged, old.levels = old.plugged, {}
        self._swallowed, old._swallowed = old._swallowed, set()

    def swallow(self, pad: int, name: str) -> None:
        """Forget this tick's push of the control, and ignore it until it has been let go."""
        self.moves = [move for move in self.moves if move[:2] != (pad, name)]
        if self.levels.get((pad, name), 0) > _AT_REST:
            self._swallowed.add((pad, name))
            self.levels[pad, name] = 0

    def catch_up(self) -> None:
        for (pad, name), level in self.last_seen.items():
            if (now := self.levels.get((pad, name), 0)) < level:
                self.moves.append((pad, name, level, now))
        self.last_seen = {}

    def _move(self, pad: int, name: str, level: float) -> None:
        if (pad, name) in self._swallowed and level > _AT_REST:
            return
        self._swallowed.discard((pad, name))
        if level != (old := self.levels.get((pad, name), 0)):
            self.moves.append((pad, name, old, level))
            self.levels[pad, name] = level
