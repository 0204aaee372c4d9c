"""Finding, loading and sharing images."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from weakref import WeakValueDictionary

import pygame
from pygame import Surface

from .._base.errors import closest
from .._render.software.surfaces import Sprite, clear_surface, resized, trimmed, with_alpha

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg", ".tga", ".qoi")


DOT, DOT_SIZE = "<dot>", 32
"""The name of the engine's own white disc."""
_PART = re.compile(r"(.+)#((?:[0-9]{1,5},){3}(?:(?:[0-9]{1,5},){4})?[0-9]{1,5})")


def part_name(image: str, numbers: tuple[int, ...]) -> str:
    """Names x, y, w, h of an image; four more numbers put that at x, y in an empty w by h."""
    return f"{image}#{','.join(map(str, numbers))}"


def split_part_name(name: str) -> tuple[str, list[int]] | None:
    match = _PART.fullmatch(name)
    return (match[1], [int(number) for number in match[2].split(",")]) if match else None


def dot() -> Image:
    large = clear_surface(4 * DOT_SIZE, 4 * DOT_SIZE)
    large.fill((255, 255, 255, 0))
    pygame.draw.ellipse(large, "white", large.get_rect())
    return Image(resized(large, DOT_SIZE, DOT_SIZE))


class Image:
    """Pixels that never change, so that any number of games can share them."""

    def __init__(self, surface: Surface, path: Path | None = None) -> None:
        self.path = path
        self.size = surface.size
        self.pixels = with_alpha(surface).premul_alpha()

    @cached_property
    def detailed(self) -> Surface:
        """The best source for enlarging: NAME@2x.png if it is there."""
        if self.path and (double := self.path.with_stem(f"{self.path.stem}@2x")).is_file():
            return load_image(double, double.name).pixels
        return self.pixels

    def part(self, name: str, numbers: list[int]) -> Image:
        area = pygame.Rect(numbers[:4])
        if not (area and self.pixels.get_rect().contains(area)) or max(numbers) > 16384:
            raise ValueError(
                f"{name!r} is outside its image, which is {self.size[0]}x{self.size[1]}."
            )
        x, y, width, height = numbers[4:] or (0, 0, *area.size)
        part = Image(clear_surface(max(1, width), max(1, height)))
        part.pixels.blit(self.pixels, (x, y), area, pygame.BLEND_RGBA_ADD)
        return part

    @cached_property
    def masks(self) -> tuple[pygame.Mask, pygame.Mask]:
        """Facing left, then facing right."""
        mirrored = pygame.transform.flip(self.pixels, True, False)
        return pygame.mask.from_surface(mirrored), pygame.mask.from_surface(self.pixels)

    @cached_property
    def sprites(self) -> tuple[Sprite, Sprite]:
        """Centred, at its own size: facing left, then facing right."""
        left, top = -self.size[0] / 2, -self.size[1] / 2
        mirrored = pygame.transform.flip(self.pixels, True, False)
        return trimmed(mirrored, left, top), trimmed(self.pixels, left, top)


_in_use: WeakValueDictionary[tuple[Path, int, int], Image] = WeakValueDictionary()


def load_image(path: Path, name: str) -> Image:
    status = path.stat()
    key = path, status.st_mtime_ns, status.st_size
    image = _in_use.get(key)
    if image is None:
        try:
            surface = pygame.image.load(path)
        except (pygame.error, OSError) as error:
            raise ValueError(
                f"The image {name!r} is damaged, or is not a picture ({path}): {error}"
            ) from None
        image = _in_use[key] = Image(surface, path)
    return image


def find_asset(
    folder: Path, name: str, what: str, suffixes: tuple[str, ...], others: tuple[str, ...] = ()
) -> Path:
    """The file of exactly that name, letter case included, so that a game works on any system."""
    if os.path.isabs(name) and os.path.isfile(name):
        return Path(name)
    path = _exact_file(folder, name)
    if path is not None:
        return path
    choices = [*others, *islice(_files_under(folder, suffixes), 5000)]
    message = f"There is no {what} {name!r} in {folder}."
    stem = PurePosixPath(name.replace("\\", "/")).stem.casefold()
    namesakes = [choice for choice in choices if PurePosixPath(choice).stem.casefold() == stem]
    # An SVG is more often the source of a picture than the picture.
    namesakes = [choice for choice in namesakes if not choice.endswith(".svg")] or namesakes
    if match := closest(name, namesakes, 0) or closest(name, choices):
        message += f" Did you mean {match!r}?"
        if match.casefold() == name.casefold():
            message += " Letter case matters."
    raise ValueError(message)


def _exact_file(folder: Path, name: str) -> Path | None:
    path = folder
    for part in PurePosixPath(name).parts:
        try:
            # macOS and people spell accented names in different normal forms.
            listed = {unicodedata.normalize("NFC", entry): entry for entry in os.listdir(path)}
            path /= part if part == ".." else listed[unicodedata.normalize("NFC", part)]
        except (OSError, KeyError):
            return None
    return path if path.is_file() else None


def _files_under(folder: Path, suffixes: tuple[str, ...]) -> Iterator[str]:
    """The nearest first, so that a deep tree of something else can't use up the search."""
    folders = [folder]
    for each in islice(folders, 500):  # It grows meanwhile.
        _, inner, files = next(os.walk(each), ("", [], []))
        if "pyvenv.cfg" in files and each != folder:
            continue
        folders += [each / name for name in sorted(inner) if not name.startswith((".", "_"))]
        for file in files:
            if file.lower().endswith(suffixes) and "@2x" not in file:
                yield (each / file).relative_to(folder).as_posix()
