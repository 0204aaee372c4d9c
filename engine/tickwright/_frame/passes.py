"""A frame's calls in the order that they are drawn in, which is the same for every renderer."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, get_args

from .calls import NO_VIEW, CanvasCall, Drawn, EffectCall, LightingCall, Target, View
from .draw_list import SPRITE_FIELDS, DrawList
from .frame import Frame

MANY_ROWS = 80
"""From this many, arrays are quicker than a loop. With fewer, nobody waits for NumPy's import."""
_LAYER, _DEPTH, _RANK = attrgetter("layer"), attrgetter("depth"), attrgetter("rank")
_TARGET = attrgetter("view.target")
_new = tuple.__new__
_DRAWN = frozenset(get_args(Drawn)) - {LightingCall}


class Pass(NamedTuple):
    """Calls that follow one another through one view."""

    draw_list: DrawList
    view: View
    rows: Any
    """A list of rows, or an array with a line for each field of a Row and a column for each row."""
    others: list[tuple[int, Any]]
    """Each other call, with the number of rows that come before it."""


class Picture(NamedTuple):
    """All that one scene drew on one target. None is the screen."""

    draw_list: DrawList
    target: Target | None
    passes: list[Pass]


class Stretch(NamedTuple):
    """Calls that were made one after another through one view."""

    view: View
    start: int
    end: int
    """Its rows."""
    others: list[tuple[int, Any]]
    """As in `DrawList.commands`."""
    rank: tuple[int, int, int] = (0, 0, 0)
    """Sorts before layers do: its target, its place among that target's effects, and its plane."""
    lit_layers: tuple[float, ...] = ()
    """Of the lighting blocks before it, which it is drawn over whatever its depth."""


def pictures(frame: Frame, many_rows: float = MANY_ROWS) -> Iterator[Picture]:
    """A canvas or a light map comes before whatever uses it."""
    for draw_list in frame._draw_lists:
        stretches, targets = _stretches(draw_list)
        found = _sorted(draw_list, stretches, many_rows)
        if targets or any(map(_TARGET, found)):
            by_target: dict[int, list[Pass]] = {}
            for each in found:
                by_target.setdefault(each.view.target, []).append(each)
            for target in targets:
                yield Picture(draw_list, target, by_target.get(target.target, []))
            found = by_target.get(0, [])
        yield _new(Picture, (draw_list, None, found))


def _stretches(draw_list: DrawList) -> tuple[list[Stretch], list[Target]]:
    count = draw_list.sprite_count()
    first = draw_list.commands[0] if draw_list.commands else (0, None)
    view = first[1] if type(first[1]) is View and not first[0] else NO_VIEW  # As a camera's is.
    others: list[tuple[int, Any]] = []
    stretches = [_new(Stretch, (view, 0, count, others, (view.target, 0, view.plane), ()))]
    targets: list[Target] = []
    sections: dict[int, int] = {}
    lit: dict[tuple[int, int], tuple[float, ...]] = {}

    def begin(position: int) -> list[tuple[int, Any]]:
        start, target, plane = position // SPRITE_FIELDS, view.target, view.plane
        last_view, last_start, _, calls, rank, layers = stretches.pop()
        if start > last_start or calls:
            stretches.append(_new(Stretch, (last_view, last_start, start, calls, rank, layers)))
        rank, layers = (target, sections.get(target, 0), plane), lit.get((target, plane), ())
        stretches.append(_new(Stretch, (view, start, count, [], rank, layers)))
        return stretches[-1].others

    for command in draw_list.commands:
        if (kind := type(command[1])) in _DRAWN:
            others.append(command)
        elif kind in (View, LightingCall, CanvasCall, EffectCall):
            position, call = command
            if call is view:
                continue
            if isinstance(call, View):
                view = call
            elif isinstance(call, CanvasCall):
                targets.append(call)
            elif isinstance(call, LightingCall):
                targets.append(call)
                others.append(command)
                lit[view.target, view.plane] = (*stretches[-1].lit_layers, call.layer)
            else:  # An effect is a section of its own.
                sections[view.target] = sections.get(view.target, 0) + 1
                begin(position).append(command)
                sections[view.target] += 1
            others = begin(position)
    return stretches, targets


def _sorted(draw_list: DrawList, stretches: list[Stretch], many_rows: float) -> list[Pass]:
    groups = [stretches]
    found: list[Pass] = []
    if len(stretches) > 1:
        used = [each for each in stretches if each.others or each.end > each.start]
        groups = [list(group) for _, group in groupby(sorted(used, key=_RANK), _RANK)]
    if len(draw_list.sprites) < many_rows * SPRITE_FIELDS:
        listed = draw_list.rows() if draw_list.sprites else []
        for alike in groups:
            found += _sorted_plainly(draw_list, alike, [listed[e.start : e.end] for e in alike])
        return found
    from .arrays import as_list, rows_of, sorted_as_arrays

    rows = rows_of(draw_list)
    for alike in groups:
        if sum([each.end - each.start for each in alike]) >= many_rows / 4:
            found += sorted_as_arrays(draw_list, alike, rows)
        else:
            parts = [as_list(rows[:, each.start : each.end]) for each in alike]
            found += _sorted_plainly(draw_list, alike, parts)
    return found


def _sorted_plainly(
    draw_list: DrawList, stretches: list[Stretch], parts: list[list[Any]]
) -> Iterator[Pass]:
    """`parts` holds each stretch's rows."""
    looks = draw_list.looks
    if len(stretches) == 1:
        (view, start, _, others, _, _), rows = stretches[0], parts[0]
        calls = list(map(itemgetter(1), others))
        is_layered = any(map(_LAYER, calls)) or any(map(_DEPTH, calls))
        if not (is_layered or (rows and any(row[3] or looks[row[0]].layer for row in rows))):
            if rows or start:
                others = [(at // SPRITE_FIELDS - start, call) for at, call in others]
            yield _new(Pass, (draw_list, view, rows, others))
            return
    steps: list[tuple[Any, ...]] = []
    for (view, start, end, others, _, lit), rows in zip(stretches, parts, strict=True):
        done = 0
        for at, call in [*others, (end * SPRITE_FIELDS, None)]:
            for row in rows[done : (done := at // SPRITE_FIELDS - start)]:
                layer = looks[row[0]].layer
                steps.append(((layer, lit.count(layer), row[3]), view, row))
            if call is not None:
                steps.append(((call.layer, lit.count(call.layer), call.depth), view, call))
    steps.sort(key=itemgetter(0))
    for view, group in groupby(steps, itemgetter(1)):
        drawn = Pass(draw_list, view, [], [])
        for _, _, item in group:
            if type(item) is tuple:
                drawn.rows.append(item)
            else:
                drawn.others.append((len(drawn.rows), item))
        yield drawn
