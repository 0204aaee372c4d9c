"""The fonts of one game folder."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from pathlib import Path

from .._base.characters import traits
from .._base.markup import parse_markup
from .._base.strings import graphemes
from .._frame.images import FontChain, FontFile
from .._frame.text_call import TextCall
from .layout import Layout, lay_out
from .pieces import Style, typeface_for
from .properties import visible_part
from .system import system_typeface_for
from .typeface import Typeface
from .typefaces import OUTLINE_SUFFIXES, mono_typeface, open_typeface

MONO = FontFile("mono", 0)
"""The engine's monospace font."""


@lru_cache(maxsize=256)
def _typeface(file: FontFile) -> Typeface:
    return mono_typeface() if file == MONO else open_typeface(Path(file.path))


@lru_cache(maxsize=64)
def typefaces_of(chain: FontChain) -> tuple[Typeface, ...]:
    return tuple(map(_typeface, chain))


def _font_file(path: Path) -> FontFile:
    """It changes with the file, and with the pages of a BMFont."""
    file = FontFile(str(path), path.stat().st_mtime_ns)
    pages = (page.stat().st_mtime_ns if page.exists() else 1 for page in _typeface(file).pages)
    return file._replace(modified=file.modified + sum(pages))


def style_of(chain: FontChain, call: TextCall) -> Style:
    size, own = max(1, float(call.size)), typefaces_of(chain)
    return Style(own, size, call.bold, call.pitch, call.italic, call.line_height)


def lay_out_call(
    chain: FontChain, call: TextCall, image_size: Callable[[str], tuple[int, int]]
) -> Layout:
    if not call.markup:
        return lay_out(call.text, style_of(chain, call), call.width)
    text, spans, images = parse_markup(call.text)
    if images:
        aspects = {name: image_size(name)[0] / image_size(name)[1] for name in images}
        spans = tuple(
            span._replace(look=span.look._replace(aspect=aspects.get(span.look.image or "", 0)))
            for span in spans
        )
    return lay_out(text, style_of(chain, call), call.width, spans)


class Fonts:
    def __init__(self, folder: Path, find: Callable[[str], Path] = Path) -> None:
        self.folder, self.find = folder, find
        self.chains: dict[str | None, FontChain] = {}
        """By the name of the font that is tried first. It only grows, so frames can share it."""
        self._files: set[Path] = set()
        self.lay_out_short = lru_cache(maxsize=512)(self.lay_out)
        """Widgets measure each of their texts several times a tick."""

    @cached_property
    def _own(self) -> list[FontFile]:
        paths = sorted((self.folder / "fonts").glob("[!.]*"))
        return _regular_first(_font_file(p) for p in paths if p.suffix.lower() in OUTLINE_SUFFIXES)

    def _named(self, font: str) -> FontFile:
        if font == MONO.path and not (self.folder / font).is_file():
            return next((file for file in self._own if Path(file.path).stem == font), MONO)
        return _font_file(self.find(font))

    def chain(self, font: str | None) -> FontChain:
        """Raises an error that explains a missing or damaged font."""
        if font not in self.chains:
            files = self._own if font is None else [self._named(font), *self._own]
            chain = tuple(dict.fromkeys(files))
            for file, face in zip(chain, typefaces_of(chain), strict=True):
                if file != MONO:
                    self._files.update((face.path, *face.pages))
            self.chains[font] = chain
        return self.chains[font]

    def files(self) -> set[Path]:
        return set(self._files)

    def lay_out(
        self,
        text: str,
        size: float,
        width: float | None,
        bold: bool,
        font: str | None,
        pitch: float | None = None,
    ) -> Layout:
        style = Style(typefaces_of(self.chain(font)), max(1, float(size)), bool(bold), pitch)
        return lay_out(text, style, width)

    def measure(self, call: TextCall, image_size: Callable[[str], tuple[int, int]]) -> Layout:
        return lay_out_call(self.chain(call.font), call, image_size)

    def missing(self, text: str) -> str:
        return "".join(cluster for cluster in graphemes(text) if not self._can_draw(cluster[:32]))

    def _can_draw(self, cluster: str) -> bool:
        needed = visible_part(cluster)
        if not needed or needed.isspace() or typeface_for(cluster, typefaces_of(self.chain(None))):
            return True
        return not traits(needed[0]).is_unprintable and system_typeface_for(needed) is not None


def _regular_first(files: Iterable[FontFile]) -> list[FontFile]:
    """By name, Serif-Bold.ttf would come before Serif-Regular.ttf, and draw all the text."""
    families: dict[str, list[FontFile]] = {}
    for file in files:
        families.setdefault(_typeface(file).family or file.path, []).append(file)

    def how_styled(file: FontFile) -> tuple[bool, bool]:
        return _typeface(file).is_italic, _typeface(file).is_bold

    return [file for family in families.values() for file in sorted(family, key=how_styled)]
