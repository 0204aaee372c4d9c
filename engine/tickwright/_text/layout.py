"""Where each piece of a text goes. It depends on the game's and the engine's fonts alone."""

from typing import NamedTuple

from .._base.cache import LruCache
from .._base.markup import Span
from .._base.strings import split_lines
from .bidi import visual_order
from .pieces import Piece, Style, cut, with_looks
from .wrapping import wrapped

LINE_HEIGHT = 1.36
BASELINE = 1.05


class Placed(NamedTuple):
    piece: Piece
    x: float
    width: float

    def x_at(self, index: int, style: Style) -> float:
        """The x of the boundary before that index of the whole text."""
        before = self.piece.part(0, index)
        advance = min(self.width, before.width(style)) if before.text else 0
        return self.x + (self.width - advance if self.piece.shaping.is_rtl else advance)

    def part(self, start: int, end: int, style: Style) -> "Placed":
        left, right = sorted((self.x_at(start, style), self.x_at(end, style)))
        return Placed(self.piece.part(start, end), left, right - left)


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
    baseline: float
    """From the top of a row."""

    @property
    def height(self) -> int:
        return len(self.rows) * self.row_height


def lay_out(
    text: str, style: Style, wrap: float | None = None, spans: tuple[Span, ...] = ()
) -> Layout:
    key = text, style, wrap, spans
    if found := _layouts.get(key):
        return found
    size = min(150 * len(text), _layouts.budget // 5)  # A few very long ones must fit together.
    return _layouts.store(key, _lay_out(*key), size)


def row_metrics(style: Style) -> tuple[int, float]:
    """A row's height, and its baseline. What `line_height` adds goes half above and half below."""
    height, baseline = (style.typefaces and style.typefaces[0].line) or (LINE_HEIGHT, BASELINE)
    wanted = height if style.line_height is None else style.line_height
    return max(1, round(style.size * wanted)), style.size * (baseline + (wanted - height) / 2)


def _lay_out(text: str, style: Style, wrap: float | None, spans: tuple[Span, ...]) -> Layout:
    rows, start = [], 0
    for paragraph in split_lines(text):
        base, pieces = cut(paragraph, start, style)
        if spans or style.bold or style.italic:
            pieces = list(with_looks(pieces, spans, style))
        lines = [pieces] if wrap is None else wrapped(pieces, style, wrap)
        rows += [_row(line, base, style) for line in lines]
        start += len(paragraph)
        start += 2 if text.startswith("\r\n", start) else 1
    return Layout(rows, style, max(row.width for row in rows), *row_metrics(style))


_layouts: LruCache[Layout] = LruCache(4 * 2**20)
"""It is small, because a full garbage collection visits every piece, and holds up a frame."""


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
    return Row(placed, round(x, 9), base == 1)  # So that rows of equal letters measure equal.
