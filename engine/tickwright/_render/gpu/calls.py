"""Lowering a pass. Text, maps and panels arrive as the software renderer's cached sprites."""

from collections import deque
from itertools import pairwise
from math import floor
from typing import Any, NamedTuple

import numpy
from pygame import Rect

from ..._base.colors import rgba
from ..._base.geometry import Area, near, turned_point
from ..._frame.calls import EffectCall, LightCall, LightingCall, ManyCall, ShapeCall
from ..._frame.lens import Lens
from ..._frame.passes import Pass
from ..shadows import shadow_edges
from ..software.cache import SpriteCache
from ..software.calls import PassPainter
from ..software.outlines import extent
from ..software.painter import Collector, FastPath
from ..software.rows import paint_row
from ..software.scaling import Stretched, wanted_area
from ..software.scroll_cache import Pieces, moved
from ..software.surfaces import Blit
from .batches import ANY_TEXTURE, AVERAGED, BLIT, BOX, LIGHT, POLYGON, SHARP, SMOOTH, Batches
from .commands import NO_TURN
from .filters import lower_effect
from .rows import IN_SOFTWARE, MAX_QUAD_SIDE, RowLowering, Tinted, Untinted
from .textures import Region

MAX_EDGES = 512
"""Each pixel of a polygon or a light looks at all its edges. With more, software draws it."""


class Stage(NamedTuple):
    """What all the passes of a frame share."""

    batches: Batches
    cache: SpriteCache
    canvases: dict[object, Region]
    """By their bitmaps' tokens."""
    light_maps: dict[int, Region]


class PassLowering(Collector):
    def __init__(self, stage: Stage, drawn: Pass, target: Region, zoom: float) -> None:
        lens = Lens.of(drawn.view, target.area.size, zoom)
        super().__init__(stage.cache, drawn.view, lens.unturned())
        self._stage, self._batches, self._pass, self._target = stage, stage.batches, drawn, target
        self._clip, self._turn, self.zoom = lens.bounds, NO_TURN, zoom
        if lens.angle:
            self._turn = *turned_point(1, 0, lens.angle), *lens.pivot_pixel
        self._software = PassPainter(self, drawn, FastPath(0))

    def lower(self) -> None:
        draw_list, _, rows, others = self._pass
        if not self._clip.w:
            return
        self._aim()
        rows = numpy.array(rows, float).reshape(-1, 8).T if type(rows) is list else rows
        if rows.shape[1]:
            looks = draw_list.looks
            untinted = self.cache.recent(("untinted", id(looks)), lambda: Untinted(looks))
            self._lower_rows(Tinted.of_rows(self._software.styles(), untinted, rows), others)
        else:
            for _, call in others:
                self._lower_other(call)

    def lay(self, picture: object, part: object, cut: Any, origin: tuple[int, int]) -> None:
        pieces: Pieces = cut()
        self.batch += moved(pieces.solid + pieces.clear, *origin)

    def stretch(self, part: Stretched, origin: tuple[int, int]) -> None:
        textures, (source, target) = self._batches.textures, part.crop
        wanted = wanted_area(part.crop, part.smooth)
        if max(wanted.size) > textures.max_side or max(target.size) > MAX_QUAD_SIDE:
            super().stretch(part, origin)
            return
        pixels = self.cache.recent((part.key, tuple(wanted)), lambda: part.pixels_in(wanted))
        if textures.fits(whole := pixels.get_abs_parent()):
            region, (x, y) = textures.region(whole), pixels.get_abs_offset()
            region = region._replace(area=Area(region.area.x + x, region.area.y + y, *pixels.size))
        else:
            region = textures.region(pixels)
        self._lower_blits()
        sampling = AVERAGED if part.smooth else SHARP
        look = self._batches.image_look(BLIT, region, sampling, flash=part.flash, size=source.size)
        place = origin[0] + target.x, origin[1] + target.y, *target.size
        self._batches.add(place, look, part.tint, region.texture)

    def _aim(self) -> None:
        self._batches.aim(self._target.texture, self._clip, self.view.blend, self._turn)

    def _lower_rows(self, rows: Tinted, others: list[tuple[int, Any]]) -> None:
        styles, batches, count = self._software.styles(), self._batches, len(rows.table.which)
        lowering = RowLowering(batches, self.cache, self._stage.canvases, styles, self.lens)
        places, forms, textures = lowering.quads(rows)
        cuts = {0, count, *(at for at, _ in others)}
        if numpy.ndim(textures):
            # A shape reads no texture, so it goes in the batch of the image before it.
            is_set = textures != ANY_TEXTURE
            last = textures[numpy.maximum.accumulate(numpy.arange(count) * is_set)]
            textures = numpy.where(is_set | (last == IN_SOFTWARE), textures, last)
            cuts.update((numpy.flatnonzero(textures[1:] != textures[:-1]) + 1).tolist())
        waiting = deque(others)
        for start, end in pairwise(sorted(cuts)):
            while waiting and waiting[0][0] == start:
                self._lower_other(waiting.popleft()[1])
            texture = int(textures[start] if numpy.ndim(textures) else textures)
            if texture != IN_SOFTWARE:
                batches.add_arrays(
                    places[start:end], forms[start:end] if len(forms) > 1 else forms, texture
                )
                continue
            for at in range(start, end):
                paint_row(self, styles, *rows.row(styles, at))
            self._lower_blits()
        for _, call in waiting:
            self._lower_other(call)

    def _lower_other(self, call: Any) -> None:
        kind, batches = type(call), self._batches
        if kind is ManyCall:
            self._lower_rows(Tinted.of_many(self._software.styles(), call), [])
        elif kind is EffectCall:
            lower_effect(batches, self._target._replace(area=self._clip), call, self.zoom)
        elif kind is LightingCall:
            light = self._stage.light_maps[call.target]
            batches.aim(self._target.texture, self._clip, "multiply")
            batches.add(light.area, batches.image_look(BLIT, light, SHARP), texture=light.texture)
            self._aim()
        elif not (
            (kind is ShapeCall and self._lower_shape(call))
            or (kind is LightCall and self._lower_light(call))
        ):
            self._software.paint_other(call)
            self._lower_blits()

    def _lower_shape(self, call: ShapeCall) -> bool:
        """Whether it could."""
        batches, lens = self._batches, self.lens
        if call.kind == "fill":
            batches.add(lens.bounds, batches.shape_look(BOX), rgba(call.color))
            return True
        points = [lens.point(x, y) for x, y in call.points]
        thickness = max(1, near(call.thickness) * lens.zoom) if call.thickness else 0
        left, top, right, bottom = extent([points])
        width, height = right - left + thickness, bottom - top + thickness
        if max(width, height) > MAX_QUAD_SIDE or len(points) > MAX_EDGES:
            return False
        x, y = (left + right) / 2, (top + bottom) / 2
        sides = pairwise([*points, points[0]])
        edges = [n for a, b in sides for n in (a[0] - x, a[1] - y, b[0] - x, b[1] - y)]
        look = batches.shape_look(POLYGON, thickness, 0, edges)
        batches.add((x - width / 2, y - height / 2, width, height), look, rgba(call.color))
        return True

    def _lower_light(self, call: LightCall) -> bool:
        lens, radius = self.lens, round(call.radius * self.lens.zoom)
        x, y = map(floor, lens.anchor(call.x, call.y))
        if not lens.visible(x - radius, y - radius, x + radius, y + radius).w:
            return True
        edges = (
            self.cache.recent(call, lambda: shadow_edges(call))
            if call.boxes or call.polygons
            else []
        )
        if 2 * radius > MAX_QUAD_SIDE or len(edges) > MAX_EDGES:
            return False
        look = self._batches.shape_look(
            LIGHT, points=[n * lens.zoom for a, b in edges for n in (*a, *b)]
        )
        self._batches.add((x - radius, y - radius, 2 * radius, 2 * radius), look, rgba(call.color))
        return True

    def _lower_blits(self) -> None:
        blits, self.batch = self.batch, []
        for blit in blits:
            self._lower_blit(blit)

    def _lower_blit(self, blit: Blit) -> None:
        (pixels, (x, y)), batches = blit, self._batches
        if not self.lens.visible(x, y, x + pixels.width, y + pixels.height).w:
            return
        if batches.textures.fits(pixels):
            region = batches.textures.region(pixels)
            look = batches.image_look(BLIT, region, SMOOTH if self.lens.smooth else SHARP)
            batches.add((x, y, *pixels.size), look, texture=region.texture)
            return
        side, whole = min(2048, batches.textures.max_side), pixels.get_rect()
        areas = [
            Rect(left, top, side, side).clip(whole)
            for top in range(0, whole.h, side)
            for left in range(0, whole.w, side)
        ]
        tiles = self.cache.recent(("tiles", pixels), lambda: list(map(pixels.subsurface, areas)))
        for tile, area in zip(tiles, areas, strict=True):
            self._lower_blit((tile, (x + area.x, y + area.y)))
