"""From the state of a browser's gamepads to the engine's events."""

from collections.abc import Iterator
from itertools import count

from ..._input.events import Event, PadAdded, PadAxis, PadDown, PadRemoved, PadUp
from ..._input.keynames import PAD_AXES
from ..protocol import STICK_STEPS

_CONTROLS = (
    *("left_x", "left_y", "right_x", "right_y"),
    *("a", "b", "x", "y", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger"),
    *("back", "start", "left_stick", "right_stick", "up", "down", "left", "right", "guide"),
)
"""The W3C's standard layout: its four axes, and then its buttons."""


class Gamepads:
    """Each pad has the lowest number that was free when it was plugged in."""

    def __init__(self) -> None:
        self._pads: dict[str, tuple[int, dict[str, float]]] = {}

    def plugged(self) -> list[Event]:
        return [PadAdded(number) for number, _ in self._pads.values()]

    def follow(self, states: dict[str, list[float]]) -> Iterator[Event]:
        for gone in sorted(self._pads.keys() - states.keys()):
            yield PadRemoved(self._pads.pop(gone)[0])
        for slot, levels in states.items():
            if slot not in self._pads:
                taken = {number for number, _ in self._pads.values()}
                self._pads[slot] = next(n for n in count(1) if n not in taken), {}
                yield PadAdded(self._pads[slot][0])
            number, known = self._pads[slot]
            for name, level in zip(_CONTROLS, levels, strict=False):
                steps = STICK_STEPS if name in PAD_AXES else 1
                if (level := round(level * steps) / steps) != known.get(name, 0):
                    known[name] = level
                    if name in PAD_AXES:
                        yield PadAxis(name, level, number)
                    else:
                        yield (PadDown if level else PadUp)(name, number)
