"""Images as the screen draws them: a program's files, and snapshots of its surfaces."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import pygame
from pygame import Surface

from .errors import here
from .resources import Files

if TYPE_CHECKING:
    from tickwright import SimulationEngine


def with_alpha(surface: Surface) -> Surface:
    """`convert_alpha`, which pygame offers only to a process with a window."""
    if surface.get_colorkey() is None:
        return surface.convert(Surface((1, 1), pygame.SRCALPHA, 32))
    copy = Surface(surface.size, pygame.SRCALPHA, 32)
    copy.blit(surface)
    return copy


class Picture:
    """Pixels that never change. Those of a file have the engine's `name` for it."""

    def __init__(self, size: tuple[int, int], load: Callable[[], Surface], name: str = "") -> None:
        self.size, self._load, self.name = size, load, name

    @classmethod
    def of(cls, surface: Surface) -> Picture:
        return cls(surface.size, lambda: surface)

    @cached_property
    def surface(self) -> Surface:
        return self._load()

    @cached_property
    def is_opaque(self) -> bool:
        surface = self.surface
        if surface.get_alpha() not in (None, 255):
            return False
        if not surface.get_masks()[3] and surface.get_colorkey() is None:
            return True
        return pygame.mask.from_surface(surface, 254).count() == surface.width * surface.height

    def __deepcopy__(self, memo: object) -> Picture:
        return self


def _fingerprint(surface: Surface) -> tuple[Any, ...]:
    palette = surface.get_palette() if surface.get_bytesize() == 1 else None
    pixels = surface.copy() if surface.get_parent() else surface
    return pixels.get_buffer().raw, surface.get_alpha(), surface.get_colorkey(), palette


class Pictures:
    def __init__(self, engine: SimulationEngine, files: Files) -> None:
        self._engine, self._files = engine, files
        self._of_files: dict[str, Picture] = {}
        self._lent: dict[Picture, Surface] = {}
        """The surfaces that `images` gave out. A program may paint on them."""
        self._snapshots: WeakKeyDictionary[Surface, tuple[Any, Picture]] = WeakKeyDictionary()

    def file(self, name: str) -> Picture:
        path = self._files.find("images", name)
        if (key := str(path)) not in self._of_files:
            asset = self._files.asset_name(path)
            size = self._engine.image_size(asset)
            self._of_files[key] = Picture(size, lambda: with_alpha(pygame.image.load(path)), asset)
        return self._of_files[key]

    def surface(self, name: str) -> Surface:
        return self.lend(self.file(name))

    def lend(self, picture: Picture) -> Surface:
        if picture not in self._lent:
            surface = self._lent[picture] = picture.surface.copy()
            self._snapshots[surface] = _fingerprint(surface), picture
        return self._lent[picture]

    def now(self, image: Any) -> Picture:
        """What a name, a file's picture or a surface shows at this moment."""
        if isinstance(image, str):
            image = self.file(image)
        if isinstance(image, Picture):
            if image not in self._lent:
                return image
            image = self._lent[image]
        if not isinstance(image, Surface):
            raise TypeError(f"{here()}: An image is a name or a Surface, not {image!r}.")
        fingerprint, known = _fingerprint(image), self._snapshots.get(image)
        if known is None or known[0] != fingerprint:
            known = self._snapshots[image] = fingerprint, Picture.of(image.copy())
        return known[1]


class Names:
    """Lends the engine's image names to pictures, and takes back those that a frame has not used."""

    def __init__(self, engine: SimulationEngine) -> None:
        self._engine = engine
        self._given: dict[Picture, str] = {}
        self._free: list[str] = []
        self._numbers = count()

    def assign(self, pictures: list[Picture]) -> dict[Picture, str]:
        """A name rests for a tick, or frames between two ticks would glide from one use to the next."""
        old = self._given
        self._given = {each: old.pop(each) for each in dict.fromkeys(pictures) if each in old}
        for picture in pictures:
            if picture not in self._given:
                name = self._free.pop() if self._free else f"<surface {next(self._numbers)}>"
                self._given[picture] = name
                self._engine.add_image(name, picture.surface)
        for name in old.values():
            self._engine.add_image(name, Surface((1, 1)))  # So that its pixels can be freed.
            self._free.append(name)
        return self._given
