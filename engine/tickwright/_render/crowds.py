"""Drawing one sprite at very many places."""

from itertools import repeat

import numpy
from numpy.typing import NDArray

from .painter import Painter
from .surfaces import Sprite


def paint_crowd(
    painter: Painter, sprite: Sprite, positions: NDArray[numpy.float64], shift: tuple[float, float]
) -> None:
    surface, left, top = sprite
    origin_x, origin_y = painter.point(0, 0)
    with numpy.errstate(over="ignore"):
        xs = numpy.floor(positions[:, 0] * painter.zoom + origin_x + shift[0] + left)
        ys = numpy.floor(positions[:, 1] * painter.zoom + origin_y + shift[1] + top)
    bounds = painter.bounds
    is_seen = (xs > bounds.left - surface.width) & (xs < bounds.right)
    is_seen &= (ys > bounds.top - surface.height) & (ys < bounds.bottom)
    columns, rows = xs[is_seen].astype(numpy.intp), ys[is_seen].astype(numpy.intp)
    painter.blit_all(zip(repeat(surface), zip(columns.tolist(), rows.tolist(), strict=True)))
