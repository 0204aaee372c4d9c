"""The keywords of the draw calls, and their checks."""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from .._base.colors import Color, check_color
from .._base.errors import unknown_keyword
from .._base.geometry import Numbers, Point, check_anchor, check_finite, to_point


class Order(TypedDict, total=False):
    """Within a scene, things are drawn by layer, then by depth, then in call order."""

    layer: float
    depth: float


class ImageStyle(Order, total=False):
    """The keywords of `engine.draw`."""

    anchor: str | Numbers
    angle: float
    scale: float | Numbers
    opacity: float
    tint: Color | None
    flash: float


class ManyStyle(Order, total=False):
    """The keywords of `engine.draw_many`."""

    anchor: str | Numbers
    angle: Any
    scale: Any
    opacity: Any
    tint: Any
    flash: float


def check_extent(value: float, name: str) -> float:
    """A fraction below 0 is a shrinking tween's overshoot. -1 is an attempt to mirror."""
    if (value := check_finite(value, name)) < 0 and value % 1 == 0:
        hint = " To mirror an image, use facing_right=False." * (name == "scale")
        raise ValueError(f"{name} must be 0 or more, not {value!r}.{hint}")
    return max(value, 0)


def check_scale(scale: float | Numbers) -> float | Point:
    if not isinstance(scale, Iterable):
        return check_extent(scale, "scale")
    x, y = to_point(scale, "scale")
    return check_extent(x, "scale"), check_extent(y, "scale")


_CHECKS = {
    "anchor": check_anchor,
    "scale": check_scale,
    "tint": lambda tint: None if tint is None else check_color(tint),
}


def check_style(style: Any, kind: Any) -> Any:
    return check_keywords(style, kind, _CHECKS)


def check_keywords(style: Any, kind: Any, checks: Mapping[str, Any]) -> Any:
    """The keywords, checked against those of a TypedDict, in a form that a frame can keep.

    One with no check of its own is a finite number. `style` is the call's own dict, and is changed.
    """
    allowed = kind.__optional_keys__
    for name, value in style.items():
        if name not in allowed:
            raise TypeError(unknown_keyword(name, allowed))
        style[name] = checks[name](value) if name in checks else check_finite(value, name)
    return style
