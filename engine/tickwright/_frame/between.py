"""One call, taken part of the way back to its counterpart in the last tick."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

from .._base.geometry import FAR, Box, near
from .._base.ticks import TICKS_PER_SECOND
from .calls import Call, EffectCall, ImageCall, LightCall, ManyCall, PanelCall, TileLayerCall, View
from .text_call import TextCall

JUMP = 64
"""Pixels or degrees in a tick. Whatever moves further has jumped, and is not drawn on the way."""


def short_turn(degrees: float) -> float:
    """The short way round."""
    return (degrees + 180) % 360 - 180


def is_near(old: Sequence[float] | None, new: Sequence[float] | None) -> bool:
    return bool(old and new and max(map(abs, (*old, *new))) < 1e9 and math.dist(old, new) <= JUMP)


def has_view_moved(old: View, new: View) -> bool:
    if old == new or (old.steady is None) != (new.steady is None):
        return False
    is_steady = 0.8 < old.zoom / new.zoom < 1.25 and abs(short_turn(new.angle - old.angle)) <= JUMP
    if old.focus or new.focus:
        return is_steady and is_near(old.focus, new.focus)
    return is_steady and is_near((old.x, old.y), (new.x, new.y))


def has_moved(old: Call, new: Call) -> bool:
    """Whether they are one thing, in two places that are close."""
    if type(old) is not type(new) or old is new:
        return False
    if isinstance(new, ManyCall) and isinstance(old, ManyCall):
        is_paired = old.each.image == new.each.image and len(old.packed) == len(new.packed)
        return is_paired and old != new
    if isinstance(new, EffectCall) and isinstance(old, EffectCall):
        return 0 < old.seconds < new.seconds
    if isinstance(new, _PLACED) and isinstance(old, _PLACED):
        if isinstance(new, TextCall | PanelCall) and old[0] != new[0] and _is_restyled(old, new):
            return False
        return old != new and is_near((old.x, old.y), (new.x, new.y))
    return False


def _is_restyled(old: Any, new: Any) -> bool:
    """In more than the fields that are smoothed."""
    fields = zip(new._fields[3:], old[3:], new[3:], strict=False)
    return any(was != now and name not in _LIMITS[type(new)] for name, was, now in fields)


_PLACED = TextCall, PanelCall, LightCall, TileLayerCall
_LIMITS: dict[type, dict[str, float]] = {
    ImageCall: {"angle": JUMP, "scale": 0.5, "opacity": 0.5},
    TextCall: {"size": JUMP, "opacity": 0.5},
    PanelCall: {"width": JUMP, "height": JUMP, "scale": 0.5, "opacity": 0.5},
    LightCall: {"radius": JUMP},
}
"""The fields that are smoothed, each with its greatest change that is no jump."""
_MAX_MOVING_BLOCKERS = 100


def _many_between(old: ManyCall | bytes, new: ManyCall, fraction: float) -> ManyCall:
    import numpy

    def numbers(data: bytes) -> Any:
        return numpy.frombuffer(data).clip(-FAR, FAR)

    now = numbers(new.packed)
    moves = (numbers(old) if isinstance(old, bytes) else now - numbers(old.packed)).reshape(-1, 2)
    moves[abs(moves).max(axis=1) > JUMP] = 0
    fields: dict[str, Any] = {"packed": (now - moves.ravel() * fraction).tobytes()}
    if isinstance(old, ManyCall):
        fields["each"] = _smoothed(old.each, new.each, fraction)
    for name, field in (("angles", "angle"), ("scales", "scale"), ("opacities", "opacity")):
        before, after, limit = (
            getattr(old, name, None),
            getattr(new, name),
            _LIMITS[ImageCall][field],
        )
        if before and after and len(before) == len(after):
            change = numbers(after) - numbers(before)
            change = short_turn(change) if name == "angles" else change
            fields[name] = (numbers(after) - change * (abs(change) <= limit) * fraction).tobytes()
    return new._replace(**fields)


def call_between(old: Any, new: Any, fraction: float) -> Any:
    if isinstance(new, ManyCall):
        return _many_between(old, new, fraction)
    if isinstance(new, EffectCall):
        return new._replace(seconds=new.seconds - fraction / TICKS_PER_SECOND)
    new, (x, y) = _smoothed(old, new, fraction), _back((old.x, old.y), (new.x, new.y), fraction)
    if isinstance(new, LightCall):
        new = _with_blockers_between(old, new, fraction)
    elif isinstance(new, View):
        new = _view_between(old, new, fraction)
    return new._replace(x=x, y=y)


def _back(old: Sequence[float], new: Sequence[float], fraction: float) -> tuple[float, ...]:
    """By the very arithmetic of a sprite's move, so that a followed one keeps its pixel."""
    return tuple([now - (now - was) * fraction for was, now in zip(old, new, strict=True)])


def _smoothed(old: Any, new: Any, fraction: float) -> Any:
    fields: dict[str, Any] = {}
    for name, limit in _LIMITS.get(type(new), {}).items():
        was, now = getattr(old, name), getattr(new, name)
        if type(was) is tuple or type(now) is tuple:  # A scale for each axis.
            if type(was) is type(now) and math.dist(was, now) <= limit:
                fields[name] = _back(was, now, fraction)
        elif was != now:
            change = near(now) - near(was)
            change = short_turn(change) if name == "angle" else change
            if abs(change) <= limit:
                fields[name] = near(now) - change * fraction
    return new._replace(**fields)


def _view_between(old: View, new: View, fraction: float) -> View:
    fields: dict[str, Any] = {}
    for name in ("focus", "steady", "pivot"):
        was, now = getattr(old, name), getattr(new, name)
        fields[name] = _back(was, now, fraction) if was and now else now or was
    if old.clip and new.clip and is_near(old.clip, new.clip):
        fields["clip"] = Box(*_back(old.clip, new.clip, fraction))
    return new._replace(
        zoom=new.zoom - (new.zoom - old.zoom) * fraction,
        angle=new.angle - short_turn(new.angle - old.angle) * fraction,
        **fields,
    )


def _with_blockers_between(old: LightCall, new: LightCall, fraction: float) -> LightCall:
    """Or else a carried light would slip out of its bearer's box, and be put out by it."""
    # A wall that comes into the light on one side is not the one that has left it on the other.
    reach = min(JUMP, new.radius)
    was, now = ([tuple(chain(*points)) for points in call.polygons] for call in (old, new))
    polygons = (
        tuple(zip(flat[::2], flat[1::2], strict=True))
        for flat in _shapes_between(was, now, reach, fraction)
    )
    boxes = _shapes_between(old.boxes, new.boxes, reach, fraction)
    return new._replace(boxes=tuple(boxes), polygons=tuple(polygons))


def _shapes_between(
    old: Sequence[tuple[float, ...]],
    new: Sequence[tuple[float, ...]],
    reach: float,
    fraction: float,
) -> Sequence[tuple[float, ...]]:
    """One that has moved is taken to have come from the nearest of those that are gone."""
    gone, moved = sorted({*old} - {*new}), {}
    if len(gone) <= _MAX_MOVING_BLOCKERS:
        for shape in {*new} - {*old}:
            alike = (each for each in gone if len(each) == len(shape))
            was = min(alike, key=partial(math.dist, shape), default=None)
            if was and math.dist(was[:2], shape[:2]) <= reach:
                moved[shape] = _back(was, shape, fraction)
    return [moved.get(shape, shape) for shape in new]
