"""The keywords of the draw calls, and their checks."""

from collections.abc import Callable, Iterable
from typing import Any, TypedDict

from .._base.colors import Color, check_color
from .._base.errors import unknown
from .._base.geometry import Numbers, Point, check_anchor, check_finite, to_point

MAX_TEXT_SIZE = 1000
_ALIGNMENTS = ("auto", "left", "center", "right")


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


class TextMeasure(TypedDict, total=False):
    """The keywords that decide a text's size."""

    size: float
    width: float | None
    bold: bool
    font: str | None
    pitch: float | None


class TextStyle(Order, TextMeasure, total=False):
    """The keywords of `engine.draw_text`."""

    color: Color
    anchor: str | Numbers
    align: str
    reveal: float | None
    outline: Color | None
    opacity: float


def _check_extent(value: float, name: str) -> float:
    """A fraction below 0 is a shrinking tween's overshoot. -1 is an attempt to mirror."""
    if check_finite(value, name) < 0 and value % 1 == 0:
        hint = " To mirror an image, use facing_right=False." * (name == "scale")
        raise ValueError(f"{name} must be 0 or more, not {value!r}.{hint}")
    return max(value, 0)


def _check_scale(scale: float | Numbers) -> float | Point:
    if not isinstance(scale, Iterable):
        return _check_extent(scale, "scale")
    x, y = to_point(scale, "scale")
    return _check_extent(x, "scale"), _check_extent(y, "scale")


def _check_size(size: float) -> float:
    if check_finite(size, "size") > MAX_TEXT_SIZE:
        raise ValueError(f"A text's size can be {MAX_TEXT_SIZE} at most, not {size!r}.")
    return _check_extent(size, "size")


def _check_align(align: str) -> str:
    if align not in _ALIGNMENTS:
        raise ValueError(unknown("alignment", align, _ALIGNMENTS))
    return align


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "anchor": check_anchor,
    "scale": _check_scale,
    "color": check_color,
    "tint": lambda tint: None if tint is None else check_color(tint),
    "outline": lambda color: None if color is None else check_color(color),
    "size": _check_size,
    "width": lambda width: None if width is None else check_finite(width, "width"),
    "pitch": lambda pitch: None if pitch is None else check_finite(pitch, "pitch", 1),
    "reveal": lambda reveal: None if reveal is None else check_finite(reveal, "reveal"),
    "align": _check_align,
    "bold": bool,
    "font": lambda font: None if font is None else str(font),
}


_WORDS = (str, bool, type(None))
_FAR = 1e300
_RANGES = {
    **dict.fromkeys(
        ("layer", "depth", "angle", "opacity", "flash", "width", "reveal"), (-_FAR, _FAR)
    ),
    **{"scale": (0, _FAR), "size": (0, MAX_TEXT_SIZE), "pitch": (1, _FAR)},
}
_passed: set[tuple[str, Any]] = set()
"""Words that have passed their check before. It only saves time, and never changes a result."""


def check_style(style: Any, kind: Any) -> Any:
    """The keywords, checked against those of a TypedDict, in a form that a frame can keep.

    `style` is the call's own dict, and may be changed.
    """
    allowed = kind.__optional_keys__
    for name, value in style.items():
        if name not in allowed:
            raise TypeError(unknown("keyword", name, allowed))
        form = type(value)
        if form is int or form is float:
            least, most = _RANGES.get(name, (1, 0))
            if least <= value <= most:
                continue
        elif form in _WORDS and (name, value) in _passed:
            continue
        check = _CHECKS.get(name)
        style[name] = check(value) if check else check_finite(value, name)
        if form in _WORDS and style[name] is value and len(_passed) < 4096:
            _passed.add((name, value))
    return style
