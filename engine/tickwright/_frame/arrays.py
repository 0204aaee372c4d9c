"""A long draw list as arrays, and its sorting."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from operator import itemgetter
from struct import Struct
from typing import Any, TypeAlias

import numpy
from numpy.typing import NDArray

from .calls import View
from .draw_list import EXTRA_FIELDS, SPRITE_FIELDS, DrawList
from .looks import Look
from .passes import Pass, Stretch

Array: TypeAlias = NDArray[Any]
_LAYER = itemgetter(Look._fields.index("layer"))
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
    rest = map(repeat, (0, 0, 1, 1, 1) if len(rows) == SPRITE_FIELDS else ())
    return list(
        zip(rows[LOOK].astype(numpy.intp).tolist(), *rows[X:].tolist(), *rest, strict=False)
    )


def sorted_as_arrays(draw_list: DrawList, stretches: list[Stretch], rows: Array) -> Iterator[Pass]:
    """The stretches are of one rank. In every key, the other calls follow the rows."""
    calls, places, count = [], [], 0
    for each in stretches:
        calls += [call for _, call in each.others]
        places += [at // SPRITE_FIELDS - each.start + count for at, _ in each.others]
        count += each.end - each.start
    if count < rows.shape[1]:
        parts = [rows[:, each.start : each.end] for each in stretches if each.end > each.start]
        rows = numpy.concatenate(parts, axis=1) if len(parts) > 1 else parts[0]
    lengths = [each.end - each.start for each in stretches] + [len(e.others) for e in stretches]

    def for_each_call(by_stretch: list[int]) -> Array:
        return numpy.array(by_stretch * 2).repeat(lengths)

    depths, layers = _depths(rows, calls), _layers(draw_list, rows, calls)
    lightings: Any = None
    for layer in set().union(*(each.lit_layers for each in stretches)):
        counts = for_each_call([each.lit_layers.count(layer) for each in stretches])
        lightings = counts if layers is None else counts * (layers == layer) + _or_zero(lightings)
    views: dict[View, int] = {}
    numbers = [views.setdefault(each.view, len(views)) for each in stretches]
    keys = [key for key in (depths, lightings, layers) if key is not None]
    if len(views) == 1 and not keys:
        yield Pass(draw_list, stretches[0].view, rows, list(zip(places, calls, strict=True)))
        return
    order = None
    if calls:
        as_made = numpy.arange(count + len(calls), dtype=float)
        as_made[count:] = [place - 0.5 for place in places]
        order = as_made.argsort(kind="stable")
    for key in keys:
        order = _stable_order(key) if order is None else order[_stable_order(key[order])]
    order = numpy.arange(count) if order is None else order
    ends, view_numbers = [len(order)], [0]
    if len(views) > 1:
        view_of = for_each_call(numbers)[order]
        ends = [*((view_of[1:] != view_of[:-1]).nonzero()[0] + 1).tolist(), len(order)]
        view_numbers = view_of[[0, *ends[:-1]]].tolist()
    others: list[tuple[int, int]] = []
    if calls:
        at = (is_call := order >= count).nonzero()[0]
        others, order = (
            list(zip(at.tolist(), order[at].tolist(), strict=True))[::-1],
            order[~is_call],
        )
    rows, by_number, first, passed = rows.take(order, axis=1), list(views), 0, 0
    listed = as_list(rows) if 16 * len(ends) > count else None  # Short passes are drawn from lists.
    for end, number in zip(ends, view_numbers, strict=True):
        inside = []
        while others and others[-1][0] < end:
            place, index = others.pop()
            inside.append((place - passed - first, calls[index - count]))
            passed += 1
        own = slice(first, first := end - passed)
        yield Pass(draw_list, by_number[number], listed[own] if listed else rows[:, own], inside)


def _or_zero(key: Array | None) -> Any:
    return 0 if key is None else key


def _stable_order(key: Array) -> Array:
    """NumPy's stable sort is quick only for short integers, and its other sort is quick for all."""
    if len(key) < 600:
        return key.argsort(kind="stable")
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
        return (
            numpy.concatenate((rows[DEPTH], depths), dtype=float, casting="unsafe")
            if calls
            else rows[DEPTH]
        )
    return numpy.append(numpy.zeros(rows.shape[1]), floats(depths)) if any(depths) else None


def _layers(draw_list: DrawList, rows: Array, calls: list[Any]) -> Array | None:
    """None if they are all the same."""
    by_look, layers = list(map(_LAYER, draw_list.looks)), [call.layer for call in calls]
    if not (any(by_look) or any(layers)):
        return None
    key = numpy.append(floats(by_look)[0][rows[LOOK].astype(numpy.intp)], floats(layers))
    return key if key.min() != key.max() else None
