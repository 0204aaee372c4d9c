"""A frame's calls in the order that they are drawn in, which is the same for every renderer."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, get_args

from .calls import NO_VIEW, Drawn, View
from .draw_list import DrawList
from .frame import Frame

_DRAWN = frozenset((slice, *get_args(Drawn)))


class Pass(NamedTuple):
    """Calls that follow one another through one view."""

    draw_list: DrawList
    view: View
    calls: list[Any]
    """Each is a drawn call, or a slice of the draw list's sprites."""


def passes(frame: Frame) -> Iterator[Pass]:
    for draw_list in frame._draw_lists:
        for view, calls in _in_drawing_order(draw_list):
            yield Pass(draw_list, view, calls)


def _in_drawing_order(draw_list: DrawList) -> list[tuple[View, list[Any]]]:
    """Stretches of calls that share a view. Only a list that needs sorting pays for it."""
    runs: list[Any] = (
        list(draw_list.runs()) if draw_list.sprites else [call for _, call in draw_list.commands]
    )
    stretches: list[tuple[View, list[Any]]] = [(NO_VIEW, calls := [])]
    is_in_order = True
    for run in runs:
        kind = type(run)
        if kind in _DRAWN:
            calls.append(run)
            if kind is not slice and (run.layer or run.depth):
                is_in_order = False
        elif kind is View:
            stretches.append((run, calls := []))
    stretches = [each for each in stretches if each[1]]
    if len(stretches) > 1:
        stretches.sort(key=lambda each: each[0].plane)
    if is_in_order:
        return stretches
    steps = [
        (
            (view.plane, 0, 0) if type(run) is slice else (view.plane, run.layer, run.depth),
            view,
            run,
        )
        for view, calls in stretches
        for run in calls
    ]
    steps.sort(key=itemgetter(0))
    return [(view, [step[2] for step in group]) for view, group in groupby(steps, itemgetter(1))]
