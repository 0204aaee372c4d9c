"""Surfaces from bytes and files, and back."""

from typing import Any

import numpy

from tickwright._platform.web.pixels import decode

from .surface import Surface

_ORDERS = {"BGRA": [0, 1, 2, 3], "RGBA": [2, 1, 0, 3], "RGB": [2, 1, 0]}


def frombuffer(data: Any, size: tuple[int, int], order: str) -> Surface:
    pixels = numpy.frombuffer(data, numpy.uint8).reshape(size[1], size[0], 4)
    return Surface.of(pixels.take(_ORDERS[order], 2))


def tobytes(surface: Surface, order: str) -> bytes:
    return bytes(surface.pixels.take(_ORDERS[order], 2).tobytes())


def load(file: Any, name: str = "") -> Surface:
    pixels = decode(file)
    return frombuffer(pixels, pixels.shape[1::-1], "RGBA")
