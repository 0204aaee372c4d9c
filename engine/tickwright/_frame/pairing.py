"""Telling which calls of one tick are the same things as which of the last."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import dist
from operator import attrgetter

from .calls import View

_CAMERA = attrgetter("x", "y", "zoom")
Describe = Callable[[int], tuple[object, object]]
"""For a place in a draw list, the kind of call that is there, and its point."""


def paired(
    old: Sequence[int], new: Sequence[int], describe_old: Describe, describe_new: Describe
) -> Iterator[tuple[int, int]]:
    """Places among one owner's calls.

    If those have changed in number, a kind is paired only if it has not, and none has shifted along.
    """
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    earlier = _by_kind(old, describe_old)
    for kind, now in _by_kind(new, describe_new).items():
        was = earlier[kind]
        if len(was) == len(now):
            taken, points = set(was.values()), zip(was.values(), now.values(), strict=True)
            if all(before == after or after not in taken for before, after in points):
                yield from zip(was, now, strict=True)


def _by_kind(places: Sequence[int], describe: Describe) -> dict[object, dict[int, object]]:
    """Each kind's points, by their places."""
    groups = defaultdict[object, dict[int, object]](dict)
    for at in places:
        kind, point = describe(at)
        groups[kind][at] = point
    return groups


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
