"""A long draw list as arrays, and its sorting."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from struct import pack
from typing import Any, TypeAlias

import numpy
from numpy.typing import NDArray

from .calls import View
from .draw_list import EXTRA_FIELDS, SPRITE_FIELDS, DrawList
from .passes import Pass, Stretch

Array: TypeAlias = NDArray[Any]
LOOK, X, Y, DEPTH, ANGLE, OPACITY, ACROSS, DOWN = range(8)


def floats(numbers: Sequence[Any], fields: int = 1) -> Array:
    """A line for each field. This is three times as fast as NumPy's own ways."""
    return numpy.frombuffer(pack(f"{len(numbers)}d", *numbers)).reshape(-1, fields).T


def rows_of(draw_list: DrawList) -> Array:
    """If no row has extras, it has only the first three lines."""
    first = floats(draw_list.sprites, SPRITE_FIELDS)
    if not draw_list.extras:
        return first
    rows, extras = numpy.empty((8, first.shape[1])), floats(draw_list.extras, EXTRA_FIELDS)
    rows[:DEPTH] = first
    numpy.abs(rows[LOOK], out=rows[LOOK])
    if extras.shape[1] == rows.shape[1]:
        rows[DEPTH:] = extras
    else:
        rows[DEPTH:OPACITY], rows[OPACITY:] = 0, 1
        rows[DEPTH:, numpy.flatnonzero(first[LOOK] < 0)] = extras
    return rows


def as_list(rows: Array) -> list[tuple[Any, ...]]:
    rest = (0, 0, 1, 1, 1) if len(rows) == SPRITE_FIELDS else ()
    return [(int(look), *fields, *rest) for look, *fields in rows.T.tolist()]


def sorted_as_arrays(draw_list: DrawList, stretches: list[Stretch]) -> Iterator[Pass]:
    rows, count = rows_of(draw_list), draw_list.sprite_count()
    calls = [call for each in stretches for _, call in each.others]
    places = [at // SPRITE_FIELDS for each in stretches for at, _ in each.others]
    keys = _layers_and_depths(draw_list, rows, calls)
    if len(stretches) == 1 and not keys:
        yield Pass(draw_list, stretches[0].view, rows, list(zip(places, calls, strict=True)))
        return
    views: dict[View, int] = {}
    numbers = [views.setdefault(each.view, len(views)) for each in stretches]
    lengths = numpy.diff([*(each.start for each in stretches), count]).tolist()
    view_of = numpy.repeat(numbers * 2, lengths + [len(each.others) for each in stretches])
    if any(planes := [view.plane for view in views]):
        keys.append(numpy.array(planes)[view_of])
    # The other calls follow the rows in every array, so first put each among them.
    order = numpy.insert(numpy.arange(count), places, count + numpy.arange(len(calls)))
    for key in keys:
        order = order[key[order].argsort(kind="stable")]
    view_of, by_number = view_of[order], list(views)
    cuts = [0, *(numpy.flatnonzero(view_of[1:] != view_of[:-1]) + 1).tolist(), len(order)]
    is_row = order < count
    rows = rows.take(order[is_row] if calls else order, axis=1)
    others = zip(
        numpy.flatnonzero(~is_row).tolist(), (order[~is_row] - count).tolist(), strict=True
    )
    other, passed = next(others, None), 0
    for start, end in pairwise(cuts):
        first, inside = start - passed, []
        while other and other[0] < end:
            inside.append((other[0] - passed - first, calls[other[1]]))
            other, passed = next(others, None), passed + 1
        yield Pass(draw_list, by_number[view_of[start]], rows[:, first : end - passed], inside)


def _layers_and_depths(draw_list: DrawList, rows: Array, calls: list[Any]) -> list[Array]:
    """The keys that differ among the calls, the least important first."""
    depths, layers = [call.depth for call in calls], [call.layer for call in calls]
    keys = []
    has_depths = len(rows) > DEPTH and rows[DEPTH].any()
    if has_depths or any(depths):
        keys.append(numpy.append(rows[DEPTH] if has_depths else numpy.zeros(rows.shape[1]), depths))
    if any(by_look := [look.layer for look in draw_list.looks]) or any(layers):
        key = numpy.append(floats(by_look)[0][rows[LOOK].astype(numpy.intp)], layers)
        if key.min() != key.max():
            keys.append(key)
    return keys
