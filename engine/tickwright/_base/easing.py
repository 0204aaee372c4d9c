"""Easing: how a tween's progress, from 0 to 1, is spread over its time."""

import math
from collections.abc import Callable
from typing import TypeAlias

from .errors import unknown

Easing: TypeAlias = Callable[[float], float]


def _bounce(t: float) -> float:
    """A fall, then three hops, each a quarter as high as the one before."""
    time = t * 2.75
    for middle, half_width in ((0, 1), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)):
        if time <= middle + half_width:
            return 1 - half_width**2 + (time - middle) ** 2
    return 1


EASINGS: dict[str, Easing] = {
    "linear": lambda t: t,
    "in": lambda t: t * t,
    "out": lambda t: t * (2 - t),
    "in_out": lambda t: t * t * (3 - 2 * t),
    "back": lambda t: 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2,
    "bounce": _bounce,
    "elastic": lambda t: 1 - (1 - t) ** 4 * math.cos(t * 6 * math.pi),
}


def to_easing(ease: str | Easing) -> Easing:
    if callable(ease):
        return ease
    if ease not in EASINGS:
        raise ValueError(unknown("easing", ease, EASINGS))
    return EASINGS[ease]
