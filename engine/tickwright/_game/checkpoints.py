"""Cheap digests taken along a run, so that a second run can tell where it parted from the first."""

import marshal
import re
import zlib
from array import array
from collections.abc import Iterator

from .._core.stack import SceneStack

MAX_KEPT = 2048
_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+>")


def digest_of(value: object, earlier: int) -> int:
    """Any object can stand for true in a draw call, and its address differs from run to run."""
    return zlib.crc32(_ADDRESS.sub(">", ascii(value)).encode(), earlier)


def checkpoint(tick: int, stack: SceneStack, effects: int) -> int:
    """Of the tick, the generator, the frame and the effects. Walking the entities costs too much."""
    frame = stack.frame()
    state = array("I", stack.world.random.getstate()[1]).tobytes()
    digest = zlib.crc32(state, digest_of((tick, frame.size, frame.background), effects))
    for picture in frame._pictures:
        try:
            # Later versions of marshal depend on object identity.
            digest = zlib.crc32(marshal.dumps(picture.plain, 2), digest)
        except ValueError:
            digest = digest_of(picture.plain, digest)
        digest = digest_of(picture.rich, digest)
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
