"""Taking the colours out of a scene's looks, so that ten thousand tints are still one look."""

from typing import Any

import numpy

from .._base.colors import PACKED_WHITE, packed_color
from .._frame.arrays import Array, is_array, uniform
from .._frame.looks import Look
from .._frame.rows import CHANNELS, Row
from .sizing import level


class Tints:
    def __init__(self, looks: list[Look]) -> None:
        self._looks = looks
        self._firsts: dict[tuple[Any, ...], int] = {}
        self._first_of: Array = numpy.zeros(0, numpy.intp)
        self._tint_of: Array = numpy.zeros(0, numpy.uint32)

    def split(self, rows: Row) -> tuple[Any, Any]:
        """Each row's first look among those that differ only in colour, and its packed colour."""
        if new := self._looks[(known := len(self._first_of)) :]:
            rest = [
                (kind, image, facing_right, anchor, flash and level(flash), thickness, radius)
                for kind, image, facing_right, anchor, flash, thickness, radius, _ in new
            ]
            firsts = list(map(self._firsts.setdefault, rest, range(known, len(self._looks))))
            tints = [PACKED_WHITE if (c := look.color) is None else packed_color(c) for look in new]
            self._first_of = numpy.append(self._first_of, firsts)
            self._tint_of = numpy.append(self._tint_of, numpy.array(tints, numpy.uint32))
        numbers = uniform(rows.look)
        return self._first_of[numbers], self._tint_of[numbers] & _packed(rows[CHANNELS])


def faded_tints(tints: Any, opacity: Any) -> Any:
    """Packed colours, with their alphas multiplied by opacities from 0 to 255."""
    alphas = numpy.asarray(tints >> 24, numpy.uint32) * numpy.asarray(opacity, numpy.uint32) // 255
    return tints & 0xFFFFFF | alphas << 24


def channels(tints: Array) -> Array:
    """A line each for the red, green, blue and alpha of packed colours."""
    return tints.view(numpy.uint8).reshape(-1, 4).T


def _packed(color: tuple[Any, ...]) -> Any:
    """Rounded as `rgba` rounds them. A row with no colour of its own is white."""
    packed = 0
    for place, channel in enumerate(color):
        channel = numpy.rint(channel).astype(numpy.uint32) if is_array(channel) else round(channel)
        packed = packed + channel * 256**place
    return packed
