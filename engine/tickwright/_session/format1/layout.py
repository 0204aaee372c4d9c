"""Where release 0.1 put each piece of a text, and broke its lines."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ..._base.cache import LruCache
from ..._base.strings import graphemes, split_lines
from ..._text.bidi import visual_order
from .pieces import Piece, Style, cut

LINE_HEIGHT = 1.36


class Placed(NamedTuple):
    piece: Piece
    x: float
    width: float

    def x_at(self, index: int, style: Style) -> float:
        """The x of the boundary before that index of the whole text."""
        before = self.piece._replace(text=self.piece.text[: max(0, index - self.piece.start)])
        advance = min(self.width, before.width(style)) if before.text else 0
        return self.x + (self.width - advance if self.piece.shaping.is_rtl else advance)


class Row(NamedTuple):
    placed: list[Placed]
    """From left to right."""
    width: float
    is_rtl: bool


class Layout(NamedTuple):
    rows: list[Row]
    style: Style
    width: float
    row_height: int

    @property
    def height(self) -> int:
        return len(self.rows) * self.row_height


def lay_out(text: str, style: Style, wrap: float | None = None) -> Layout:
    key = text, style, wrap
    return _layouts.get(key) or _layouts.store(key, _lay_out(*key), 150 * len(text))


def _lay_out(text: str, style: Style, wrap: float | None) -> Layout:
    rows, start = [], 0
    for paragraph in split_lines(text):
        base, pieces = cut(paragraph, start, style)
        lines = [pieces] if wrap is None else _wrapped(pieces, style, wrap)
        rows += [_row(line, base, style) for line in lines]
        start += len(paragraph)
        start += 2 if text.startswith("\r\n", start) else 1
    return Layout(rows, style, max(row.width for row in rows), round(style.size * LINE_HEIGHT))


_layouts: LruCache[Layout] = LruCache(8 * 2**20)


def _row(pieces: list[Piece], base: int, style: Style) -> Row:
    if any(piece.level for piece in pieces):
        levels = [piece.level for piece in pieces]
        if pieces[-1].is_space:
            levels[-1] = base
        pieces = visual_order(pieces, levels)
    placed, x = [], 0.0
    for piece in pieces:
        width = piece.width(style)
        placed.append(Placed(piece, x, width))
        x += width
    return Row(placed, x, base == 1)


def _wrapped(pieces: list[Piece], style: Style, limit: float) -> Iterator[list[Piece]]:
    line: list[Piece] = []
    used = 0.0
    for word in _words(pieces):
        ink = sum(piece.width(style) for piece in _without_end_space(word))
        if used + ink > limit and _without_end_space(line):
            yield _without_end_space(line)
            line, used = [], 0
        pending = word[::-1]
        while pending:
            piece = pending.pop()
            if not piece.is_space and used + piece.width(style) > limit:
                head = _head_within(piece, limit - used, style, at_least=0 if line else 1)
                if head != piece.text:
                    yield [*line, piece._replace(text=head)] if head else line
                    rest = piece._replace(
                        text=piece.text[len(head) :], start=piece.start + len(head)
                    )
                    pending.append(rest)
                    line, used = [], 0
                    continue
            line.append(piece)
            used += piece.width(style)
    yield _without_end_space(line) if used > limit else line


def _words(pieces: list[Piece]) -> Iterator[list[Piece]]:
    word: list[Piece] = []
    for piece in pieces:
        if word and word[-1].may_break_after and not piece.is_space:
            yield word
            word = []
        word.append(piece)
    yield word


def _without_end_space(pieces: list[Piece]) -> list[Piece]:
    end = len(pieces)
    while end and pieces[end - 1].is_space:
        end -= 1
    return pieces[:end]


def _head_within(piece: Piece, room: float, style: Style, at_least: int) -> str:
    heads = list(accumulate(graphemes(piece.text), initial=""))
    fitting = bisect_right(heads, room, lo=1, key=lambda h: piece._replace(text=h).width(style))
    return heads[max(at_least, fitting - 1)]
