"""The corners of many polygons, as arrays."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy

from .._base.geometry import FAR, turned_point
from .._frame.arrays import Array, floats, spread
from .._frame.lens import Lens
from .placing import at_rows, points


class Corners(NamedTuple):
    row: Array
    """Of each one's polygon. It never falls."""
    x: Array
    y: Array

    @classmethod
    def of(cls, lens: Lens, numbers: list[Any], rows: Array, starts: Any, lengths: Any) -> Corners:
        """In pixels, for those rows of a table. The last two are its `across` and its `down`."""
        starts, counts = (at_rows(each, rows).astype(numpy.intp) // 2 for each in (starts, lengths))
        low, high = int(starts.min()), int((starts + counts).max())
        x, y = floats(numbers[2 * low : 2 * high]).reshape(-1, 2).T
        polygon, places, _ = spread(counts)
        places += (starts - low)[polygon]
        x, y = x[places], y[places]
        if lens.angle:
            about: Any = x.clip(-FAR, FAR), y.clip(-FAR, FAR), lens.angle, lens.pivot
            x, y = turned_point(*about)  # type: ignore[assignment]
        return cls(rows[polygon], *points(lens, x, y))

    def where(self, is_kept: Array) -> Corners:
        return self if is_kept.all() else Corners(*(each[is_kept] for each in self))

    def rows(self) -> Array:
        """One for each polygon."""
        rows: Array = self.row[self.spans()[0]]
        return rows

    def spans(self) -> tuple[Array, Array]:
        """Where each polygon's corners begin, and how many they are."""
        counts = numpy.bincount(self.row)
        counts = counts[counts > 0]
        return counts.cumsum() - counts, counts

    def following(self) -> Array:
        """For each, the place of the next one round its polygon."""
        (firsts, counts), places = self.spans(), numpy.arange(1, len(self.row) + 1)
        places[firsts + counts - 1] = firsts
        return places
