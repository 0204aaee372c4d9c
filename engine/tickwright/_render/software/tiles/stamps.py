"""The blits that draw any area of a layer."""

from collections.abc import Iterator
from math import floor, inf
from typing import TypeAlias

import numpy
import pygame
from pygame import Surface

from ...._base.geometry import Area
from ...._kit.tiled.cells import Span
from ...._kit.tiled.document import Document
from ...._kit.tiled.files import Art
from ...._kit.tiled.snapshots import LayerSnapshot
from ...._kit.tiled.tilesets import ID_BITS
from ..cache import SpriteCache
from ..surfaces import Sprite, clear_surface, fblits, packed
from .lettering import lettered
from .modes import blend
from .sampling import prepared, sampled

Blit: TypeAlias = tuple[Surface, tuple[float, float]]


class Stamper:
    """Makes blits, from the top left of the area that they are asked for."""

    def __init__(
        self, document: Document, cache: SpriteCache, frames: dict[int, int], edge: float = -inf
    ) -> None:
        self._document, self._cache, self._frames, self._edge = document, cache, frames, edge

    def paint(self, target: Surface, snapshot: LayerSnapshot, area: Span) -> None:
        """Draw the layer in its blend mode over a premultiplied picture of the area."""
        if snapshot.data.mode == "normal":
            fblits(target, self.blits(snapshot, area), pygame.BLEND_PREMULTIPLIED)
        else:
            blend(target, self.alone(snapshot, area), snapshot.data.mode)

    def alone(self, snapshot: LayerSnapshot, area: Span) -> Surface:
        surface = clear_surface(area.right - area.left, area.bottom - area.top)
        fblits(surface, self.blits(snapshot, area), pygame.BLEND_PREMULTIPLIED)
        return surface

    def blits(self, snapshot: LayerSnapshot, area: Span) -> list[Blit]:
        if snapshot.data.kind == "tiles":
            return self._tiles(snapshot, area)
        sprites = self._objects if snapshot.data.kind == "objects" else self._image
        return [(each, (x - area.left, y - area.top)) for each, x, y in sprites(snapshot, area)]

    def _tiles(self, snapshot: LayerSnapshot, area: Span) -> list[Blit]:
        layout = self._document.layout
        filled = snapshot.contents.cells.filled(snapshot.cells_in(self._document, area))
        columns, rows, gids = filled[:, layout.order(filled[0], filled[1])]
        xs, ys = layout.corner(columns, rows)
        xs, ys = (
            xs + (floor(snapshot.offset[0]) - area.left),
            ys + (floor(snapshot.offset[1]) - area.top),
        )
        kinds = gids.tolist()
        stamps = {gid: self._stamp(snapshot, gid) for gid in set(kinds)}
        placed = zip(map(stamps.__getitem__, kinds), xs.tolist(), ys.tolist(), strict=True)
        return [(surface, (x + left, y + top)) for (surface, left, top), x, y in placed]

    def _stamp(self, snapshot: LayerSnapshot, gid: int) -> Sprite:
        shown = self._frames.get(gid & ID_BITS, gid & ID_BITS)
        x, y = snapshot.offset[0] % 1, snapshot.offset[1] % 1
        key = self._document.digest, gid, shown, x, y, snapshot.tint, snapshot.opacity
        stamp = self._cache.get(key)
        if stamp is None:
            place = self._document.place_in_cell(gid)
            place = place._replace(x=place.x + x, y=place.y + y)
            stamp = self._cache.put(key, sampled(self._tile(snapshot, shown), place, place.span()))
        return stamp

    def _tile(self, snapshot: LayerSnapshot, gid: int) -> Surface:
        art, area, _ = self._document.tilesets.art(gid)
        return self._prepared(snapshot, gid, art, area)

    def _prepared(self, snapshot: LayerSnapshot, name: object, art: Art, area: Area) -> Surface:
        key = self._document.digest, name, snapshot.tint, snapshot.opacity
        if (found := self._cache.get(key)) is None:
            found = self._cache.put(
                key,
                (prepared(self._cache.textures, art, area, snapshot.tint, snapshot.opacity), 0, 0),
            )
        return found[0]

    def _objects(self, snapshot: LayerSnapshot, area: Span) -> Iterator[Sprite]:
        for each in snapshot.objects_in(area):
            place = each.placement
            place = place._replace(x=place.x + snapshot.offset[0], y=place.y + snapshot.offset[1])
            look = snapshot._replace(opacity=snapshot.opacity * each.opacity)
            if each.text:
                key = self._document.digest, each.text, place[2:4], look.opacity
                if (found := self._cache.get(key)) is None:
                    text = lettered(each.text, place[2:4], look.opacity, self._document.fonts)
                    found = self._cache.put(key, (text, 0, 0))
                source = found[0]
            else:
                plain = each.gid & ID_BITS
                source = self._tile(look, self._frames.get(plain, plain))
            yield sampled(source, place, area, self._edge)

    def _image(self, snapshot: LayerSnapshot, area: Span) -> Iterator[Sprite]:
        span, art = snapshot.image_span(), snapshot.data.art
        if art.bitmap is None or not span.touches(area):
            return
        left, top = max(span.left, area.left), max(span.top, area.top)
        right, bottom = min(span.right, area.right), min(span.bottom, area.bottom)
        x, y = (floor(n + 0.5) for n in snapshot.offset)
        if not any(snapshot.data.repeats):
            # Only the part that is wanted: the whole might not fit in the cache.
            part = Area(left - x, top - y, right - left, bottom - top)
            yield (
                prepared(self._cache.textures, art, part, snapshot.tint, snapshot.opacity),
                left,
                top,
            )
            return
        source = self._prepared(
            snapshot, ("layer", snapshot.data.number), art, Area(0, 0, *art.size)
        )
        columns = (numpy.arange(left, right) - x) % source.width
        rows = (numpy.arange(top, bottom) - y) % source.height
        result = clear_surface(right - left, bottom - top)
        packed(result)[...] = packed(source)[rows[:, None], columns]
        yield result, left, top
