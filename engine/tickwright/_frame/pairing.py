"""Telling which calls of one tick are the same things as which of the last."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import dist
from operator import attrgetter
from typing import NamedTuple

from .calls import View

_CAMERA = attrgetter("x", "y", "zoom")


class Things(NamedTuple):
    """For each of a draw list's rows, or for each of its other calls."""

    kinds: Sequence[object]
    xs: Sequence[object]
    ys: Sequence[object]

    @classmethod
    def of_calls(cls, calls: Sequence[object]) -> "Things":
        xs, ys = ([getattr(call, name, None) for call in calls] for name in "xy")
        return cls(list(map(type, calls)), xs, ys)


def paired(
    old: Sequence[int], new: Sequence[int], old_things: Things, things: Things
) -> Iterator[tuple[int, int]]:
    """Places among one owner's calls.

    If those have changed in number, a kind is paired only if it has not, and none has shifted along.
    """
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    groups = defaultdict[object, tuple[list[int], list[int]]](lambda: ([], []))
    for at in old:
        groups[old_things.kinds[at]][0].append(at)
    for at in new:
        groups[things.kinds[at]][1].append(at)
    for was, now in groups.values():
        if len(was) == len(now):
            before = [(old_things.xs[at], old_things.ys[at]) for at in was]
            after, taken = ((things.xs[at], things.ys[at]) for at in now), set(before)
            if all(b == a or a not in taken for b, a in zip(before, after, strict=True)):
                yield from zip(was, now, strict=True)


def paired_views(
    old: list[tuple[int, View]], new: list[tuple[int, View]]
) -> Iterator[tuple[int, View, View]]:
    """Each new one's place, its counterpart and itself."""
    if len(old) == len(new):
        yield from ((at, was, now) for (_, was), (at, now) in zip(old, new, strict=True))
        return
    # A block has come or gone. The cameras are much the same, but a clip may be another's.
    before, after = (
        {(view.focus is None, *_CAMERA(view)): view for _, view in each} for each in (old, new)
    )
    if len(before) == len(after):
        counterparts = dict(zip(after, before, strict=True))
    elif 0 < len(before) * len(after) <= 1000:
        counterparts = {now: min(before, key=lambda was: _gap(was, now)) for now in after}
    else:
        return
    for at, view in new:
        was = before[counterparts[view.focus is None, *_CAMERA(view)]]
        yield at, was._replace(clip=view.clip), view


def _gap(was: Sequence[float], now: Sequence[float]) -> tuple[bool, float]:
    return was[0] != now[0], dist(was, now)
