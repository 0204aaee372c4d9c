"""Drawing very many rows, with NumPy doing the arithmetic of `rows.py`."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, repeat
from typing import Any, cast

import numpy
import pygame

from ..._base.colors import PACKED_WHITE
from ..._frame.arrays import Array, floats, is_array, uniform
from ..._frame.calls import View
from ..._frame.looks import IMAGE, KIND_NAMES, LINE
from ..placing import Placed, place, points, straight_lines
from ..sizing import ANGLE_STEPS
from . import styles as keys
from .occlusion import unhidden
from .painter import Painter
from .rows import most_for, paint_row
from .shapes import MAX_THIN, NEAR
from .styles import Style, Styles
from .surfaces import Blit
from .tables import Table

FEW = 500
"""Up to this many blits join the painter's batch, so that the next frame can be patched."""
_BLIT, _THIN_LINE, _ALONE = range(3)
_LIMITS = numpy.array(
    [
        (most_for(kind), keys.MAX_AREA if kind == IMAGE else keys.MAX_SHAPE_AREA)
        for kind in range(len(KIND_NAMES))
    ],
    float,
).T
"""A sprite's longest side and its area, for each kind."""


def _with_part(keys: list[int], which: Array, parts: Any, unit: int) -> tuple[list[int], Array]:
    """Add one more part to the sprites' keys. Gives the distinct keys, and each row's among them."""
    if not is_array(parts):
        return [key + int(parts) * unit for key in keys] if parts else keys, which
    parts, by_key = parts.astype(numpy.int64), numpy.zeros(len(keys), numpy.int64)
    by_key[which] = parts
    if not (by_key[which] == parts).all():  # Most often each key has only one.
        span = int(parts.max()) + 1
        pairs, which = numpy.unique(which.astype(numpy.int64) * span + parts, return_inverse=True)
        keys, by_key = list(map(keys.__getitem__, (pairs // span).tolist())), pairs % span
    return [key + part * unit for key, part in zip(keys, by_key.tolist(), strict=True)], which


def _corners(along: Array, offsets: tuple[float, ...], which: Array) -> Array:
    is_same = offsets.count(offsets[0]) == len(offsets)
    along = along + (offsets[0] if is_same else floats(offsets)[which])
    numpy.maximum(numpy.minimum(along, 2e8, out=along), -2e8, out=along)
    corners: Array = numpy.floor(along, out=along).astype(numpy.intp)
    return corners


class Crowd:
    """The rows of one pass, to be painted in order, a stretch at a time."""

    def __init__(self, painter: Painter, styles: Styles, table: Table) -> None:
        self._painter, self._styles, self._table = painter, styles, table
        self._which, self._fields, self.count = table.which, table.fields, len(table.which)
        self._used = cast(Any, Style._make(zip(*table.used, strict=True)))
        """Each field holds its values for all the styles."""
        kind = table.each(self._used.kind)
        self._ways: Any = _ALONE
        if LINE in self._used.kind:
            self._find_with_lines(kind)
        else:
            self._find_sprites(kind, self._placed(kind), True)
        self._ways = uniform(self._ways)

    def _find_with_lines(self, kind: Any) -> None:
        """A level or plumb line is a sprite, as a rect is."""
        (x, y, _, _, *other), lens = self._fields, self._painter.lens
        end_x, end_y = (numpy.broadcast_to(each, self.count) for each in other)
        start, end = points(lens, x, y), points(lens, end_x, end_y)
        thickness = self._table.each(self._used.thickness)
        is_slanted = (kind == LINE) & (start[0] != end[0]) & (start[1] != end[1])
        if not is_slanted.all():
            placed = straight_lines(start, end, thickness)
            if is_array(kind):
                both = zip(placed, self._placed(kind), strict=True)
                placed = Placed(*(numpy.where(kind == LINE, *pair) for pair in both))
            self._find_sprites(kind, placed, ~is_slanted)
        if is_slanted.any():
            self._find_thin_lines(is_slanted, thickness, *start, *end)

    def _placed(self, kind: Any) -> Placed:
        size: Any = tuple(map(self._table.each, zip(*self._used.size, strict=True)))
        return place(self._painter.lens, kind, size, self._fields)

    def _find_sprites(self, kind: Any, placed: Placed, may_be: Any) -> None:
        (x, y, width, height, angle, opacity), which = placed, self._which
        most, area = _LIMITS[:, kind] if is_array(kind) else _LIMITS[:, kind].tolist()
        fits = (width * height <= area) & (width <= most) & (height <= most) & may_be
        form = (
            width * keys.WIDTH + height * keys.HEIGHT + angle * (ANGLE_STEPS * keys.ANGLE) + opacity
        )
        if not is_array(fits := uniform(fits)):
            self._ways, form = (_BLIT, form) if fits else (_ALONE, 0)
        else:
            self._ways, form = numpy.where(fits, _BLIT, _ALONE), numpy.where(fits, form, 0)
        wanted, which = _with_part([n * keys.STYLE for n in self._used.number], which, form, 1)
        tints = self._table.tints ^ PACKED_WHITE
        wanted, which = _with_part(wanted, which, tints, keys.TINT * keys.STYLE)
        sprites: list[Any] = list(map(self._painter.cache.styled.young.get, wanted))
        if None in sprites:
            sprites = list(map(self._styles.sprite, wanted))
        self._surfaces, lefts, tops = zip(*sprites, strict=True)
        self._sprite_of = which
        self._x, self._y = _corners(x, lefts, which), _corners(y, tops, which)

    def _find_thin_lines(self, is_slanted: Array, thickness: Any, *ends: Array) -> None:
        x1, y1, x2, y2 = ends
        is_thin = is_slanted & (thickness > 0) & (thickness <= MAX_THIN)
        is_thin &= (tints := self._table.tints) >> 24 == 255
        is_thin &= abs(numpy.array(ends)).max(axis=0) < NEAR
        self._ways = numpy.where(is_thin, _THIN_LINE, self._ways)
        x1, y1, x2, y2 = (each[is_thin] - 0.5 for each in (x1, y1, x2, y2))
        across, down = abs(x2 - x1), abs(y2 - y1)
        length = (thickness[is_thin] if is_array(thickness) else thickness) * (
            across**2 + down**2
        ) ** 0.5
        width = numpy.rint(length / numpy.maximum(numpy.maximum(across, down), 1e-300)).astype(int)
        dx = (width % 2 == 0) * (across < down) * 0.5
        dy = (width % 2 == 0) * 0.5 - dx
        if is_array(tints):
            inks: Iterator[Any] = iter(tints[is_thin].view(numpy.uint8).reshape(-1, 4).tolist())
        else:
            inks = repeat(pygame.Color(*tints.to_bytes(4, "little")), len(width))
        self._lines = (
            inks,
            zip((x1 - dx).tolist(), (y1 - dy).tolist(), strict=True),
            zip((x2 - dx).tolist(), (y2 - dy).tolist(), strict=True),
            iter(width.tolist()),
        )

    def paint(
        self, others: list[tuple[int, Any]], paint_other: Callable[[Any], None], hides: bool
    ) -> None:
        """With the other calls among the rows. If it `hides`, covered sprites may be left out."""
        painter, ways = self._painter, self._ways
        if not is_array(ways) and ways == _BLIT:
            self._paint_blits(others, paint_other, hides)
            return
        ways = numpy.broadcast_to(ways, self.count)
        blits = self._blits(ways == _BLIT) if (ways == _BLIT).any() else iter(())
        changes = (numpy.flatnonzero(ways[1:] != ways[:-1]) + 1).tolist()
        cuts = sorted({0, self.count, *changes, *(at for at, _ in others)})
        waiting = deque(others)
        for (start, end), way in zip(pairwise(cuts), ways[cuts[:-1]].tolist(), strict=True):
            while waiting and waiting[0][0] == start:
                paint_other(waiting.popleft()[1])
            if way == _BLIT:
                painter.batch += islice(blits, end - start)
            elif way == _THIN_LINE and not painter.overwrites:
                deque(islice(zip(*self._lines, strict=True), end - start), 0)
                self._paint_alone(start, end)
            elif way == _THIN_LINE:
                deque(
                    map(pygame.draw.aaline, repeat(painter.direct(), end - start), *self._lines), 0
                )
            else:
                self._paint_alone(start, end)
        for _, call in waiting:
            paint_other(call)

    def _paint_blits(
        self, others: list[tuple[int, Any]], paint_other: Callable[[Any], None], hides: bool
    ) -> None:
        painter, done, shown = self._painter, 0, slice(None)
        if self.count > FEW and all(
            at in (0, self.count) and type(c) is not View for at, c in others
        ):
            hides = hides and painter.view.blend == "normal"
            shown = (
                unhidden(self._surfaces, self._x, self._y, painter.lens.bounds) if hides else shown
            )
        blits = self._blits(shown)
        for at, call in [*others, (self.count, None)]:
            if at - done > FEW:
                painter.blit_all(islice(blits, at - done) if at < self.count else blits)
            elif at > done:
                painter.batch += islice(blits, at - done)
            if call is not None:
                paint_other(call)
            done = at

    def _blits(self, chosen: Any) -> Iterator[Blit]:
        places = zip(self._x[chosen].tolist(), self._y[chosen].tolist(), strict=True)
        if len(self._surfaces) == 1:
            return zip(repeat(self._surfaces[0]), places)
        surfaces = numpy.fromiter(self._surfaces, object, len(self._surfaces))
        return zip(surfaces[self._sprite_of[chosen]].tolist(), places, strict=True)

    def _paint_alone(self, start: int, end: int) -> None:
        for row in self._table.rows(start, end):
            paint_row(self._painter, self._styles, *row)
