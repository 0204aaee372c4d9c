"""A laid-out text as sprites."""

from collections.abc import Iterator
from math import ceil, floor

import pygame
from pygame import Rect

from ...._base.colors import RGBA, rgba
from ...._base.geometry import anchor_fractions, near
from ...._frame.text_call import TextCall
from ...._text.layout import BASELINE, Layout, Placed
from ..surfaces import Sprite, clear_surface, in_lanes, premultiplied, trimmed
from .glyphs import fineness_for, glyphs_of, shrunk
from .pen import Pen

_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


class Block:
    """A laid-out text at the pen's zoom, in pixels from its own top left."""

    def __init__(self, pen: Pen, call: TextCall, layout: Layout) -> None:
        self._pen, self._call, self._layout = pen, call, layout
        self._box_width = layout.width if call.width is None else near(call.width)
        self._revealed = len(call.shown)
        self._across, down = anchor_fractions(call.anchor)
        self.size = round(layout.style.size * pen.zoom)
        # Zoomed, hinted words stray from their measured widths, which would show in the spaces.
        self._fineness = 1 if pen.zoom == 1 else fineness_for(self.size)
        self.width = ceil(max(self._box_width, layout.width) * pen.zoom)
        self.height = ceil(layout.height * pen.zoom)
        self.left = -self._across * self._box_width * pen.zoom
        self.top = -down * layout.height * pen.zoom

    def sprite(self) -> Sprite:
        parts = [
            (surface, (round(x + left), round(y + top)))
            for (surface, left, top), x, y in self.parts(Rect(0, 0, self.width, self.height))
        ]
        if len(parts) == 1:
            return parts[0][0], self.left + parts[0][1][0], self.top + parts[0][1][1]
        areas = [surface.get_rect(topleft=corner) for surface, corner in parts]
        area = areas[0].unionall(areas) if areas else Rect(0, 0, 1, 1)
        sheet = clear_surface(in_lanes(area.width), area.height)
        blits = [(surface, (x - area.x, y - area.y)) for surface, (x, y) in parts]
        sheet.fblits(blits, pygame.BLEND_PREMULTIPLIED)
        return sheet, self.left + area.x, self.top + area.y

    def parts(self, view: Rect) -> Iterator[tuple[Sprite, int, int]]:
        for color, is_outline in ((self._call.outline, True), (self._call.color, False)):
            if color is not None:
                red, green, blue, alpha = rgba(color)
                ink = red, green, blue, round(alpha * min(1, max(0, self._call.opacity)))
                for placed, x, y in self._in_view(view):
                    left, phase = divmod(round(x * self._fineness), self._fineness)
                    yield self._inked(placed, ink, is_outline, phase), left, y

    def _in_view(self, view: Rect) -> Iterator[tuple[Placed, float, int]]:
        zoom, layout = self._pen.zoom, self._layout
        row_height = layout.row_height * zoom
        first, last = max(0, floor(view.top / row_height) - 1), ceil(view.bottom / row_height) + 1
        for index, row in enumerate(layout.rows[first:last], first):
            by_default = 1 if row.is_rtl and not self._across else self._across
            indent = (self._box_width - row.width) * _ALIGNMENTS.get(self._call.align, by_default)
            baseline = round(index * row_height + BASELINE * layout.style.size * zoom)
            for whole in row.placed:
                left = (indent + whole.x) * zoom
                is_seen = left <= view.right and left + whole.width * zoom >= view.left
                if is_seen and (placed := self._shown_part(whole)):
                    yield placed, (indent + placed.x) * zoom, baseline

    def _shown_part(self, placed: Placed) -> Placed | None:
        piece, style = placed.piece, self._layout.style
        if piece.is_space or not placed.width or piece.start >= self._revealed:
            return None
        if style.pitch:
            width = min(style.pitch, piece.width(style._replace(pitch=None)))
            return Placed(piece, placed.x + (style.pitch - width) / 2, width) if width else None
        if piece.start + len(piece.text) <= self._revealed:
            return placed
        part = piece._replace(text=piece.text[: self._revealed - piece.start])
        width = part.width(style)
        x = placed.x + (placed.width - width if piece.shaping.is_rtl else 0)
        return Placed(part, x, width) if width else None

    def _inked(self, placed: Placed, color: RGBA, is_outline: bool, phase: int) -> Sprite:
        piece, style, fineness = placed.piece, self._layout.style, self._fineness
        if piece.typeface is None:  # A system font may be a bitmap, which is best left sharp.
            fineness, phase = 1, 0
        size = round(style.size * self._pen.zoom * fineness)
        slot = max(1, round(placed.width * self._pen.zoom * fineness))
        shape = piece.text, piece.typeface, piece.shaping, size, style.bold, slot, fineness, phase
        key = shape, color, is_outline
        sprite = self._pen.cache.get(key)
        if sprite is None:
            sprite = glyphs_of(piece, size, style.bold, slot)
            sprite = trimmed(*(sprite if fineness == 1 else shrunk(sprite, fineness, phase)))
            if is_outline:
                sprite = _thickened(sprite, max(1, round(self.size / 14)))
            sprite[0].fill(premultiplied(color), special_flags=pygame.BLEND_RGBA_MULT)
            self._pen.cache.put(key, sprite)
        return sprite


def _thickened(sprite: Sprite, reach: int) -> Sprite:
    surface, left, top = sprite
    thick = clear_surface(surface.width + 2 * reach, surface.height + 2 * reach)
    for turn in range(16):
        offset = pygame.Vector2(reach, 0).rotate(turn * 22.5)
        thick.blit(
            surface, (reach + round(offset.x), reach + round(offset.y)), None, pygame.BLEND_RGBA_MAX
        )
    return thick, left - reach, top - reach
