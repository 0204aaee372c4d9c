"""How release 0.1 cut a paragraph into the pieces that it measured."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..._base.characters import traits
from ..._base.strings import graphemes
from ..._text.bidi import embedding_levels
from ..._text.properties import cell_width, visible_part
from .typefaces import Shaping, Typeface, best_for, engine_typefaces

MAX_PIECE = 48
PLAIN_PIECES = re.compile(rf" +|[0-9]|[^ 0-9-]{{1,{MAX_PIECE}}}-?|-")
_ASCII = "".join(map(chr, range(32, 127)))
_LATIN = Shaping()


class Style(NamedTuple):
    typefaces: tuple[Typeface, ...]
    """The game's own, in the order in which they are tried."""
    size: int
    bold: bool
    pitch: float | None


class Piece(NamedTuple):
    text: str
    start: int
    """Its index in the whole text."""
    typeface: Typeface | None
    """None for spaces that no font has, and for glyphs that only the system may have."""
    shaping: Shaping = _LATIN
    level: int = 0
    is_space: bool = False
    may_break_after: bool = False

    def width(self, style: Style) -> float:
        if style.pitch:
            return style.pitch
        if self.typeface:
            return _measured(self.typeface, self.text, style.size, style.bold, self.shaping)
        if self.is_space:
            return len(self.text) * style.size
        cells = [visible_part(cluster) for cluster in graphemes(self.text)]
        return sum(round(cell_width(cell[0]) * style.size) for cell in cells if cell)


@lru_cache(maxsize=16384)
def _measured(typeface: Typeface, text: str, size: int, bold: bool, shaping: Shaping) -> int:
    if len(text) > 1 and not text.strip(" "):
        return len(text) * _measured(typeface, " ", size, bold, shaping)
    return typeface.width(drawable(text), size, bold, shaping)


def drawable(text: str) -> str:
    """Without the tail of a pile of marks too high to mean anything."""
    return text if len(text) <= 64 else "".join(cluster[:32] for cluster in graphemes(text))


def cut(paragraph: str, start: int, style: Style) -> tuple[int, list[Piece]]:
    """The paragraph's direction (1 for right to left), and its pieces in logical order."""
    if style.pitch:
        return 0, list(_single_pieces(graphemes(paragraph), [0] * len(paragraph), start, style))
    if (
        paragraph.isascii()
        and paragraph.isprintable()
        and (face := face_for_ascii(style.typefaces))
    ):
        return 0, [
            Piece(m[0], start + m.start(), face, _LATIN, 0, m[0][0] == " ", m[0][-1] in " -")
            for m in PLAIN_PIECES.finditer(paragraph)
        ]
    clusters = graphemes(paragraph)
    base, levels = embedding_levels(clusters)
    return base, list(_joined(_single_pieces(clusters, levels, start, style)))


@lru_cache(maxsize=64)
def face_for_ascii(own: tuple[Typeface, ...]) -> Typeface | None:
    first = own[0] if own else engine_typefaces()[0]
    return first if first.covers(_ASCII) else None


@lru_cache(maxsize=8192)
def typeface_for(cluster: str, own: tuple[Typeface, ...]) -> Typeface | None:
    """The game's or the engine's font for a grapheme."""
    needed = visible_part(cluster)
    if not needed or any(traits(character).is_unprintable for character in needed):
        return None
    first, *scripts, emoji = engine_typefaces()
    wants_emoji = "\ufe0f" in cluster or traits(needed[0]).is_emoji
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
        is_space = first.is_space and len(cluster) == 1
        may_break = (
            (is_space and cluster not in "\xa0\u202f") or first.is_wide or cluster in "-\u200b"
        )
        face = typeface_for(cluster[:32], style.typefaces)
        yield Piece(
            cluster, start, face, Shaping(script, level % 2 == 1), level, is_space, may_break
        )
        start += len(cluster)


def _joined(singles: Iterator[Piece]) -> Iterator[Piece]:
    piece, count = None, 0
    for single in singles:
        if piece and count < MAX_PIECE and _can_join(piece, single):
            piece = piece._replace(
                text=piece.text + single.text, may_break_after=single.may_break_after
            )
            count += 1
        else:
            if piece:
                yield piece
            piece, count = single, 1
    if piece:
        yield piece


def _can_join(piece: Piece, single: Piece) -> bool:
    if piece[2:6] != single[2:6] or (piece.may_break_after and not piece.is_space):
        return False
    # A system font's glyphs get a cell each, unless they have to touch.
    return bool(piece.typeface) or all(traits(p.text[0]).is_cursive for p in (piece, single))
