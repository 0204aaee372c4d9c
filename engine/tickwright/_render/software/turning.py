"""Turning pixels by any angle, at any size.

An image is enlarged smoothly once. Each angle then takes the nearest pixels of that, which is as good
as filtering and far quicker. pygame's own turns wander by a pixel, and pad with a corner's colour.
"""

from math import ceil, cos, inf, radians, sin
from typing import NamedTuple

import numpy
import pygame
from PIL import Image, ImageOps
from pygame import Rect, Surface

from .surfaces import NOTHING, Sprite, in_lanes


class Source(NamedTuple):
    picture: Image.Image
    margin: int
    """The clear pixels at each side, which its edges fade into."""
    reach: float = inf
    """Nothing shows further than this from its middle, in its own pixels."""

    @property
    def nbytes(self) -> int:
        return 4 * self.picture.width * self.picture.height


def source_of(pixels: Surface, size: tuple[int, int] | None = None) -> Source:
    """For drawing smoothly at about that size; with none, for drawing in sharp squares."""
    # In this mode, Pillow knows that the colours are premultiplied.
    picture = Image.frombytes("RGBa", pixels.size, pygame.image.tobytes(pixels, "BGRA"))
    if size is None:
        return Source(picture, 0, _reach(picture))
    # It will be filtered again, so one that shrinks keeps a little more than it will show.
    across, down = (max(a, min(b, ceil(1.5 * a))) for a, b in zip(size, pixels.size, strict=True))
    size = across, down
    detail = 4 if max(size) <= 96 else 2 if max(size) <= 724 else 1
    picture = ImageOps.expand(picture.resize(size, Image.Resampling.BILINEAR), 1)
    enlarged = picture.width * detail, picture.height * detail
    reach = (_reach(picture) + 0.5) * detail
    return Source(picture.resize(enlarged, Image.Resampling.BILINEAR), detail, reach)


def _reach(picture: Image.Image) -> float:
    """A round image needs no room for its corners. A large one is not worth searching."""
    if picture.width * picture.height > 256 * 256:
        return inf
    ys, xs = numpy.asarray(picture)[:, :, 3].nonzero()
    across, down = abs(xs + (1 - picture.width) / 2), abs(ys + (1 - picture.height) / 2)
    return float(numpy.hypot(across + 0.5, down + 0.5).max(initial=0))


def turned_whole(pixels: Surface, angle: float, smooth: bool, view: Rect | None) -> Sprite:
    """For pixels that are turned only once. Smoothing a whole screen of them would take too long."""
    if not angle % 90:
        pixels = pygame.transform.rotate(pixels, -angle)
        return pixels, -pixels.width / 2, -pixels.height / 2
    is_smoothed = smooth and pixels.width * pixels.height <= 512 * 256
    return turned(
        source_of(pixels, pixels.size if is_smoothed else None), *pixels.size, angle, view
    )


def turned(
    source: Source, width: int, height: int, angle: float, view: Rect | None = None
) -> Sprite:
    """At that size and about its middle. With a `view`, measured from there, only what is in it."""
    cosine, sine = cos(radians(angle)), sin(radians(angle))
    picture, margin, reach = source
    whole_x, whole_y = picture.size
    per_x, per_y = (whole_x - 2 * margin) / width, (whole_y - 2 * margin) / height
    most = 2 * reach / min(per_x, per_y)
    across = ceil(min(abs(width * cosine) + abs(height * sine) + 1, most)) or 1
    down = ceil(min(abs(width * sine) + abs(height * cosine) + 1, most)) or 1
    # Keeping each side's parity keeps the middle on the same pixel at every angle.
    across, down = across + (across + width) % 2, down + (down + height) % 2
    left, top = -across / 2, -down / 2
    if view is not None:
        skip_x, skip_y = max(0, int(view.left - left) - 1), max(0, int(view.top - top) - 1)
        left, top = left + skip_x, top + skip_y
        across = min(across - skip_x, int(view.right - left) + 2)
        down = min(down - skip_y, int(view.bottom - top) + 2)
        if across <= 0 or down <= 0:
            return NOTHING
    across = in_lanes(across)
    matrix = (
        *(cosine * per_x, sine * per_x, (left * cosine + top * sine) * per_x + whole_x / 2),
        *(-sine * per_y, cosine * per_y, (top * cosine - left * sine) * per_y + whole_y / 2),
    )
    data = picture.transform((across, down), Image.Transform.AFFINE, matrix).tobytes()
    return pygame.image.frombuffer(data, (across, down), "BGRA"), left, top
