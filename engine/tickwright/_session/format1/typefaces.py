"""SDL_ttf's widths, which release 0.1 laid text out by."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..._text.typefaces import noto_files
from .coverage import Coverage, read_coverage

if TYPE_CHECKING:
    import pygame

T = TypeVar("T")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


class Shaping(NamedTuple):
    script: str = "Latn"
    is_rtl: bool = False


class Typeface:
    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def coverage(self) -> Coverage:
        return read_coverage(self.path)

    def covers(self, characters: str) -> bool:
        return all(character in self.coverage for character in characters)

    def width(self, text: str, size: int, bold: bool, shaping: Shaping) -> int:
        return self._with_font(size, bold, shaping, lambda font: font.size(text)[0]) or 0

    def _with_font(
        self, size: int, bold: bool, shaping: Shaping, use: Callable[[pygame.Font], T]
    ) -> T | None:
        pygame = _sdl_ttf()
        for _ in range(2):
            try:
                font = _open(self.path, size, bold)
                # Without these, SDL_ttf shapes every script as if it were Latin.
                font.set_script(shaping.script)
                font.set_direction(pygame.DIRECTION_RTL if shaping.is_rtl else pygame.DIRECTION_LTR)
                return use(font)
            except (pygame.error, OSError) as error:
                if "quit" not in str(error) and "not initialized" not in str(error):
                    break
                _open.cache_clear()  # The program called pygame.quit(), which ruins every Font.
        return None


@cache
def _sdl_ttf() -> Any:
    """Only a run that measures text pays for this import."""
    from ... import _pygame  # noqa: F401

    # isort: split
    import pygame

    return pygame


@lru_cache(maxsize=96)
def _open(path: Path, size: int, bold: bool) -> pygame.Font:
    _sdl_ttf().font.init()
    font: pygame.Font = _sdl_ttf().Font(path, size)
    font.bold = bold
    return font


@cache
def engine_typefaces() -> list[Typeface]:
    return [Typeface(file) for file in noto_files()]


def best_for(characters: str, typefaces: Sequence[Typeface]) -> Typeface | None:
    """Of those that have the characters, the first that is at home in their script."""
    able = [typeface for typeface in typefaces if typeface.covers(characters)]
    return max(able, key=lambda face: face.coverage.around(characters[-1]), default=None)
