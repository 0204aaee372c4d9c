"""The images and fonts that a frame refers to. They never change, so frames and games share them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from .._base.geometry import Area


class Bitmap:
    """Pixels: the bytes of a PNG file, or else rows of four channels, with straight alpha.

    A canvas has no bytes, since the renderer draws its pixels.
    """

    def __init__(
        self,
        source: str,
        size: tuple[int, int],
        data: bytes,
        format: Literal["PNG", "RGBA", "BGRA"] = "RGBA",
        double: bytes = b"",
    ) -> None:
        self.source = source
        """The file, or the name that `add_image` was given. A newer bitmap of it replaces this."""
        self.size, self.data, self.format = size, data, format
        self.double = double
        """The bytes of the file NAME@2x, if there is one."""
        self.token = object()
        """Stands for it in a cache's key, where the bitmap itself would be kept alive."""

    @property
    def nbytes(self) -> int:
        return len(self.data) + len(self.double)

    @cached_property
    def content_key(self) -> str:
        import hashlib

        return f"{self.size[0]}x{self.size[1]} {hashlib.sha256(self.data).hexdigest()[:32]}"

    def __eq__(self, other: object) -> bool:
        own = self.size, self.format, self.data
        return isinstance(other, Bitmap) and own == (other.size, other.format, other.data)

    def __hash__(self) -> int:
        return hash(self.size)


class Image(NamedTuple):
    """An area of a bitmap, placed at `offset` in a clear image of `size`."""

    bitmap: Bitmap
    area: Area
    offset: tuple[int, int]
    size: tuple[int, int]

    @classmethod
    def of(cls, bitmap: Bitmap) -> Image:
        return cls(bitmap, Area(0, 0, *bitmap.size), (0, 0), bitmap.size)

    @property
    def is_whole(self) -> bool:
        return self.size == self.bitmap.size == self.area.size and self.offset == (0, 0)

    def part(self, area: Area, offset: tuple[int, int], size: tuple[int, int]) -> Image:
        """That area of this image, placed likewise."""
        # Everything is measured in the bitmap's pixels, and cut down to what all three boxes hold.
        x, y = (self.area[n] - self.offset[n] + area[n] for n in (0, 1))
        left, top = max(x, self.area.x), max(y, self.area.y)
        right = min(x + area.w, x + size[0] - offset[0], self.area.x + self.area.w)
        bottom = min(y + area.h, y + size[1] - offset[1], self.area.y + self.area.h)
        if right <= left or bottom <= top:
            return Image(self.bitmap, Area(0, 0, 0, 0), (0, 0), size)
        kept = Area(left, top, right - left, bottom - top)
        return Image(self.bitmap, kept, (offset[0] + left - x, offset[1] + top - y), size)


class ImageTable(dict[str, Image]):
    """What names stand for. It only grows, so a scene's frames can share one."""

    def __init__(self) -> None:
        self.nbytes = 0
        self._counted: set[object] = set()

    def add(self, name: str, image: Image) -> None:
        self[name] = image
        self.nbytes += 1000
        if image.bitmap.token not in self._counted:
            self._counted.add(image.bitmap.token)
            self.nbytes += image.bitmap.nbytes

    def with_more(self, images: Mapping[str, Image]) -> ImageTable:
        table = ImageTable()
        table.update(self)
        table.update(images)
        return table


class FontFile(NamedTuple):
    path: str
    modified: int


FontChain: TypeAlias = tuple[FontFile, ...]
"""A game's own fonts, in the order in which they are tried."""
