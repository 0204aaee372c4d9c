"""How large and how far turned an image is drawn, which every renderer rounds alike."""

from math import ceil, floor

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


def blur_reduction(sigma: float) -> int:
    """A wide blur is done on a picture that is this many times smaller."""
    return 1 << max(0, int(sigma).bit_length() - 1)


def scanline_pitch(zoom: float) -> int:
    return max(2, round(2 * zoom))


def level(fraction: float) -> int:
    return 255 if fraction >= 1 else 0 if fraction <= 0 else round(fraction * 255)
