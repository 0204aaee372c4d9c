"""Filling lines of a given width with a paragraph's pieces."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from .._base.strings import graphemes
from .line_breaks import cannot_start_line, may_break
from .pieces import Piece, Style

_ROUNDING = 1e-7
"""A text fits its own measured width, in whatever order its parts are added up."""


def wrapped(pieces: list[Piece], style: Style, limit: float) -> Iterator[list[Piece]]:
    limit += _ROUNDING
    if not pieces or _width(pieces, style) <= limit:
        yield pieces
        return
    clusters = graphemes("".join(piece.text for piece in pieces))
    starts = list(accumulate(map(len, clusters), initial=pieces[0].start))
    pending = pieces[::-1]
    while pending:
        line, used = list[Piece](), 0.0
        while pending and (pending[-1].is_space or used + pending[-1].width(style) <= limit):
            line.append(pending.pop())
            used += line[-1].width(style)
        if pending:
            fitting = _last_fitting(pending[-1], starts, limit - used, style)
            first = next((piece for piece in line if not piece.is_space), pending[-1])
            least = bisect_right(starts, first.start)
            if line and first is pending[-1] and fitting < least:
                least -= 1  # Not one letter fits after the indent.
            _move_across(line, pending, starts[_line_end(clusters, least, fitting)])
            while pending and pending[-1].is_space:
                line.append(pending.pop())
        if pending or _width(line, style) > limit:
            while line and line[-1].is_space:
                line.pop()
        yield line


def _width(line: list[Piece], style: Style) -> float:
    return sum(piece.width(style) for piece in line)


def _last_fitting(piece: Piece, starts: Sequence[int], room: float, style: Style) -> int:
    """The number of the paragraph's first grapheme that does not fit, which is in this piece."""
    first, last = bisect_right(starts, piece.start) - 1, bisect_left(starts, piece.end)

    def width_to(end: int) -> float:
        return piece.part(0, end).width(style)

    return bisect_right(starts, room, first + 1, last, key=width_to) - 1


def _line_end(clusters: Sequence[str], least: int, most: int) -> int:
    """The number of the grapheme that starts the next line."""
    places = range(most, least - 1, -1)
    if found := next((at for at in places if may_break(clusters, at)), None):
        return found
    return next((at for at in places[:4] if not cannot_start_line(clusters[at])), max(least, most))


def _move_across(line: list[Piece], pending: list[Piece], end: int) -> None:
    """Leave all that is before that index in the line, and the rest pending."""
    while line and line[-1].end > end:
        pending.append(line.pop())
    while pending and pending[-1].end <= end:
        line.append(pending.pop())
    if pending and (piece := pending[-1]).start < end:
        line.append(piece.part(0, end))
        pending[-1] = piece.part(end, piece.end)
