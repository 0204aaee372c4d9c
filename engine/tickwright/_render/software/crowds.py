"""Drawing very many sprites, with NumPy doing the arithmetic."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy
from numpy.typing import NDArray

from ..._base.geometry import FAR
from .occlusion import Ints, unhidden
from .painter import Painter
from .surfaces import Sprite

Floats = NDArray[numpy.float64]


def paint_crowd(
    painter: Painter, sprite: Sprite, xs: Floats, ys: Floats, shift: tuple[float, float]
) -> None:
    """One sprite at each (x, y) of the world, moved by `shift` pixels."""
    surface = sprite[0]
    columns = _pixels(xs, painter.zoom, painter.origin[0] + shift[0] + sprite[1])
    rows = _pixels(ys, painter.zoom, painter.origin[1] + shift[1] + sprite[2])
    shown = unhidden(frozenset([surface]), columns, rows, painter.bounds)
    places = zip(columns[shown].tolist(), rows[shown].tolist(), strict=True)
    painter.blit_all(zip(repeat(surface), places))


def paint_mixed_crowd(
    painter: Painter, sprites: Mapping[str, Sequence[Sprite]], fields: list[Any]
) -> bool:
    """A long stretch of `DrawList.sprites`. It declines one in which anything is turned."""
    names, facings = fields[0::4], fields[3::4]
    ways = (
        [way for way in (False, True) if way in facings]
        if facings.count(True) < len(facings)
        else [True]
    )
    if sum(map(facings.count, ways)) < len(facings):
        return False
    pack = Struct(f"{len(names)}d").pack  # Twice as fast as NumPy's own ways.
    xs, ys = (numpy.frombuffer(pack(*fields[axis::4])) for axis in (1, 2))
    numbers = {name: 2 * number for number, name in enumerate(set(names))}
    if len(ways) == len(numbers) == 1:
        paint_crowd(painter, sprites[names[0]][ways[0]], xs, ys, (0, 0))
        return True
    kinds = numpy.fromiter(itemgetter(*names)(numbers), numpy.intp, len(names))
    kinds += ways[0] if len(ways) == 1 else numpy.fromiter(facings, bool, len(names))
    surfaces, lefts, tops = zip(
        *(sprite for name in numbers for sprite in sprites[name]), strict=True
    )
    columns = _pixels(xs, painter.zoom, (numpy.array(lefts) + painter.origin[0])[kinds])
    rows = _pixels(ys, painter.zoom, (numpy.array(tops) + painter.origin[1])[kinds])
    in_use = frozenset(sprites[name][way][0] for name in numbers for way in ways)
    shown = unhidden(in_use, columns, rows, painter.bounds)
    places = zip(columns[shown].tolist(), rows[shown].tolist(), strict=True)
    painter.blit_all(zip(map(surfaces.__getitem__, kinds[shown].tolist()), places, strict=True))
    return True


def _pixels(along: Floats, zoom: float, offset: float | Floats) -> Ints:
    with numpy.errstate(over="ignore"):
        return numpy.floor(along * zoom + offset).clip(-FAR, FAR).astype(numpy.intp)
