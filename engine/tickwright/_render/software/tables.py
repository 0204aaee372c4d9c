"""Rows as arrays, each with its style. They come from a long pass or from a `draw_many`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy

from ..._base.colors import PACKED_WHITE, packed_color
from ..._base.geometry import FAR, Point, near, turned_point
from ..._frame.arrays import Array, RowArrays, is_array, uniform
from ..._frame.calls import ManyCall
from ..._frame.looks import IMAGE, LINE, RECT, Look
from ..tints import Tints
from .styles import Style, Styles


class Table(NamedTuple):
    used: list[Style]
    """They are all white."""
    which: Array
    """For each row, its place in `used`."""
    fields: list[Any]
    """A Row's x, y, angle, opacity, across and down. The last four may be one number for all."""
    tints: Any
    """Packed colours, or one for all."""

    @classmethod
    def of_rows(cls, styles: Styles, rows: RowArrays) -> Table:
        row = rows.fields
        known = styles.cache.recent(("tints", id(styles.looks)), lambda: Tints(styles.looks))
        looks, tints = map(uniform, known.split(row))
        if is_array(looks):
            present = numpy.bincount(looks) > 0
            used, which = numpy.flatnonzero(present).tolist(), (present.cumsum() - 1)[looks]
        else:
            used, which = [int(looks)], numpy.zeros(len(rows), numpy.intp)
        fields = map(uniform, (row.angle, row.opacity, row.across, row.down))
        tints = tints if is_array(tints) else int(tints)
        return cls(list(map(styles.white, used)), which, [row.x, row.y, *fields], tints)

    @classmethod
    def of_many(cls, styles: Styles, call: ManyCall) -> Table:
        each, (xs, ys) = call.each, numpy.frombuffer(call.packed).reshape(-1, 2).T
        tints: Any = PACKED_WHITE if each.tint is None else packed_color(each.tint)
        if call.tints:
            tints = numpy.frombuffer(call.tints, numpy.uint32)
        look = Look(IMAGE, each.image, each.facing_right, each.anchor, each.flash)
        scales: Any = each.scale if isinstance(each.scale, tuple) else (each.scale,)
        scales = (
            numpy.frombuffer(call.scales).reshape(len(xs), -1).T
            if call.scales
            else [*map(float, scales)]
        )
        angle = numpy.frombuffer(call.angles) if call.angles else float(each.angle)
        opacity = numpy.frombuffer(call.opacities) if call.opacities else float(each.opacity)
        return cls(
            [styles.style_of(look)],
            numpy.broadcast_to(numpy.intp(0), len(xs)),
            [xs, ys, angle, opacity, scales[0], scales[-1]],
            tints,
        )

    def each(self, values: Sequence[Any]) -> Any:
        """For each row, from a value for each style."""
        if values.count(values[0]) == len(values):
            return values[0]
        return numpy.array(values)[self.which]

    def rows(self, start: int, end: int) -> Iterator[tuple[Any, ...]]:
        """The style of each, with its colour put back, and then its fields."""
        lines = (f[start:end].tolist() if is_array(f) else repeat(float(f)) for f in self.fields)
        tints = self.tints[start:end].tolist() if is_array(self.tints) else repeat(self.tints)
        last, style = None, self.used[0]
        looks = zip(self.which[start:end].tolist(), tints, strict=False)
        for look, *fields in zip(looks, *lines, strict=False):
            if look != last:
                last, style = look, self.used[look[0]].tinted(look[1])
            yield style, *fields

    def part(self, chosen: Any) -> Table:
        *fields, tints = (f[chosen] if is_array(f) else f for f in (*self.fields, self.tints))
        return Table(self.used, self.which[chosen], fields, tints)

    def touching(self) -> Array:
        """Which rows are upright images or rects that share a whole side with another, as tiles do."""
        x, y, angle, _, *sides = self.fields
        spans = []
        for axis, (along, side) in enumerate(zip((x, y), sides, strict=True)):
            length = numpy.clip(side, 0, FAR) * self.each([s.size[axis] or 1 for s in self.used])
            anchor = self.each([near(s.anchor[axis]) * (s.kind == IMAGE) for s in self.used])
            start = numpy.clip(along, -FAR, FAR) - anchor * length
            spans.append((numpy.round(start * 16), numpy.round((start + length) * 16)))
        (left, right), (top, bottom) = spans
        can = self.each([s.kind in (IMAGE, RECT) for s in self.used]) & (angle == 0)
        can = can & (right > left) & (bottom > top)
        corner, beside, below = (
            numpy.where(can, a * 2**26 + b, numpy.nan)
            for a, b in ((left, top), (right, top), (left, bottom))
        )
        found: Array = numpy.isin(beside, corner) | numpy.isin(below, corner)
        return found | numpy.isin(corner, numpy.concatenate((beside, below)))

    def turned(self, degrees: float, pivot: Point) -> Table:
        """Its images, circles and lines, as a turned view shows them."""
        cosine, sine = turned_point(1, 0, degrees)

        def moved(x: Any, y: Any) -> tuple[Any, Any]:
            x, y = numpy.clip(x, -FAR, FAR), numpy.clip(y, -FAR, FAR)
            dx, dy = x - pivot[0], y - pivot[1]
            # Rounded, so that a thing at the pivot stays exactly where it is.
            x = x + numpy.round(dx * (cosine - 1) - dy * sine, 6)
            return x, y + numpy.round(dx * sine + dy * (cosine - 1), 6)

        x, y, angle, opacity, *sides = self.fields
        if numpy.any(is_line := self.each([style.kind == LINE for style in self.used])):
            both = zip(moved(*sides), sides, strict=True)
            sides = [numpy.where(is_line, end, side) for end, side in both]
        return self._replace(fields=[*moved(x, y), angle + degrees, opacity, *sides])
