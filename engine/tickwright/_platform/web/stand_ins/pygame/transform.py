"""Scaling, flipping and turning, which take the pixels that pygame takes."""

import math
from typing import Any

import numpy

from tickwright._platform.web.pixels import nearest

from .surface import Surface


def flip(surface: Surface, flip_x: bool, flip_y: bool) -> Surface:
    return surface.like(surface.pixels[:: -1 if flip_y else 1, :: -1 if flip_x else 1].copy())


def scale(surface: Surface, size: Any) -> Surface:
    pixels = surface.pixels
    for axis, length in (1, int(size[0])), (0, int(size[1])):
        step = (pixels.shape[axis] << 16) // max(1, length)
        places = (numpy.arange(length, dtype=numpy.int64) * step + step // 2) >> 16
        pixels = pixels.take(places.astype(numpy.intp), axis)
    return surface.like(pixels)


def smoothscale(surface: Surface, size: Any) -> Surface:
    rows = _smoothed(surface.pixels.swapaxes(0, 1), int(size[0])).swapaxes(0, 1)
    return surface.like(_smoothed(rows, int(size[1])))


def _smoothed(pixels: Any, length: int) -> Any:
    """Along the first axis."""
    old = len(pixels)
    if length == old:
        return pixels
    if length < old and not old % length:
        step = old // length
        return sum(pixels[n::step].astype(numpy.int32) for n in range(step)) // step
    if length < old:
        sums = numpy.concatenate([pixels[:1] * 0, pixels.cumsum(0, numpy.int32)])
        return numpy.diff(_between(sums, numpy.linspace(0, old, length + 1)), axis=0) * (
            length / old
        )
    return _between(pixels, numpy.arange(length) * (old - 1) / length)


def _between(rows: Any, places: Any) -> Any:
    first = places.astype(numpy.intp)
    low = rows[first].astype(numpy.float32)
    high = rows[numpy.minimum(first + 1, len(rows) - 1)]
    return low + (high - low) * (places - first).astype(numpy.float32)[:, None, None]


def rotate(surface: Surface, angle: float) -> Surface:
    """Anticlockwise, and clear at the corners."""
    if not angle % 90:
        return surface.like(numpy.rot90(surface.pixels, int(angle // 90)).copy())
    (width, height), turn = surface.size, math.radians(angle)
    sine, cosine = math.sin(turn), math.cos(turn)
    across = int(abs(cosine * width) + abs(sine * height))
    down = int(abs(sine * width) + abs(cosine * height))
    xs, ys = numpy.arange(across) - (across - 1) // 2, (numpy.arange(down) - down // 2)[:, None]
    from_x, from_y = cosine * xs - sine * ys + width / 2, sine * xs + cosine * ys + height / 2
    return Surface.of(nearest(surface.pixels, from_x, from_y))
