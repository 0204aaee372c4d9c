"""Drawing very many sprites, with NumPy doing the arithmetic."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy
from numpy.typing import NDArray

from .occlusion import unhidden
from .painter import Painter
from .surfaces import Sprite

Floats = NDArray[numpy.float64]


def paint_crowd(
    painter: Painter, sprite: Sprite, xs: Floats, ys: Floats, shift: tuple[float, float]
) -> None:
    """One sprite at each (x, y) of the world, moved by `shift` pixels."""
    surface, bounds = sprite[0], painter.bounds
    with numpy.errstate(over="ignore"):
        xs = numpy.floor(xs * painter.zoom + (painter.origin[0] + shift[0] + sprite[1]))
        ys = numpy.floor(ys * painter.zoom + (painter.origin[1] + shift[1] + sprite[2]))
    is_seen = (xs > bounds.left - surface.width) & (xs < bounds.right)
    is_seen &= (ys > bounds.top - surface.height) & (ys < bounds.bottom)
    columns, rows = unhidden(
        surface, xs[is_seen].astype(numpy.intp), ys[is_seen].astype(numpy.intp), bounds
    )
    painter.blit_all(zip(repeat(surface), zip(columns.tolist(), rows.tolist(), strict=True)))


def paint_mixed_crowd(
    painter: Painter, sprites: Mapping[str, Sequence[Sprite]], fields: list[Any]
) -> bool:
    """A long stretch of `Picture.plain`. It declines one in which anything is turned."""
    names, facings = fields[0::4], fields[3::4]
    ways = (
        [way for way in (False, True) if way in facings]
        if facings.count(True) < len(facings)
        else [True]
    )
    if sum(map(facings.count, ways)) < len(facings):
        return False
    xs, ys = (numpy.fromiter(fields[axis::4], numpy.float64, len(names)) for axis in (1, 2))
    if len(ways) == 1 and names.count(names[0]) == len(names):
        paint_crowd(painter, sprites[names[0]][ways[0]], xs, ys, (0, 0))
        return True
    numbers = {name: 2 * number for number, name in enumerate(dict.fromkeys(names))}
    kinds = numpy.fromiter(map(numbers.__getitem__, names), numpy.intp, len(names))
    kinds += numpy.fromiter(facings, bool, len(names))
    surfaces, lefts, tops = zip(
        *(sprite for name in numbers for sprite in sprites[name]), strict=True
    )
    columns, rows = (
        numpy.floor(along * painter.zoom + (numpy.array(offsets) + origin)[kinds])
        .astype(numpy.intp)
        .tolist()
        for along, offsets, origin in (
            (xs, lefts, painter.origin[0]),
            (ys, tops, painter.origin[1]),
        )
    )
    places = zip(columns, rows, strict=True)
    painter.blit_all(zip(map(surfaces.__getitem__, kinds.tolist()), places, strict=True))
    return True
