"""Colours, in any of the forms that programs write them."""

from typing import Any

import pygame
from pygame import Color, Surface

from .errors import here, unknown
from .marks import Rgb


def rgba_of(color: Any) -> Color:
    try:
        return Color(color if isinstance(color, str | int) else tuple(map(int, color)))
    except (TypeError, ValueError, OverflowError):
        if isinstance(color, str):
            raise ValueError(unknown("colour", color, pygame.colordict.THECOLORS)) from None
        raise ValueError(
            f"{here()}: A colour is a name or three numbers from 0 to 255, not {color!r}."
        ) from None


def rgb_of(color: Any) -> Rgb:
    """The screen has no alpha, so a fourth number is ignored."""
    red, green, blue, _ = rgba_of(color)
    return red, green, blue


def gradient(size: tuple[int, int], top: Rgb, bottom: Rgb, start: float, end: float) -> Surface:
    """It changes between the rows `start` and `end`."""
    column = Surface((1, size[1]), 0, 32)
    for y in range(size[1]):
        fraction = min(1, max(0, (y - start) / max(1, end - start)))
        column.set_at((0, y), Color(top).lerp(bottom, fraction))
    return pygame.transform.scale(column, size)
