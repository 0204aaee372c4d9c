"""Noting what the camera's target draws, so that a renderer can hold it all still."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from .._frame.draw_list import Carried
from .._frame.looks import IMAGE

if TYPE_CHECKING:
    from .camera import Camera
    from .recording import Recorder


class Following:
    """One scene's."""

    def __init__(self) -> None:
        self._drawn: tuple[object, int, int, int, int] | None = None
        """In this tick: the target, and where its calls begin and end."""
        self._last: tuple[float, ...] = ()
        """Where the target and the camera were a tick ago."""

    def watching(self, objects: Iterable[Any], target: Any, recorder: Recorder) -> Iterator[Any]:
        """The objects, for a loop that updates them."""
        for item in objects:
            if item is not target:
                yield item
                continue
            start = len(recorder._sprites), len(recorder._commands)
            yield item
            rows, end = recorder._sprites[start[0] :], len(recorder._commands)
            # One image at its own point stands still anyway, and is drawn in fewer passes so.
            is_lone = len(rows) == 3 and recorder._looks[int(rows[0])].kind == IMAGE
            if end > start[1] or (rows and not (is_lone and rows[1:] == [item.x, item.y])):
                self._drawn = item, *start, start[0] + len(rows), end

    def end_tick(self, camera: Camera) -> Carried | None:
        """Once the camera has moved, and its view has become the first command."""
        target, drawn, last, self._drawn = camera._target, self._drawn, self._last, None
        self._last = now = () if target is None else (target.x, target.y, camera.x, camera.y)
        if not (drawn and drawn[0] is target and last):
            return None
        x, y = (bool(now[at] != last[at] and now[at + 2] != last[at + 2]) for at in (0, 1))
        _, first_sprite, first, sprites_end, end = drawn
        return Carried(first_sprite, first + 1, sprites_end, end + 1, (x, y)) if x or y else None

    def discard(self) -> None:
        self._drawn = None
