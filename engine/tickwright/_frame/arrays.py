"""A long draw list as arrays, and its sorting."""

from collections.abc import Sequence
from itertools import repeat
from operator import itemgetter, sub
from struct import Struct
from typing import Any, TypeAlias

import numpy
from numpy.typing import NDArray

from .calls import LightingCall, View
from .draw_list import EXTRA_FIELDS, SPRITE_FIELDS, DrawList
from .looks import Look
from .passes import Group, Pass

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


def sorted_as_arrays(draw_list: DrawList, group: Group, rows: Array) -> Pass:
    """In every key, the other calls follow the rows."""
    if (count := group.count) < rows.shape[1]:
        parts = [rows[:, span] for span in group.spans]
        rows = numpy.concatenate(parts, axis=1) if len(parts) > 1 else parts[0]
    others = group.others
    drawn = [each for each in others if type(each[1]) is not View] if group.has_views else others
    calls = [call for _, call in drawn]
    depths, layers = _depths(rows, calls), _layers(draw_list, rows, calls)
    if depths is None and layers is None:
        return Pass(draw_list, group.view, rows, others)
    order = lightings = None
    if calls:
        as_made = numpy.arange(count + len(calls), dtype=float)
        as_made[count:] = floats([at for at, _ in drawn])[0] - 0.5
        order = as_made.argsort(kind="stable")
    for index, (place, call) in enumerate(drawn):
        # What follows a lighting block lies over it, whatever its depth.
        if type(call) is LightingCall and (place < count or index + 1 < len(drawn)):
            follows = numpy.zeros(count + len(calls), int)
            follows[place:count] = follows[count + index + 1 :] = 1
            follows *= layers is None or layers == call.layer
            lightings = follows if lightings is None else lightings + follows
    for key in (depths, lightings, layers):
        if key is not None:
            order = _stable_order(key) if order is None else order[_stable_order(key[order])]
    assert order is not None
    if not others:
        return Pass(draw_list, group.view, rows.take(order, axis=1), others)
    is_row = order < count
    rows_before, at = is_row.cumsum() - is_row, (~is_row).nonzero()[0]
    found, view = list(map(calls.__getitem__, (order[at] - count).tolist())), group.view
    if group.has_views:
        views, view_of = _views(group)
        view_of = view_of[order]
        changes = (view_of[1:] != view_of[:-1]).nonzero()[0] + 1
        view, found = (
            views[view_of[0]],
            [*map(views.__getitem__, view_of[changes].tolist()), *found],
        )
        at = numpy.concatenate((changes, at))
        if calls:
            in_turn = at.argsort(kind="stable")
            at, found = at[in_turn], list(map(found.__getitem__, in_turn.tolist()))
    others = list(zip(rows_before[at].tolist(), found, strict=True))
    return Pass(draw_list, view, rows.take(order[is_row], axis=1), others)


def _views(group: Group) -> tuple[list[View], Array]:
    """And for each row, and then for each other call, its place among them."""
    numbers = {group.view: (number := 0)}
    starts, of_runs, of_calls = [0], [0], []
    for at, call in group.others:
        if type(call) is View:
            starts.append(at)
            of_runs.append(number := numbers.setdefault(call, len(numbers)))
        else:
            of_calls.append(number)
    lengths = [*map(sub, [*starts[1:], group.count], starts), *repeat(1, len(of_calls))]
    return list(numbers), numpy.array(of_runs + of_calls).repeat(lengths)


def _stable_order(key: Array) -> Array:
    """NumPy's stable sort is quick only for short integers, and its other sort is quick for all."""
    if len(key) < 600:
        return key.argsort(kind="stable")
    order = key.argsort()
    in_order = key[order]
    is_new = in_order[1:] != in_order[:-1]
    if numpy.count_nonzero(is_new) == len(is_new):
        return order
    ranks = numpy.zeros(len(key), numpy.uint16 if len(key) <= 2**16 else numpy.intp)
    ranks[order[1:]] = is_new.cumsum()
    return ranks.argsort(kind="stable")


def _depths(rows: Array, calls: list[Any]) -> Array | None:
    depths = [call.depth for call in calls]
    if len(rows) > DEPTH and (rows[DEPTH, 0] or numpy.count_nonzero(rows[DEPTH])):
        return (
            numpy.concatenate((rows[DEPTH], depths), dtype=float, casting="unsafe")
            if calls
            else rows[DEPTH]
        )
    return numpy.append(numpy.zeros(rows.shape[1]), floats(depths)) if any(depths) else None


def _layers(draw_list: DrawList, rows: Array, calls: list[Any]) -> Array | None:
    """None if they are all the same."""
    layers = [call.layer for call in calls]
    if draw_list.has_layers:
        of_rows = floats(list(map(_LAYER, draw_list.looks)))[0][rows[LOOK].astype(numpy.intp)]
    elif any(layers):
        of_rows = numpy.zeros(rows.shape[1])
    else:
        return None
    key = numpy.append(of_rows, floats(layers)) if calls else of_rows
    return key if key.min() != key.max() else None
