"""The looks and the images that a scene's rows name. They last from tick to tick."""

from contextlib import suppress
from math import inf
from typing import Any, TypeAlias

from .._assets.library import FolderAssets
from .._base.colors import check_color
from .._frame.images import ImageTable
from .._frame.looks import IMAGE, Look
from .._frame.rows import HAS_ALPHA, HAS_RGB

Palette: TypeAlias = dict[Any, float]
"""The codes of looks that differ only in colour, by that colour. None gives the one that has none."""
_LOOK_BYTES = 2000
"""With all that a renderer keeps for one."""
_SPARE_BYTES = 16 * 2**20
_FEW_COLORS = 256


class LookTables:
    # With 30 fields outside slots, CPython would look up every `engine.draw` the slow way.
    __slots__ = (
        "_assets",
        "_extras",
        "_facing_left",
        "_facing_right",
        "_images",
        "_images_version",
        "_looks",
        "_most_colors",
        "_palettes",
        "_plain_images",
        "_plain_rects",
        "_tables_limit",
    )

    def __init__(self, assets: FolderAssets) -> None:
        self._assets = assets
        self._extras: list[Any] = []
        """This tick's, which hold the colours that have no look."""
        self._most_colors = inf
        """In a palette. It is set once colours keep coming, since a look for each is slow to make."""
        self._start_tables()

    def _start_tables(self) -> None:
        self._images, self._images_version = ImageTable(), self._assets.game.version
        self._looks = [Look(IMAGE)]
        self._palettes: dict[tuple[Any, ...], Palette] = {}
        """By the arguments that have passed their checks."""
        # These four spare the usual calls from making a key. The first two go by image and anchor.
        self._facing_right: dict[str, dict[Any, Palette]] = {}
        self._facing_left: dict[str, dict[Any, Palette]] = {}
        self._plain_images: dict[str, float] = {}
        self._plain_rects: Palette = {}
        self._tables_limit = 0

    def _forget_shortcuts(self, image: str) -> None:
        for shortcuts in self._facing_right, self._facing_left, self._plain_images:
            shortcuts.pop(image, None)

    def _add_look(self, look: Look) -> float:
        self._looks.append(look)
        self._images.nbytes += _LOOK_BYTES
        return len(self._looks) - 1.0

    def _colored(self, palette: Palette, color: Any) -> float:
        """The code of that palette's look in an unchecked colour, which may begin the row's extras."""
        if len(palette) > self._most_colors and type(color) is tuple and 3 <= len(color) <= 4:
            try:
                for channel in color:
                    if not 0 <= channel <= 255:
                        break
                else:
                    self._extras += color
                    return palette[None] + (HAS_RGB if len(color) == 3 else HAS_RGB + HAS_ALPHA)
            except TypeError:
                pass
        color = check_color(color)
        if (code := palette.get(color)) is None:
            plain = palette[None]
            look = tuple.__new__(Look, (*self._looks[int(plain)][:-1], color))
            code = palette[color] = self._add_look(look) + plain % 1
        return code

    def _settle_tables(self) -> ImageTable:
        """This tick's images. The next tick starts new tables if these are stale or have doubled."""
        images = self._images
        if self._assets.game.version != self._images_version:
            images = ImageTable()  # A frame shows what a name stands for when the tick ends.
            for name, image in self._images.items():
                with suppress(ValueError):  # A part may lie outside the new image.
                    image = self._assets.image(name)
                images.add(name, image)
        elif not self._tables_limit:
            self._tables_limit = 2 * images.nbytes + _SPARE_BYTES
            return images
        else:
            self._most_colors = _FEW_COLORS
        self._start_tables()
        return images
