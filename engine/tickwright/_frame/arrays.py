"""A long draw list as arrays, and its sorting."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from struct import Struct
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
    return numpy.frombuffer(Struct(f"{len(numbers)}d").pack(*numbers)).reshape(-1, fields).T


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
    depths, layers = _depths(rows, calls), _layers(draw_list, rows, calls)
    if len(stretches) == 1 and (not calls or depths is layers):
        order = _sorted(None, [depths, layers])
        rows = rows if order is None else rows.take(order, axis=1)
        yield Pass(draw_list, stretches[0].view, rows, list(zip(places, calls, strict=True)))
        return
    # The other calls follow the rows in every array.
    lengths = [b - a for a, b in pairwise([*(each.start for each in stretches), count])]
    lengths += [len(each.others) for each in stretches]

    def for_each_call(by_stretch: list[int]) -> Array:
        return numpy.array(by_stretch * 2).repeat(lengths)

    views: dict[View, int] = {}
    view_of = for_each_call([views.setdefault(each.view, len(views)) for each in stretches])
    ranks = {rank: n for n, rank in enumerate(sorted({each.rank for each in stretches}))}
    lightings: Any = None
    for layer in set().union(*(each.lit_layers for each in stretches)):
        counts = for_each_call([each.lit_layers.count(layer) for each in stretches])
        lightings = counts if layers is None else counts * (layers == layer) + _or_zero(lightings)
    rank_of = for_each_call([ranks[each.rank] for each in stretches]) if len(ranks) > 1 else None
    as_made = numpy.concatenate((numpy.arange(count), numpy.array(places) - 0.5))
    order = _sorted(as_made.argsort(kind="stable"), [depths, lightings, layers, rank_of])
    assert order is not None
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


def _or_zero(key: Array | None) -> Any:
    return 0 if key is None else key


def _sorted(order: Array | None, keys: list[Array | None]) -> Array | None:
    """The least important key comes first."""
    for key in keys:
        if key is not None:
            order = _stable_order(key) if order is None else order[_stable_order(key[order])]
    return order


def _stable_order(key: Array) -> Array:
    """NumPy's stable sort is quick only for short integers, and its other sort is quick for all."""
    order = key.argsort()
    in_order = key[order]
    is_new = in_order[1:] != in_order[:-1]
    if is_new.all():
        return order
    ranks = numpy.zeros(len(key), numpy.uint16 if len(key) <= 2**16 else numpy.intp)
    ranks[order[1:]] = is_new.cumsum()
    return ranks.argsort(kind="stable")


def _depths(rows: Array, calls: list[Any]) -> Array | None:
    depths = [call.depth for call in calls]
    if len(rows) > DEPTH and rows[DEPTH].any():
        return numpy.concatenate((rows[DEPTH], floats(depths)[0]))
    return numpy.append(numpy.zeros(rows.shape[1]), floats(depths)) if any(depths) else None


def _layers(draw_list: DrawList, rows: Array, calls: list[Any]) -> Array | None:
    """None if they are all the same."""
    by_look, layers = [look.layer for look in draw_list.looks], [call.layer for call in calls]
    if not (any(by_look) or any(layers)):
        return None
    key = numpy.append(floats(by_look)[0][rows[LOOK].astype(numpy.intp)], floats(layers))
    return key if key.min() != key.max() else None
