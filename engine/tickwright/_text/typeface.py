"""What every kind of font can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar


class Shaping(NamedTuple):
    script: str = "Latn"
    is_rtl: bool = False
    before: str = ""
    after: str = ""
    """The letters next to a part of a word, which decide how Arabic joins."""


class Glyphs(NamedTuple):
    """Pixels, and the offset of their top left from the left end of the baseline."""

    data: bytes
    size: tuple[int, int]
    left: int
    top: int
    kind: Literal["mask", "tinted", "color"] = "mask"
    """A mask has a byte a pixel, and the others premultiplied BGRA. "color" ignores the text's."""


NO_GLYPHS = Glyphs(b"", (0, 0), 0, 0)
SOLID_OR_CLEAR = bytes(128) + b"\xff" * 128
"""A table that leaves no grey."""


class FontFace(ABC):
    """A font file, and the characters that it has."""

    path: Path

    @abstractmethod
    def has(self, character: str) -> bool: ...

    def covers(self, characters: str) -> bool:
        return all(map(self.has, characters))

    def around(self, character: str) -> int:
        """How many of the character's neighbours it has: a font made for a script has most."""
        first = ord(character) & ~0x7F
        return sum(self.has(chr(code)) for code in range(first, first + 0x80, 2))


class Typeface(FontFace):
    """A font in one weight and slope. It never changes, so games share it."""

    family = ""
    is_bold = is_italic = False
    pages: Sequence[Path] = ()
    """The other files that it is made of."""
    line: tuple[float, float] | None = None
    """The height of a row and of its baseline in ems, if the font insists on its own."""

    @property
    @abstractmethod
    def em(self) -> float:
        """How many of its units make the text's size."""

    @property
    @abstractmethod
    def pixel(self) -> float:
        """The side of a pixel font's pixels, in ems. 0 for any other font."""

    @cached_property
    def is_for_emoji(self) -> bool:
        """Its digits and its space, if it has them, are only parts of emoji such as keycaps."""
        return self.has("😀") and not self.has("A")

    def is_colored(self, cluster: str) -> bool:
        """Whether that grapheme has colours of its own."""
        return False

    @abstractmethod
    def advance(self, text: str, shaping: Shaping) -> float:
        """In its units."""

    @abstractmethod
    def draw(self, text: str, shaping: Shaping, size: float, shift: float, sharp: bool) -> Glyphs:
        """`shift` is a fraction of a pixel to the right. `sharp` turns anti-aliasing off."""

    @abstractmethod
    def styled(self, bold: bool, italic: bool) -> Typeface:
        """A new typeface from the same file, made bolder or slanted."""


F = TypeVar("F", bound=FontFace)


def best_for(characters: str, faces: Sequence[F]) -> F | None:
    """Of those that have the characters, the first that is at home in their script."""
    able = [face for face in faces if face.covers(characters)]
    return max(able, key=lambda face: face.around(characters[-1]), default=None)
