"""Keeping a crowd apart."""

import numpy

from ..._base.geometry import Point, check_finite
from .pairs import pairs
from .queries import Boxes, edges

_WAYS = numpy.array([(1, 0), (-0.6, 0.8), (0, -1), (0.6, 0.8), (-1, 0), (0.6, -0.8), (0, 1)])
"""For things at the very same place. There are several, or a heap would spread along one line."""


def separation(boxes: Boxes, distance: float) -> list[Point]:
    """For each, a push away from the others whose middles are nearer than `distance`.

    One neighbour's push has a length of 1 at no distance, and fades to 0 at `distance`. Several add
    up, to a length of 1 at most.
    """
    if not check_finite(distance, "distance") > 0:
        raise ValueError(f"distance must be above 0, not {distance!r}.")
    left, top, right, bottom = edges(boxes)
    middles = numpy.stack((left + (right - left) / 2, top + (bottom - top) / 2), axis=1)
    a, b = pairs(numpy.hstack((middles, numpy.full_like(middles, distance)))).T
    apart = middles[a] - middles[b]
    gaps = numpy.sqrt(apart[:, :1] * apart[:, :1] + apart[:, 1:] * apart[:, 1:])
    ways = numpy.divide(apart, gaps, out=_WAYS[(a + 2 * b) % len(_WAYS)], where=gaps > 0)
    x, y = (
        numpy.bincount(a, push, len(left)) - numpy.bincount(b, push, len(left))
        for push in (ways * numpy.maximum(0, 1 - gaps / distance)).T
    )
    lengths = numpy.maximum(1, numpy.sqrt(x * x + y * y))
    return list(zip((x / lengths).tolist(), (y / lengths).tolist(), strict=True))
