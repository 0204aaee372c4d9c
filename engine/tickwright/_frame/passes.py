"""A frame's calls in the order that they are drawn in, which is the same for every renderer."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, get_args

from .calls import NO_VIEW, Drawn, View
from .draw_list import SPRITE_FIELDS, DrawList
from .frame import Frame

MANY_ROWS = 80
"""From this many, arrays are quicker than a loop. With fewer, nobody waits for NumPy's import."""
_LAYER, _DEPTH = attrgetter("layer"), attrgetter("depth")
_DRAWN = frozenset(get_args(Drawn))


class Pass(NamedTuple):
    """Calls that follow one another through one view."""

    draw_list: DrawList
    view: View
    rows: Any
    """A list of rows, or an array with a line for each field of a Row and a column for each row."""
    others: list[tuple[int, Any]]
    """Each other call, with the number of rows that come before it."""


class Stretch(NamedTuple):
    """Calls that were made one after another through one view."""

    view: View
    start: int
    """Its first row."""
    others: list[tuple[int, Any]]
    """As in `DrawList.commands`."""


def passes(frame: Frame, many_rows: float = MANY_ROWS) -> Iterator[Pass]:
    for draw_list in frame._draw_lists:
        stretches = _stretches(draw_list)
        if draw_list.sprite_count() < many_rows:
            yield from _sorted_plainly(draw_list, stretches)
        else:
            from .arrays import sorted_as_arrays

            yield from sorted_as_arrays(draw_list, stretches)


def _stretches(draw_list: DrawList) -> list[Stretch]:
    stretches = [Stretch(NO_VIEW, 0, others := [])]
    for command in draw_list.commands:
        if (kind := type(call := command[1])) in _DRAWN:
            others.append(command)
        elif kind is View:
            assert isinstance(call, View)
            start = command[0] // SPRITE_FIELDS
            if start == stretches[-1].start and not others:
                stretches.pop()
            stretches.append(Stretch(call, start, others := []))
    return stretches


def _sorted_plainly(draw_list: DrawList, stretches: list[Stretch]) -> Iterator[Pass]:
    rows, looks = draw_list.rows() if draw_list.sprites else [], draw_list.looks
    if len(stretches) == 1:
        view, _, others = stretches[0]
        is_layered = any(map(_LAYER, calls := list(map(itemgetter(1), others)))) or any(
            map(_DEPTH, calls)
        )
        if not (is_layered or any(row[3] or looks[row[0]].layer for row in rows)):
            others = [(at // SPRITE_FIELDS, call) for at, call in others] if rows else others
            yield Pass(draw_list, view, rows, others)
            return
    steps: list[tuple[Any, ...]] = []
    ends = [each.start for each in stretches[1:]] + [len(rows)]
    for (view, start, others), end in zip(stretches, ends, strict=True):
        for at, call in [*others, (end * SPRITE_FIELDS, None)]:
            for row in rows[start : (start := at // SPRITE_FIELDS)]:
                steps.append(((view.plane, looks[row[0]].layer, row[3]), view, row))
            if call is not None:
                steps.append(((view.plane, call.layer, call.depth), view, call))
    steps.sort(key=itemgetter(0))
    for view, group in groupby(steps, itemgetter(1)):
        drawn = Pass(draw_list, view, [], [])
        for _, _, item in group:
            if type(item) is tuple:
                drawn.rows.append(item)
            else:
                drawn.others.append((len(drawn.rows), item))
        yield drawn
