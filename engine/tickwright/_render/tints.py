"""Taking the colours out of a scene's looks, so that ten thousand tints are still one look."""

from typing import Any

import numpy

from .._base.colors import PACKED_WHITE, packed_color
from .._frame.arrays import Array
from .._frame.looks import Look
from .sizing import level


class Tints:
    def __init__(self, looks: list[Look]) -> None:
        self._looks = looks
        self._firsts: dict[tuple[Any, ...], int] = {}
        self._first_of: Array = numpy.zeros(0, numpy.intp)
        self._tint_of: Array = numpy.zeros(0, numpy.uint32)

    def split(self, numbers: Any) -> tuple[Any, Any]:
        """For looks by their numbers: the first that differs only in colour, and the packed colour."""
        if new := self._looks[(known := len(self._first_of)) :]:
            rest = [
                (kind, image, facing_right, anchor, flash and level(flash), thickness, radius)
                for kind, image, facing_right, anchor, flash, thickness, radius, _ in new
            ]
            firsts = list(map(self._firsts.setdefault, rest, range(known, len(self._looks))))
            tints = [PACKED_WHITE if (c := look.color) is None else packed_color(c) for look in new]
            self._first_of = numpy.append(self._first_of, firsts)
            self._tint_of = numpy.append(self._tint_of, numpy.array(tints, numpy.uint32))
        return self._first_of[numbers], self._tint_of[numbers]
