"""Telling which calls of one tick are the same things as which of the last."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist
from operator import attrgetter

from .calls import View

_CAMERA = attrgetter("x", "y", "zoom")
Describe = Callable[[int], tuple[object, object, object]]
"""For a place in a draw list: the kind of call that is there, its style, and its point."""


def paired(
    old: Sequence[int], new: Sequence[int], describe_old: Describe, describe_new: Describe
) -> Iterator[tuple[int, int]]:
    """Places among one owner's calls.

    If those have changed in number, a kind is paired only if it has not, and none has shifted along.
    Failing that, each style of that kind is tried likewise.
    """
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    earlier = _grouped(old, describe_old, 0)
    for kind, now in _grouped(new, describe_new, 0).items():
        taken = set((was := earlier[kind]).values())
        if _are_same(was, now, taken):
            yield from zip(was, now, strict=True)
            continue
        by_style = _grouped(was, describe_old, 1)
        for style, own in _grouped(now, describe_new, 1).items():
            if _are_same(by_style[style], own, taken):
                yield from zip(by_style[style], own, strict=True)


def _are_same(was: dict[int, object], now: dict[int, object], taken: set[object]) -> bool:
    points = zip(was.values(), now.values(), strict=False)
    return len(was) == len(now) and all(old == new or new not in taken for old, new in points)


def _grouped(places: Iterable[int], describe: Describe, by: int) -> dict[object, dict[int, object]]:
    """Their points by their places, for each value of that part of their descriptions."""
    groups = defaultdict[object, dict[int, object]](dict)
    for at in places:
        parts = describe(at)
        groups[parts[by]][at] = parts[-1]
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
