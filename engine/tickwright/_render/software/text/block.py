"""A laid-out text as sprites, before it has its colours."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import ceil, floor
from typing import NamedTuple

from pygame import Rect

from ...._base.geometry import anchor_fractions, near
from ...._base.strings import graphemes
from ...._frame.text_call import TextCall
from ...._text.layout import Layout, Placed
from ...._text.pieces import Style
from ...._text.typeface import Typeface
from ..surfaces import Sprite
from .glyphs import PHASES, ColorStamp, narrowed, outline_of, stamp_of, tinted
from .pen import Pen

MAX_PIECE_WIDTH = 3000
"""In pixels. A wider word is drawn a letter at a time, so that only what shows is drawn."""
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


class Layers(NamedTuple):
    """Sprites from back to front, by what colours them."""

    outline: list[Sprite]
    letters: list[Sprite]
    colored: list[Sprite]
    """Emoji, images, and the letters that markup gives a colour."""


def sharp_pixel(pen: Pen, style: Style, face: Typeface | None) -> float:
    """In ems, if it is to be drawn with no grey: a pixel font, and any font that fills its gaps."""
    if pen.smooth or not style.typefaces:
        return 0
    return style.typefaces[0].pixel or (face.pixel if face else 0)


class Block:
    """A laid-out text at the pen's zoom, in pixels from its own top left."""

    def __init__(self, pen: Pen, call: TextCall, layout: Layout) -> None:
        self._pen, self._call, self._layout = pen, call, layout
        self._box_width = layout.width if call.width is None else near(call.width)
        self._revealed, self._unpitched = call.revealed_length, layout.style._replace(pitch=None)
        self._across, down = anchor_fractions(call.anchor)
        self.size = layout.style.size * pen.zoom
        self.width = ceil(max(self._box_width, layout.width) * pen.zoom)
        self.height = ceil(layout.height * pen.zoom)
        self.left = -self._across * self._box_width * pen.zoom
        self.top = -down * layout.height * pen.zoom

    def layers(self, view: Rect) -> Layers:
        pen, layers = self._pen, Layers([], [], [])
        style = self._layout.style
        for (piece, _, width), x, y in self._in_view(view):
            pixel = sharp_pixel(pen, style, piece.typeface)
            own = piece.width(self._unpitched) if style.pitch and not piece.look.image else width
            steps = PHASES if piece.typeface and not pixel else 1
            left, phase = divmod(floor(x * steps + 0.5), steps)
            stamp = stamp_of(pen, piece, self.size, own * pen.zoom, phase, pixel > 0)
            if not stamp.surface.width:
                continue
            if (own - width) * pen.zoom > 0.25:
                stamp = narrowed(pen, stamp, width / own, pixel > 0)
            if self._call.outline is not None and not piece.look.image:
                surface, dx, dy = outline_of(pen, stamp, self.size, pixel)
                layers.outline.append((surface, left + dx, y + dy))
            surface, layer = stamp.surface, layers.letters
            if isinstance(stamp, ColorStamp):
                layer = layers.colored
            elif piece.look.color:
                surface, layer = tinted(surface, piece.look.color), layers.colored
            layer.append((surface, left + stamp.left, y + stamp.top))
        return layers

    def revealed_in(self, view: Rect) -> int | None:
        """It changes only while the text is being revealed there."""
        if self._call.reveal is None:
            return None
        pieces = [
            each.piece for row in self._layout.rows[self._rows_in(view)] for each in row.placed
        ]
        start, end = (
            min((e.start for e in pieces), default=0),
            max((e.end for e in pieces), default=0),
        )
        return min(max(self._revealed, start), end)

    def _rows_in(self, view: Rect) -> slice:
        height, reach = self._layout.row_height * self._pen.zoom, 2 * self.size  # Glyphs overhang.
        return slice(
            max(0, floor((view.top - reach) / height)), max(0, ceil((view.bottom + reach) / height))
        )

    def _in_view(self, view: Rect) -> Iterator[tuple[Placed, float, int]]:
        zoom, layout, rows = self._pen.zoom, self._layout, self._rows_in(view)
        view, row_height = view.inflate(2 * self.size, 0), layout.row_height * zoom
        for index, row in enumerate(layout.rows[rows], rows.start):
            by_default = 1 if row.is_rtl and not self._across else self._across
            share = _ALIGNMENTS.get(self._call.align, by_default)
            indent = round((self._box_width - row.width) * share * zoom)
            baseline = round(index * row_height + layout.baseline * zoom)
            start, end = (view.left - indent) / zoom, (view.right - indent) / zoom
            for whole in row.placed:
                if whole.x <= end and whole.x + whole.width >= start:
                    for placed in self._shown_parts(whole):
                        if placed.x <= end and placed.x + placed.width >= start:
                            yield placed, indent + placed.x * zoom, baseline

    def _shown_parts(self, placed: Placed) -> Sequence[Placed]:
        piece, style = placed.piece, self._layout.style
        if piece.is_space or not placed.width or piece.start >= self._revealed:
            return ()
        if style.pitch:
            width = piece.width(self._unpitched)
            # Box-drawing signs must touch their neighbours, and would get seams if squeezed.
            if not (piece.typeface and "\u2500" <= piece.text <= "\u259f"):
                width = min(width, style.pitch)
            return [Placed(piece, placed.x + (style.pitch - width) / 2, width)] if width else ()
        if piece.end > self._revealed:
            placed = placed.part(0, self._revealed, style)
        if placed.width * self._pen.zoom <= MAX_PIECE_WIDTH:
            return [placed]
        bounds = accumulate(map(len, graphemes(placed.piece.text)), initial=piece.start)
        return [placed.part(start, end, style) for start, end in pairwise(bounds)]
