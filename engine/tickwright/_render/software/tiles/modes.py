"""Tiled's blend modes, by the formulas of the W3C's "Compositing and Blending"."""

from collections.abc import Callable
from typing import Any

import numpy
from pygame import Surface

from .sampling import channels


def _hard_light(under: Any, over: Any) -> Any:
    return numpy.where(over <= 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))


def _soft_light(under: Any, over: Any) -> Any:
    lit = numpy.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, numpy.sqrt(under))
    return under + (2 * over - 1) * numpy.where(over <= 0.5, under * (1 - under), lit - under)


def _dodge(under: Any, over: Any) -> Any:
    return numpy.minimum(1, under / numpy.maximum(1 - over, 1e-6))


_FORMULAS: dict[str, Callable[[Any, Any], Any]] = {
    "multiply": numpy.multiply,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": numpy.minimum,
    "lighten": numpy.maximum,
    "color-dodge": _dodge,
    "color-burn": lambda under, over: 1 - _dodge(1 - under, 1 - over),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda under, over: abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
}


def blend(target: Surface, source: Surface, mode: str, *, is_straight: bool = False) -> None:
    """They are of one size. The source is premultiplied, and so is a target that is not straight."""
    view = channels(target)
    is_inked = channels(source)[..., 3] > 0
    under, over = (each[is_inked] / numpy.float32(255) for each in (view, channels(source)))
    below, above = under[:, 3:], over[:, 3:]
    if is_straight:
        under[:, :3] *= below
    result = under + over
    if mode != "add":
        colors = (_unmultiplied(each) for each in (under, over))
        result -= under * above + over * below
        result[:, :3] += below * above * _FORMULAS[mode](*colors)
        result[:, 3:] += below * above
    result = result.clip(0, 1)
    if is_straight:
        result[:, :3] = _unmultiplied(result)
    view[is_inked] = result * 255 + 0.5


def _unmultiplied(pixels: Any) -> Any:
    return numpy.minimum(1, pixels[:, :3] / numpy.maximum(pixels[:, 3:], 1e-6))
