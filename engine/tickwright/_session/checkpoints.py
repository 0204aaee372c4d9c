"""Cheap digests taken along a run, so that a second run can tell where it parted from the first."""

from array import array
from collections.abc import Iterator

MAX_KEPT = 2048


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
