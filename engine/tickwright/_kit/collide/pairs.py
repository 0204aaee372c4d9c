"""All overlapping pairs: a sweep along x within strips of y."""

import numpy

from .queries import Boxes, Floats, Indices, edges

MAX_COPIES = 4
"""On average, for each box. It makes the strips taller when many boxes are."""
CANDIDATES_AT_ONCE = 1 << 16


def pairs(boxes: Boxes) -> Indices:
    """Each pair of (x, y, w, h) rows that share any area, once, as an (M, 2) array of indices.

    In each pair the lower index is first. The same boxes always give the same order of pairs.
    """
    left, top, right, bottom = edges(boxes)
    by_left = numpy.flatnonzero((left < right) & (top < bottom))
    if len(by_left) < 2:
        return numpy.empty((0, 2), numpy.intp)
    by_left = by_left[numpy.argsort(left[by_left], kind="stable")]
    left, top, right, bottom = left[by_left], top[by_left], right[by_left], bottom[by_left]
    count = len(left)
    first, spans = _strips(top, bottom)
    # One entry for each strip that a box is in, ordered by strip and then from left to right.
    keys = numpy.sort(_runs(first, spans) * count + numpy.repeat(numpy.arange(count), spans))
    strip, rank = numpy.divmod(keys, count)
    reach = numpy.searchsorted(left, right)
    partners = numpy.searchsorted(keys, strip * count + reach[rank]) - numpy.arange(
        1, len(keys) + 1
    )
    top, bottom, starts_here, index = top[rank], bottom[rank], first[rank] == strip, by_left[rank]
    found = []
    cuts = numpy.flatnonzero(numpy.diff(numpy.cumsum(partners) // CANDIDATES_AT_ONCE)) + 1
    for entries in numpy.split(numpy.arange(len(keys)), cuts):
        a, b = numpy.repeat(entries, partners[entries]), _runs(entries + 1, partners[entries])
        # A pair that shares several strips counts in the first of them.
        kept = numpy.flatnonzero(
            (top[a] < bottom[b]) & (top[b] < bottom[a]) & (starts_here[a] | starts_here[b])
        )
        a, b = index[a[kept]], index[b[kept]]
        found.append(numpy.stack((numpy.minimum(a, b), numpy.maximum(a, b)), axis=1))
    return numpy.concatenate(found)


def _strips(top: Floats, bottom: Floats) -> tuple[Indices, Indices]:
    """Each box's first strip, and how many it spans."""
    origin = top.min()
    heights = (bottom - top)[:: len(top) // 200 + 1]
    height = max(
        float(numpy.sort(heights)[len(heights) // 2]), (bottom.max() - origin) / 2**30, 1e-300
    )
    while True:
        first = ((top - origin) / height).astype(numpy.intp)
        spans = ((bottom - origin) / height).astype(numpy.intp) - first + 1
        if spans.sum() <= MAX_COPIES * len(top):
            return first, spans
        height *= 2


def _runs(starts: Indices, lengths: Indices) -> Indices:
    """start, start + 1, ... for each run, end to end."""
    ends = numpy.cumsum(lengths)
    joined: Indices = numpy.arange(ends[-1]) + numpy.repeat(starts - ends + lengths, lengths)
    return joined
