"""The latest frames, for scrubbing."""

from collections import deque
from typing import Any, NamedTuple

from .calls import TileLayerCall
from .draw_list import DrawList
from .frame import Frame

MAX_FRAMES = 1800
MAX_BYTES = 48 * 2**20


class Kept(NamedTuple):
    tick: int
    frame: Frame
    size: int
    """The bytes that dropping it would free."""


class FrameRing:
    """Bounded in number and in bytes."""

    def __init__(self) -> None:
        self.frames: deque[Kept] = deque()
        self._bytes = 0

    def add(self, tick: int, frame: Frame) -> None:
        frames = self.frames
        while frames and frames[-1].tick >= tick:
            self._bytes -= frames.pop().size
        if frames and (retired := _retired_bytes(frames[-1].frame, frame)):
            frames[-1] = frames[-1]._replace(size=frames[-1].size + retired)
            self._bytes += retired
        size = sum(map(DrawList.own_bytes, frame._draw_lists))
        frames.append(tuple.__new__(Kept, (tick, frame, size)))
        self._bytes += size
        while len(frames) > MAX_FRAMES or (self._bytes > MAX_BYTES and len(frames) > 2):
            self._bytes -= frames.popleft().size


def _retired_bytes(old: Frame, new: Frame) -> int:
    """Of the images and maps that the old frame is the last to hold."""
    before, after = _maps(old), dict[int, Any]()
    if [id(each.images) for each in old._draw_lists] != [id(e.images) for e in new._draw_lists]:
        before, after = before | _bitmaps(old), _bitmaps(new)
    if not before:
        return 0
    after |= _maps(new)
    return sum(thing.nbytes for key, thing in before.items() if key not in after)


def _bitmaps(frame: Frame) -> dict[int, Any]:
    images = (image for each in frame._draw_lists for image in each.images.values())
    return {id(image.bitmap): image.bitmap for image in images}


def _maps(frame: Frame) -> dict[int, Any]:
    stacks = [call.stack for call in frame._commands() if type(call) is TileLayerCall]
    return {id(thing): thing for stack in stacks for thing in (stack, stack.document)}
