"""Cutting a paragraph into pieces that each have one font, one script, one direction and one look."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from .._base.characters import traits
from .._base.markup import Look, Span
from .._base.strings import graphemes
from .bidi import embedding_levels
from .properties import cell_width, visible_part
from .typeface import Shaping, Typeface, best_for
from .typefaces import engine_typefaces, styles_of

MAX_PIECE = 48
"""Graphemes. It keeps a piece's surface small, however long a word is."""
LATIN = Shaping()
_WORDS = re.compile(rf" +|[^ ]{{1,{MAX_PIECE}}}")
_WORDS_AND_DIGITS = re.compile(rf" +|[0-9]|[^ 0-9]{{1,{MAX_PIECE}}}")
_ASCII = "".join(map(chr, range(32, 127)))
_PLAIN = Look()


class Style(NamedTuple):
    typefaces: tuple[Typeface, ...]
    """The game's own, in the order in which they are tried."""
    size: float
    bold: bool = False
    pitch: float | None = None
    italic: bool = False
    line_height: float | None = None


class Piece(NamedTuple):
    text: str
    start: int
    """Its index in the whole text."""
    typeface: Typeface | None
    """None for images, for spaces that no font has, and for glyphs that only the system may have."""
    shaping: Shaping = LATIN
    level: int = 0
    is_space: bool = False
    look: Look = _PLAIN

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def width(self, style: Style) -> float:
        if style.pitch:
            return style.pitch
        if face := self.typeface:
            return advance_of(face, self.text, self.shaping) * style.size / face.em
        if self.look.image:
            return self.look.aspect * style.size
        if self.is_space:
            return len(self.text) * style.size
        return _cells_width(drawable(self.text)) * style.size

    def part(self, start: int, end: int) -> Piece:
        """Between two indexes of the whole text. Its letters join as they do in the whole."""
        text, shaping = self.text, self.shaping
        start, end = max(0, start - self.start), max(0, end - self.start)
        if shaping.is_rtl:
            before, after = shaping.before + text[:start], text[end:] + shaping.after
            shaping = shaping._replace(before=before[-4:], after=after[:4])
        return self._replace(text=text[start:end], start=self.start + start, shaping=shaping)


def advance_of(typeface: Typeface, text: str, shaping: Shaping) -> float:
    if text.startswith("  ") and not text.strip(" "):
        return len(text) * _advance(typeface, " ", shaping)
    return _advance(typeface, drawable(text), shaping)


@lru_cache(maxsize=16384)
def _advance(typeface: Typeface, text: str, shaping: Shaping) -> float:
    return typeface.advance(text, shaping)


@lru_cache(maxsize=8192)
def _cells_width(text: str) -> float:
    """In ems, for what a system font is to draw."""
    return fsum(cell_width(cell[0]) for cell in map(visible_part, graphemes(text)) if cell)


def drawable(text: str) -> str:
    """Without the tail of a pile of marks too high to mean anything."""
    return text if len(text) <= 64 else "".join(cluster[:32] for cluster in graphemes(text))


def cut(paragraph: str, start: int, style: Style) -> tuple[int, list[Piece]]:
    """The paragraph's direction (1 for right to left), and its pieces in logical order."""
    if style.pitch:
        return 0, list(_single_pieces(graphemes(paragraph), [0] * len(paragraph), start, style))
    if paragraph.isascii() and paragraph.isprintable() and (plain := for_ascii(style.typefaces)):
        face, pattern = plain
        return 0, [
            Piece(match[0], start + match.start(), face, LATIN, 0, match[0][0] == " ")
            for match in pattern.finditer(paragraph)
        ]
    clusters = graphemes(paragraph)
    base, levels = embedding_levels(clusters)
    return base, list(_joined(_single_pieces(clusters, levels, start, style)))


@lru_cache(maxsize=64)
def for_ascii(own: tuple[Typeface, ...]) -> tuple[Typeface, re.Pattern[str]] | None:
    """The font for plain ASCII if one has it all, and the pattern of its pieces.

    Digits stand alone unless they kern, so a changing score is made of glyphs that are cached.
    """
    face = next((each for each in own if not each.is_for_emoji), None)
    if face is None:
        return engine_typefaces()[0], _WORDS_AND_DIGITS
    if not face.covers(_ASCII) or len(set(map(face.is_colored, _ASCII[1:]))) > 1:
        return None
    pairs = "".join(digit + other for digit in "0123456789" for other in "0123456789.,:AT")
    alone = sum(advance_of(face, character, LATIN) for character in pairs)
    return face, _WORDS_AND_DIGITS if face.advance(pairs, LATIN) == alone else _WORDS


@lru_cache(maxsize=8192)
def typeface_for(cluster: str, own: tuple[Typeface, ...]) -> Typeface | None:
    """The game's or the engine's font for a grapheme."""
    needed = visible_part(cluster)
    if not needed or any(traits(character).is_unprintable for character in needed):
        return None
    first, *scripts, emoji = engine_typefaces()
    wants_emoji = "\ufe0f" in cluster or traits(needed[0]).is_emoji
    if "\ufe0e" in cluster or (len(cluster) == 1 and cluster <= "™"):
        own = tuple(each for each in own if not each.is_for_emoji)
    for typeface in (*own, *([emoji] if wants_emoji else []), first):
        if typeface.covers(needed):
            return typeface
    return best_for(needed, scripts) or best_for(needed, [emoji])


def _single_pieces(
    clusters: Sequence[str], levels: Sequence[int], start: int, style: Style
) -> Iterator[Piece]:
    script = "Latn"
    for cluster, level in zip(clusters, levels, strict=False):
        first = traits(cluster[0])
        script = first.script or traits(cluster[-1]).script or script
        face = typeface_for(cluster[:32], style.typefaces)
        is_space = first.is_space and len(cluster) == 1
        yield Piece(cluster, start, face, Shaping(script, level % 2 == 1), level, is_space)
        start += len(cluster)


def _joined(singles: Iterator[Piece]) -> Iterator[Piece]:
    run: list[Piece] = []
    for single in singles:
        if run and (len(run) == MAX_PIECE or not _can_join(run[-1], single)):
            yield run[0]._replace(text="".join(piece.text for piece in run))
            run = []
        run.append(single)
    if run:
        yield run[0]._replace(text="".join(piece.text for piece in run))


def _can_join(last: Piece, single: Piece) -> bool:
    if (last.typeface, last.shaping, last.level, last.is_space) != (
        single.typeface, single.shaping, single.level, single.is_space
    ):  # fmt: skip
        return False
    both = traits(last.text[0]), traits(single.text[0])
    if face := last.typeface:
        # A piece is tinted as a whole or not at all.
        is_alike = _is_colored(face, last.text) == _is_colored(face, single.text)
        return is_alike and not any(each.is_wide for each in both)
    # A system font's glyphs get a cell each, unless they have to touch.
    return all(each.is_cursive for each in both)


@lru_cache(maxsize=8192)
def _is_colored(typeface: Typeface, cluster: str) -> bool:
    return typeface.is_colored(drawable(cluster))


def with_looks(pieces: list[Piece], spans: Sequence[Span], style: Style) -> Iterator[Piece]:
    """Cut again where the look changes, and in the bold or italic font that it asks for."""
    for piece in pieces:
        if not spans:
            yield _with_look(piece, _PLAIN, style)
            continue
        first = bisect_right(spans, piece.start, key=lambda span: span.end)
        last = bisect_right(spans, piece.end - 1, key=lambda span: span.end)
        for start, end, look in spans[first : last + 1]:
            yield _with_look(piece if first == last else piece.part(start, end), look, style)


def _with_look(piece: Piece, look: Look, style: Style) -> Piece:
    if look.image:
        return piece._replace(typeface=None, look=look)
    look = look._replace(bold=look.bold or style.bold, italic=look.italic or style.italic)
    if face := piece.typeface:
        *relatives, face = styles_of(face, style.typefaces, look.bold, look.italic)
        needed = piece.text if piece.text.isascii() else visible_part(piece.text)
        face = next((other for other in relatives if other.covers(needed)), face)
    return piece._replace(typeface=face, look=look)
