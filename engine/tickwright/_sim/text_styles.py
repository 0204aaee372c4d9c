"""The keywords of `draw_text` and `measure_text`, and their checks."""

from typing import Any, TypedDict

from .._base.colors import Color, check_color
from .._base.errors import unknown
from .._base.geometry import Numbers, check_anchor, check_finite
from .styles import Order, check_extent, check_keywords

MAX_TEXT_SIZE = 1000
_ALIGNMENTS = ("auto", "left", "center", "right")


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


def _check_size(size: float) -> float:
    if check_finite(size, "size") > MAX_TEXT_SIZE:
        raise ValueError(f"A text's size can be {MAX_TEXT_SIZE} at most, not {size!r}.")
    return check_extent(size, "size")


def _check_align(align: str) -> str:
    if align not in _ALIGNMENTS:
        raise ValueError(unknown("alignment", align, _ALIGNMENTS))
    return align


_CHECKS = {
    "anchor": check_anchor,
    "color": check_color,
    "outline": lambda color: None if color is None else check_color(color),
    "size": _check_size,
    "width": lambda width: None if width is None else check_finite(width, "width"),
    "pitch": lambda pitch: None if pitch is None else check_finite(pitch, "pitch", 1),
    "reveal": lambda reveal: None if reveal is None else check_finite(reveal, "reveal"),
    "align": _check_align,
    "bold": bool,
    "font": lambda font: None if font is None else str(font),
}


def check_text_style(style: Any, kind: Any) -> Any:
    return check_keywords(style, kind, _CHECKS)
