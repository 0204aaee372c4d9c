"""The fonts of one game folder."""

from functools import cached_property, lru_cache
from pathlib import Path

from .._assets.images import find_asset
from .._base.strings import graphemes
from .layout import Layout, lay_out
from .pieces import Style, face_for_ascii, typeface_for
from .properties import traits, visible_part
from .system import system_typeface_for
from .typefaces import FONT_SUFFIXES, Shaping, Typeface


@lru_cache(maxsize=64)
def _typeface(path: Path, modified: int) -> Typeface:
    typeface = Typeface(path)
    if typeface.coverage.bounds and not typeface.width("M" * 4, 20, False, Shaping()):
        raise ValueError(f"The font {path} is damaged, or is not a font.")
    return typeface


class Fonts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._chains: dict[str | None, tuple[Typeface, ...]] = {}

    @cached_property
    def _own(self) -> list[Path]:
        files = sorted((self._folder / "fonts").glob("[!.]*"))
        return [file for file in files if file.suffix.lower() in FONT_SUFFIXES]

    def chain(self, font: str | None) -> tuple[Typeface, ...]:
        """The game's fonts in the order in which they are tried: the named one first."""
        if font not in self._chains:
            named = [] if font is None else [find_asset(self._folder, font, "font", FONT_SUFFIXES)]
            files = dict.fromkeys(named + self._own)
            self._chains[font] = tuple(_typeface(file, file.stat().st_mtime_ns) for file in files)
        return self._chains[font]

    def has_one_face_for_ascii(self, font: str | None) -> bool:
        return face_for_ascii(self.chain(font)) is not None

    def files(self) -> set[Path]:
        return {typeface.path for chain in self._chains.values() for typeface in chain}

    def lay_out(
        self,
        text: str,
        size: float,
        width: float | None,
        bold: bool,
        font: str | None,
        pitch: float | None = None,
    ) -> Layout:
        return lay_out(text, Style(self.chain(font), max(1, round(size)), bool(bold), pitch), width)

    def missing(self, text: str) -> str:
        return "".join(cluster for cluster in graphemes(text) if not self._can_draw(cluster[:32]))

    def _can_draw(self, cluster: str) -> bool:
        needed = visible_part(cluster)
        if not needed or needed.isspace() or typeface_for(cluster, self.chain(None)):
            return True
        return not traits(needed[0]).is_unprintable and system_typeface_for(needed) is not None
