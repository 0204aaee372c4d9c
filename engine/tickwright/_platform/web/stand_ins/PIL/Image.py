"""Pictures of one channel or four, on NumPy."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, Self

import numpy

from tickwright._base.colors import rgba
from tickwright._platform.web.pixels import decode, nearest

Resampling = SimpleNamespace(NEAREST=0, BILINEAR=2, HAMMING=5)
Transform, Transpose = SimpleNamespace(AFFINE=0), SimpleNamespace(ROTATE_90=1)
DecompressionBombError = MemoryError


def new(mode: str, size: tuple[int, int], color: Any = (0, 0, 0, 0)) -> Image:
    pixel = rgba(color)[: len(mode)]
    return Image(mode, numpy.full((size[1], size[0], len(mode)), pixel, numpy.uint8))


def frombytes(
    mode: str, size: tuple[int, int], data: Any, codec: str = "raw", order: str = ""
) -> Image:
    pixels = numpy.frombuffer(data, numpy.uint8).reshape(size[1], size[0], len(mode))
    return Image(mode, pixels.take([(order or mode).index(name) for name in mode], 2))


frombuffer = frombytes


def open(file: Any, formats: object = None) -> Image:
    return Image("RGBA", decode(file))


class Image:
    def __init__(self, mode: str, pixels: Any) -> None:
        self.mode, self.pixels = mode, numpy.array(pixels, numpy.uint8, order="C")
        self.height, self.width = self.pixels.shape[:2]
        self.size, self.info = (self.width, self.height), dict[str, Any]()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def load(self) -> None:
        pass

    def __array__(self, dtype: Any = None, copy: object = None) -> Any:
        return self.pixels

    def tobytes(self, codec: str = "raw", order: str = "") -> bytes:
        channels = [self.mode.index(name) for name in order or self.mode]
        return bytes(self.pixels.take(channels, 2).tobytes())

    def convert(self, mode: str) -> Image:
        """Only from "RGBA": to the same, or to "RGBa", which is premultiplied."""
        pixels = self.pixels.astype(numpy.uint16)
        if mode == "RGBa":
            pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:] + 127) // 255
        return Image(mode, pixels)

    def getchannel(self, channel: str | int) -> Image:
        index = self.mode.index(channel) if isinstance(channel, str) else channel
        return Image("L", self.pixels[..., index : index + 1])

    def split(self) -> tuple[Image, ...]:
        return tuple(map(self.getchannel, self.mode))

    def putalpha(self, alpha: Image) -> None:
        self.pixels[..., 3:] = alpha.pixels

    def point(self, table: list[int]) -> Image:
        starts = 256 * numpy.arange(len(self.mode))
        return Image(self.mode, numpy.array(table).clip(0, 255)[self.pixels + starts])

    def getextrema(self) -> tuple[int, int]:
        return int(self.pixels.min()), int(self.pixels.max())

    def histogram(self) -> list[int]:
        channels = (each.pixels.ravel() for each in self.split())
        return [n for each in channels for n in numpy.bincount(each, minlength=256).tolist()]

    def getbbox(self) -> tuple[int, ...] | None:
        ys, xs = self.pixels[..., -1].nonzero()
        return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None

    def _overlap(self, other: Image, place: Any) -> tuple[Any, Any]:
        x, y = place
        over = other.pixels[max(0, -y) :, max(0, -x) :]
        under = self.pixels[max(0, y) :, max(0, x) :][: over.shape[0], : over.shape[1]]
        return under, over[: under.shape[0], : under.shape[1]]

    def paste(self, other: Image, place: Any) -> None:
        under, over = self._overlap(other, place)
        under[...] = over

    def alpha_composite(self, other: Image, place: Any) -> None:
        under, over = self._overlap(other, place)
        above = over[..., 3:] / 255
        below = under[..., 3:] / 255 * (1 - above)
        mixed = (over[..., :3] * above + under[..., :3] * below) / (above + below).clip(1e-9)
        under[..., :3] = numpy.where(above > 0, mixed + 0.5, under[..., :3])
        under[..., 3:] = 255 * (above + below) + 0.5

    def crop(self, box: Any) -> Image:
        left, top, right, bottom = box
        part = new(self.mode, (right - left, bottom - top))
        part.paste(self, (-left, -top))
        return part

    def transpose(self, quarters: int) -> Image:
        return Image(self.mode, numpy.rot90(self.pixels, quarters))

    def transform(self, size: tuple[int, int], kind: int, matrix: Any) -> Image:
        a, b, c, d, e, f = matrix
        xs, ys = numpy.arange(size[0]) + 0.5, numpy.arange(size[1])[:, None] + 0.5
        return Image(self.mode, nearest(self.pixels, a * xs + b * ys + c, d * xs + e * ys + f))

    def resize(self, size: tuple[int, int], way: int, box: Any = None) -> Image:
        pixels, box = self.pixels, box or (0, 0, *self.size)
        for axis in 0, 1:
            ratio = (box[axis + 2] - box[axis]) / size[axis]
            middles = box[axis] + (numpy.arange(size[axis]) + 0.5) * ratio
            reach = max(1, ratio)
            if way == Resampling.NEAREST:
                pixels = pixels.take(middles.astype(numpy.intp), 1 - axis, mode="clip")
            else:
                shape = _hamming if way == Resampling.HAMMING else _triangle
                pixels = _filtered(pixels, 1 - axis, middles, reach, shape)
        return Image(self.mode, pixels)

    def reduce(self, factor: int) -> Image:
        pixels = self.pixels
        for axis in 0, 1:
            middles = numpy.arange(0, pixels.shape[axis], factor) + factor / 2
            pixels = _filtered(pixels, axis, middles, factor / 2, numpy.ones_like)
        return Image(self.mode, pixels)

    def filter(self, sigma: float) -> Image:
        """A Gaussian blur."""
        pixels = self.pixels
        for axis in 0, 1:
            middles = numpy.arange(pixels.shape[axis]) + 0.5
            pixels = _filtered(pixels, axis, middles, 3 * sigma, lambda x: numpy.exp(-4.5 * x * x))
        return Image(self.mode, pixels)


def _triangle(away: Any) -> Any:
    return 1 - away


def _hamming(away: Any) -> Any:
    return numpy.sinc(away) * (0.54 + 0.46 * numpy.cos(numpy.pi * away))


def _filtered(pixels: Any, axis: int, middles: Any, reach: float, shape: Any) -> Any:
    """For each middle, a weighted mean of the pixels within reach of it along the axis."""
    rows = pixels.swapaxes(0, axis)
    total: Any = 0
    weights: Any = 1e-9
    for step in range(int(2 * reach) + 2):
        places = numpy.floor(middles - reach).astype(numpy.intp) + step
        away = abs(places + 0.5 - middles) / reach
        weight = shape(away) * ((away < 1) & (places >= 0) & (places < len(rows)))
        weight = weight.astype(numpy.float32)[:, None, None]
        total, weights = total + rows.take(places, 0, mode="clip") * weight, weights + weight
    return (total / weights + 0.5).astype(numpy.uint8).swapaxes(0, axis)
