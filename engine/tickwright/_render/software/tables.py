"""Rows as arrays, each with its style. They come from a long pass or from a `draw_many`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy

from ..._base.geometry import FAR, Point, near, turned_point
from ..._frame.arrays import ACROSS, ANGLE, DOWN, LOOK, OPACITY, Array, X, Y
from ..._frame.calls import ManyCall
from ..._frame.looks import IMAGE, LINE, RECT, Look
from ..placing import is_array, uniform
from .styles import Style, Styles


class Table(NamedTuple):
    used: list[Style]
    which: Array
    """For each row, its place in `used`."""
    fields: list[Any]
    """A Row's x, y, angle, opacity, across and down. The last four may be one number for all."""

    @classmethod
    def of_rows(cls, styles: Styles, rows: Array) -> Table:
        looks = rows[LOOK].astype(numpy.intp)
        if not is_array(look := uniform(looks)):
            return cls([styles[look]], looks - look, cls.fields_of(rows))
        present = numpy.bincount(looks) > 0
        used = [styles[look] for look in numpy.flatnonzero(present).tolist()]
        which = (present.cumsum() - 1)[looks]
        return cls(used, which, cls.fields_of(rows))

    @staticmethod
    def fields_of(rows: Array) -> list[Any]:
        if len(rows) == 3:
            return [rows[X], rows[Y], 0, 1, 1, 1]
        return [rows[X], rows[Y], *(uniform(rows[n]) for n in (ANGLE, OPACITY, ACROSS, DOWN))]

    @classmethod
    def of_many(cls, styles: Styles, call: ManyCall) -> Table:
        each, (xs, ys) = call.each, numpy.frombuffer(call.packed).reshape(-1, 2).T
        tints: list[Any] = [each.tint]
        which: Array = numpy.broadcast_to(numpy.intp(0), len(xs))
        if call.tints:
            codes, which = numpy.unique(
                numpy.frombuffer(call.tints, numpy.uint32), return_inverse=True
            )
            tints = list(map(tuple, codes.view(numpy.uint8).reshape(-1, 4).tolist()))
        looks = (
            Look(IMAGE, each.image, each.facing_right, each.anchor, t, each.flash) for t in tints
        )
        scales: Any = each.scale if isinstance(each.scale, tuple) else (each.scale,)
        scales = (
            numpy.frombuffer(call.scales).reshape(len(xs), -1).T
            if call.scales
            else [*map(float, scales)]
        )
        angle = numpy.frombuffer(call.angles) if call.angles else float(each.angle)
        opacity = numpy.frombuffer(call.opacities) if call.opacities else float(each.opacity)
        return cls(
            list(map(styles.style_of, looks)),
            which,
            [xs, ys, angle, opacity, scales[0], scales[-1]],
        )

    def each(self, values: Sequence[Any]) -> Any:
        """For each row, from a value for each style."""
        if values.count(values[0]) == len(values):
            return values[0]
        return numpy.array(values)[self.which]

    def rows(self, start: int, end: int) -> Iterator[tuple[Style, tuple[Any, ...]]]:
        lines = (f[start:end].tolist() if numpy.ndim(f) else repeat(float(f)) for f in self.fields)
        for which, x, y, *rest in zip(self.which[start:end].tolist(), *lines, strict=False):
            yield self.used[which], (0, x, y, 0, *rest)

    def part(self, chosen: Any) -> Table:
        fields = [each[chosen] if is_array(each) else each for each in self.fields]
        return Table(self.used, self.which[chosen], fields)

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
