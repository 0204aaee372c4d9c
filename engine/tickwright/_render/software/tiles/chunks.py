"""Neighbouring layers flattened into squares, which are cached and blitted whole."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from itertools import groupby, product
from math import ceil, floor, log2
from typing import NamedTuple

import numpy
import pygame
from pygame import Surface

from ...._frame.calls import TileLayerCall
from ...._kit.tiled.cells import Span
from ...._kit.tiled.document import Document
from ...._kit.tiled.snapshots import LayerSnapshot
from ...._kit.tiled.stacks import LayerStack
from ...._kit.tiled.tilesets import ID_BITS
from ..cache import SpriteCache
from ..painter import Painter
from ..scroll_cache import Pieces
from ..surfaces import NOTHING, Blit, clear_surface, resized
from .sampling import packed
from .stamps import Stamper

CHUNK = 256
MAX_PIECE = 512
"""Zoomed in, a chunk is cut into pieces that come out no larger than this."""
STILL_LEVEL = 3
"""At this many halvings, animations stand still; beyond it, repeating images are left out."""
MAX_LEVEL = 16
MAX_CHUNK_KEYS = 4096


def paint_layers(painter: Painter, call: TileLayerCall) -> None:
    stack: LayerStack = call.stack
    known, x, y = painter.cache.chunks, call.x, call.y
    if stack.key not in known:
        runs = groupby(stack.snapshots, key=lambda snapshot: snapshot.parallax)
        known[stack.key] = painter.cache.last_chunks.get(stack.key) or [
            Chunks(stack.document, tuple(run)) for _, run in runs
        ]
    origin_x, origin_y = stack.document.parallax_origin
    focus_x, focus_y = painter.view.focus or (x + origin_x, y + origin_y)
    frames = dict(zip(stack.animated, call.animated, strict=True))
    for run in known[stack.key]:
        across, down = run.snapshots[0].parallax
        left, top = painter.point(
            x + (1 - across) * (focus_x - x - origin_x), y + (1 - down) * (focus_y - y - origin_y)
        )
        run.paint(painter, floor(left + 0.5), floor(top + 0.5), frames)


class ChunkKey(NamedTuple):
    """What a chunk depends on. An edit elsewhere leaves `key` as it was."""

    key: bytes
    animated: tuple[int, ...]


class Chunks:
    """Layers that move together. A chunk of level n shows CHUNK * 2**n pixels of the world."""

    def __init__(self, document: Document, snapshots: tuple[LayerSnapshot, ...]) -> None:
        self._document, self.snapshots = document, snapshots
        looks = [(each.data.number, each.offset, each.opacity, each.tint) for each in snapshots]
        self._name = repr((document.digest, looks)).encode()
        self._chunk_keys: dict[tuple[int, int, int], ChunkKey | None] = {}

    def paint(self, painter: Painter, x: int, y: int, frames: dict[int, int]) -> None:
        """With the world's origin at the pixel (x, y)."""
        (level, _, step), bounds = _grain(painter.zoom), painter.bounds
        if level > MAX_LEVEL:
            return
        columns = _in_view(bounds.left - x, bounds.right - x, step)
        rows = _in_view(bounds.top - y, bounds.bottom - y, step)
        painter.lay(
            (self, painter.zoom, painter.smooth, frames),
            (columns, rows),
            lambda: self._cut(painter, columns, rows, frames),
            (x, y),
        )

    def _cut(self, painter: Painter, columns: range, rows: range, frames: dict[int, int]) -> Pieces:
        level, cuts, step = _grain(painter.zoom)
        cache, smooth, scale = painter.cache, painter.smooth, painter.zoom * 2**level
        if level >= STILL_LEVEL:
            frames = {gid: self._document.tilesets.frame_at(gid, 0) for gid in frames}
        across, down = _edges(columns, step), _edges(rows, step)
        solid: list[Blit] = []
        clear: list[Blit] = []
        for row, top, height in down:
            for column, left, width in across:
                place = level, column // cuts, row // cuts
                if (chunk_key := self._chunk_key(place)) is None:
                    continue
                key = chunk_key.key, tuple([frames[gid] for gid in chunk_key.animated])
                is_smooth = smooth and (level > 0 or scale != 1)
                piece_key = key, scale, is_smooth, column, row
                found = cache.get(piece_key) if scale != 1 else None
                if found is None:
                    whole_key = key, smooth and level > 0
                    if (found := cache.get(whole_key)) is None:
                        chunk = _settled(self._build(place, cache, frames, smooth))
                        found = cache.put(whole_key, (chunk, 0, 0))
                    if scale != 1 and found[0].width:
                        side = CHUNK // cuts
                        part = found[0].subsurface(
                            column % cuts * side, row % cuts * side, side, side
                        )
                        found = cache.put(piece_key, (_scaled(part, width, height, smooth), 0, 0))
                if found[0].width:
                    has_alpha = found[0].get_flags() & pygame.SRCALPHA
                    (clear if has_alpha else solid).append((found[0], (left, top)))
        return Pieces(solid, clear, len(solid) == len(rows) * len(columns))

    def _chunk_key(self, place: tuple[int, int, int]) -> ChunkKey | None:
        """None if there is nothing there."""
        if place not in self._chunk_keys:
            if len(self._chunk_keys) >= MAX_CHUNK_KEYS:
                self._chunk_keys.clear()
            self._chunk_keys[place] = self._make_key(place)
        return self._chunk_keys[place]

    def _make_key(self, place: tuple[int, int, int]) -> ChunkKey | None:
        area, is_used = _area(place), False
        digest = hashlib.blake2b(self._name + repr(place).encode(), digest_size=16)
        animated: set[int] = set()
        for snapshot in self._snapshots_at(place[0]):
            cells, moving = snapshot.contents.cells, snapshot.contents.animated
            digest.update(b"/")
            if snapshot.data.kind == "tiles":
                for key, block in cells.blocks_in(snapshot.cells_in(self._document, area)):
                    is_used = True
                    if key in cells.edited:
                        digest.update(repr(key).encode() + block)
                    if moving and place[0] < STILL_LEVEL:
                        gids = numpy.frombuffer(block, numpy.uint32) & ID_BITS
                        animated |= moving.intersection(gids.tolist())
            elif snapshot.data.kind == "objects":
                for each in snapshot.objects_in(area):
                    is_used = True
                    digest.update(repr((each.gid, each.text, each.placement)).encode())
                    animated |= moving & {each.gid & ID_BITS}
            else:
                is_used |= snapshot.image_span().touches(area)
        return ChunkKey(digest.digest(), tuple(sorted(animated))) if is_used else None

    def _snapshots_at(self, level: int) -> list[LayerSnapshot]:
        return [
            each for each in self.snapshots if level <= STILL_LEVEL or not any(each.data.repeats)
        ]

    def _build(
        self, place: tuple[int, int, int], cache: SpriteCache, frames: dict[int, int], smooth: bool
    ) -> Surface:
        snapshots = self._snapshots_at(place[0])
        stamper = Stamper(self._document, cache, frames, self._document.box.x)

        # The chunks below are not cached: there may be so many that they would push out all else.
        def build(level: int, column: int, row: int) -> Surface:
            surface, half = clear_surface(CHUNK, CHUNK), CHUNK // 2
            if level == 0:
                for snapshot in snapshots:
                    blits = stamper.blits(snapshot, _area((0, column, row)))
                    surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)
                return surface
            for x, y in product((0, 1), repeat=2):
                below = level - 1, 2 * column + x, 2 * row + y
                if any(self._touches(snapshot, _area(below)) for snapshot in snapshots):
                    quarter = resized(build(*below), half, half, smooth)
                    surface.blit(quarter, (x * half, y * half), None, pygame.BLEND_RGBA_ADD)
            return surface

        return build(*place)

    def _touches(self, snapshot: LayerSnapshot, area: Span) -> bool:
        if snapshot.data.kind == "tiles":
            return any(snapshot.contents.cells.blocks_in(snapshot.cells_in(self._document, area)))
        if snapshot.data.kind == "objects":
            return bool(snapshot.objects_in(area))
        return snapshot.image_span().touches(area)


def _area(place: tuple[int, int, int]) -> Span:
    level, column, row = place
    side = CHUNK << level
    return Span(column * side, row * side, (column + 1) * side, (row + 1) * side)


@lru_cache(maxsize=16)
def _grain(zoom: float) -> tuple[int, int, float]:
    """The level for a zoom, the pieces along a chunk's side, and a piece's length in pixels."""
    zoom = max(zoom, 1e-30)
    level = max(0, floor(-log2(zoom)))
    cuts = min(CHUNK, 2 ** max(0, ceil(log2(CHUNK * zoom * 2**level / MAX_PIECE))))
    return level, cuts, CHUNK // cuts * (zoom * 2**level)


def _in_view(start: int, end: int, step: float) -> range:
    """The numbers of the pieces that have a pixel between those two."""
    first, last = floor(start / step), floor(end / step)
    return range(first + (floor((first + 1) * step) <= start), last + (floor(last * step) < end))


def _edges(numbers: range, step: float) -> list[tuple[int, int, int]]:
    """Each one's number, first pixel and length. One starts where the last ends, so no seam shows."""
    return [(n, floor(n * step), floor((n + 1) * step) - floor(n * step)) for n in numbers]


def _settled(chunk: Surface) -> Surface:
    """Without its alpha if it is opaque, since copying is much faster than blending."""
    pixels = packed(chunk)
    if pixels.min() >= 0xFF000000:
        solid = Surface(chunk.size, 0, 32)
        packed(solid)[...] = pixels
        return solid
    return chunk if pixels.any() else NOTHING[0]


def _scaled(part: Surface, width: int, height: int, smooth: bool) -> Surface:
    if not smooth:
        return pygame.transform.scale(part, (width, height))
    # Converting gives an opaque chunk the alpha that `resized` needs, and then takes it away.
    return resized(part.convert(NOTHING[0]), width, height).convert(part)
