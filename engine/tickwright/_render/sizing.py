"""How large and how far turned an image is drawn, which every renderer rounds alike."""

from math import ceil, cos, floor, radians, sin

from .._base.geometry import Point

MAX_SCALE = 512
ANGLE_STEPS = 8
"""To a degree, at the finest."""


def pixels(length: float, scale: float, zoom: float) -> int:
    """Rounded up, so that images laid edge to edge leave no seam at any zoom. 0 is unseen."""
    length *= min(scale * zoom, MAX_SCALE)
    return ceil(length - 1e-6) if length >= 0.5 else 0


def drawn_angle(angle: float, longest_side: int) -> float:
    """To about a pixel at the far corner, and to whole degrees for a small image."""
    steps = (
        1 if longest_side <= 128 else 2 if longest_side <= 256 else 4 if longest_side <= 512 else 8
    )
    return floor(angle * steps + 0.5) % (360 * steps) / steps


def level(fraction: float) -> int:
    return 255 if fraction >= 1 else 0 if fraction <= 0 else round(fraction * 255)


def turned_point(x: float, y: float, angle: float) -> Point:
    if not angle:
        return x, y
    cosine, sine = round(cos(radians(angle)), 12), round(sin(radians(angle)), 12)
    return x * cosine - y * sine, x * sine + y * cosine
