"""One call, taken part of the way back to its counterpart in the last tick."""

import math
from collections.abc import Sequence
from typing import Any

from .._base.geometry import FAR, Point, near
from .calls import Call, LightCall, ManyCall, PanelCall, TileLayerCall, View
from .text_call import TextCall

JUMP = 64
"""Pixels or degrees in a tick. Whatever moves further has jumped, and is not drawn on the way."""


def short_turn(degrees: float) -> float:
    """The short way round."""
    return (degrees + 180) % 360 - 180


def is_near(old: Sequence[float] | None, new: Sequence[float] | None) -> bool:
    return bool(old and new and max(map(abs, (*old, *new))) < 1e9 and math.dist(old, new) <= JUMP)


def has_view_moved(old: View, new: View) -> bool:
    if old == new:
        return False
    is_steady = 0.8 < old.zoom / new.zoom < 1.25 and abs(short_turn(new.angle - old.angle)) <= JUMP
    return (
        is_steady and (old.steady is None) == (new.steady is None) and is_near(old.focus, new.focus)
    )


def has_moved(old: Call, new: Call) -> bool:
    """Whether they are one thing, in two places that are close."""
    if type(old) is not type(new) or old is new:
        return False
    if isinstance(new, ManyCall) and isinstance(old, ManyCall):
        is_paired = old.each.image == new.each.image and len(old.packed) == len(new.packed)
        return is_paired and old != new
    if isinstance(new, _PLACED) and isinstance(old, _PLACED):
        if isinstance(new, TextCall | PanelCall) and old[0] != new[0] and old[3:] != new[3:]:
            return False
        return old != new and is_near((old.x, old.y), (new.x, new.y))
    return False


_PLACED = TextCall, PanelCall, LightCall, TileLayerCall
_SIZES: dict[type, tuple[str, ...]] = {LightCall: ("radius",), PanelCall: ("width", "height")}


def _many_between(old: ManyCall | bytes, new: ManyCall, fraction: float) -> ManyCall:
    import numpy

    def numbers(data: bytes) -> Any:
        return numpy.frombuffer(data).clip(-FAR, FAR)

    now = numbers(new.packed)
    moves = (numbers(old) if isinstance(old, bytes) else now - numbers(old.packed)).reshape(-1, 2)
    moves[abs(moves).max(axis=1) > JUMP] = 0
    fields = {"packed": (now - moves.ravel() * fraction).tobytes()}
    for name, limit in (("angles", JUMP), ("scales", 0.5), ("opacities", 0.5)):
        before, after = getattr(old, name, None), getattr(new, name)
        if before and after and len(before) == len(after):
            change = numbers(after) - numbers(before)
            change = short_turn(change) if name == "angles" else change
            fields[name] = (numbers(after) - change * (abs(change) <= limit) * fraction).tobytes()
    return new._replace(**fields)


def call_between(old: Any, new: Any, fraction: float) -> Any:
    def back(now: Point | None, before: Point | None) -> Any:
        """By the very arithmetic of a sprite's move, so that a followed one keeps its pixel."""
        if now is None or before is None:
            return now or before
        return now[0] - (now[0] - before[0]) * fraction, now[1] - (now[1] - before[1]) * fraction

    if isinstance(new, ManyCall):
        return _many_between(old, new, fraction)
    for name in _SIZES.get(type(new), ()):
        if abs(change := near(getattr(new, name)) - near(getattr(old, name))) <= JUMP:
            new = new._replace(**{name: near(getattr(new, name)) - change * fraction})
    x, y = back((new.x, new.y), (old.x, old.y))
    if isinstance(new, View):
        new = new._replace(
            zoom=new.zoom - (new.zoom - old.zoom) * fraction,
            angle=new.angle - short_turn(new.angle - old.angle) * fraction,
            **{
                name: back(getattr(new, name), getattr(old, name))
                for name in ("focus", "steady", "pivot")
            },
        )
    return new._replace(x=x, y=y)
