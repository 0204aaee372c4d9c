"""Cheap digests taken along a run, so that a second run can tell where it parted from the first."""

import marshal
import zlib
from array import array
from collections.abc import Iterator

from .._core.stack import SceneStack

MAX_KEPT = 2048


def checkpoint(tick: int, stack: SceneStack) -> int:
    """Of the tick, the generator and the frame. Walking the entities would cost too much."""
    frame = stack.frame()
    state = array("I", stack.world.random.getstate()[1]).tobytes()
    digest = zlib.crc32(state, zlib.crc32(ascii((tick, frame.size, frame.background)).encode()))
    for picture in frame._pictures:
        try:
            plain = marshal.dumps(picture.plain, 2)  # Later versions depend on object identity.
        except ValueError:
            plain = ascii(picture.plain).encode()
        digest = zlib.crc32(ascii(picture.rich).encode(), zlib.crc32(plain, digest))
    return digest


class Checkpoints:
    """One a second at first. A long run keeps every second one, so that memory stays flat."""

    def __init__(self) -> None:
        self.period = 60
        self._digests = array("I")

    def add(self, digest: int) -> None:
        self._digests.append(digest)
        if len(self._digests) == MAX_KEPT:
            self._digests, self.period = self._digests[1::2], self.period * 2

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return ((n * self.period, digest) for n, digest in enumerate(self._digests, 1))
