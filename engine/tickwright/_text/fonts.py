"""The fonts of one game folder."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path

from .._base.strings import graphemes
from .._frame.images import FontChain, FontFile
from .layout import Layout, lay_out
from .pieces import Style, typeface_for
from .properties import traits, visible_part
from .system import system_typeface_for
from .typefaces import FONT_SUFFIXES, Shaping, Typeface


@lru_cache(maxsize=64)
def _typeface(file: FontFile) -> Typeface:
    typeface = Typeface(Path(file.path))
    if typeface.coverage.bounds and not typeface.width("M" * 4, 20, False, Shaping()):
        raise ValueError(f"The font {file.path} is damaged, or is not a font.")
    return typeface


@lru_cache(maxsize=64)
def typefaces_of(chain: FontChain) -> tuple[Typeface, ...]:
    return tuple(map(_typeface, chain))


def lay_out_in(
    chain: FontChain, text: str, size: float, width: float | None, bold: bool, pitch: float | None
) -> Layout:
    return lay_out(text, Style(typefaces_of(chain), max(1, round(size)), bool(bold), pitch), width)


class Fonts:
    def __init__(self, folder: Path, find: Callable[[str], Path] = Path) -> None:
        self._folder, self._find = folder, find
        self.chains: dict[str | None, FontChain] = {}
        """By the name of the font that is tried first. It only grows, so frames can share it."""

    @cached_property
    def _own(self) -> list[Path]:
        files = sorted((self._folder / "fonts").glob("[!.]*"))
        return [file for file in files if file.suffix.lower() in FONT_SUFFIXES]

    def chain(self, font: str | None) -> FontChain:
        """Raises an error that explains a missing or damaged font."""
        if font not in self.chains:
            files = dict.fromkeys(self._own if font is None else [self._find(font), *self._own])
            chain = tuple(FontFile(str(file), file.stat().st_mtime_ns) for file in files)
            typefaces_of(chain)
            self.chains[font] = chain
        return self.chains[font]

    def files(self) -> set[Path]:
        return {Path(file.path) for chain in self.chains.values() for file in chain}

    def lay_out(
        self,
        text: str,
        size: float,
        width: float | None,
        bold: bool,
        font: str | None,
        pitch: float | None = None,
    ) -> Layout:
        return lay_out_in(self.chain(font), text, size, width, bold, pitch)

    def missing(self, text: str) -> str:
        return "".join(cluster for cluster in graphemes(text) if not self._can_draw(cluster[:32]))

    def _can_draw(self, cluster: str) -> bool:
        needed = visible_part(cluster)
        if not needed or needed.isspace() or typeface_for(cluster, typefaces_of(self.chain(None))):
            return True
        return not traits(needed[0]).is_unprintable and system_typeface_for(needed) is not None
