"""Lowering a pass. Text, maps and panels arrive as the software renderer's cached sprites."""

from bisect import bisect_right
from collections.abc import Sequence
from math import floor
from typing import Any, NamedTuple

from ..._base.colors import rgba
from ..._base.geometry import Area, turned_point
from ..._frame.arrays import RowArrays
from ..._frame.calls import (
    EffectCall,
    LightCall,
    LightingCall,
    ManyCall,
    PanelCall,
    ShapeCall,
    View,
)
from ..._frame.lens import Lens, clip_bounds
from ..._frame.passes import Pass
from ..._frame.text_call import TextCall
from ..shadows import shadows_of
from ..software.cache import SpriteCache
from ..software.calls import PassPainter
from ..software.painter import NO_FAST_PATHS, Collector, Remembered
from ..software.rows import paint_row
from ..software.scaling import Stretched, wanted_area
from ..software.scroll_cache import Pieces, moved
from ..software.surfaces import BLEND_LANES
from ..software.tables import Table
from .batches import (
    AVERAGED,
    BLIT,
    BOX,
    LIGHT,
    MAX_EDGES,
    MAX_QUAD_SIDE,
    SHARP,
    Batches,
)
from .blits import BlitLowering
from .commands import NO_TURN
from .filters import lower_effect
from .panels import lower_panel
from .rows import IN_SOFTWARE, RowLowering, RowQuads
from .textures import Region


class Stage(NamedTuple):
    """What all the passes of a frame share."""

    batches: Batches
    cache: SpriteCache
    canvases: dict[object, Region]
    """By their bitmaps' tokens."""
    light_maps: dict[int, Region]
    before: dict[object, Remembered]
    now: dict[object, Remembered]
    """The texts of the last frame, and of this one."""


def lower_passes(
    stage: Stage, passes: list[Pass], target: Region, zoom: float, is_opaque: bool
) -> None:
    """Arrays cost much the same for one row as for a thousand, so each view's are placed together."""
    views: dict[View, ViewLowering] = {}
    spaces: dict[tuple[Any, ...], list[Pass]] = {}
    for each in passes:
        if each.view not in views:
            views[each.view] = ViewLowering(stage, each, target, zoom, is_opaque)
        spaces.setdefault(views[each.view].space, []).append(each)
    quads = {space: views[own[0].view].quads_of_passes(own) for space, own in spaces.items()}
    done = dict.fromkeys(spaces, 0)
    for each in passes:
        space = (view := views[each.view]).space
        view.lower(each, quads[space], done[space])
        done[space] += len(each.rows)


class ViewLowering(Collector):
    """Lowers the passes of one view, in turn."""

    def __init__(
        self, stage: Stage, first: Pass, target: Region, zoom: float, is_opaque: bool
    ) -> None:
        view = first.view
        lens = Lens.of(view, target.area.size, zoom)
        super().__init__(stage.cache, view, lens.unturned())
        self._stage, self._batches, self._target = stage, stage.batches, target
        self._clip, self._turn, self.zoom = lens.bounds, NO_TURN, zoom
        self._is_target_opaque = is_opaque
        if lens.angle:
            self._turn = *turned_point(1, 0, lens.angle), *lens.pivot_pixel
        self._first = first
        self._blits = BlitLowering(stage.batches, stage.cache, lens.smooth)
        self.space = lens.zoom, lens.origin, lens.smooth, lens.snap, bool(lens.angle)
        """Views that differ only in their clip or their blend place rows alike."""

    @property
    def _software(self) -> PassPainter:
        """It is not kept, since the cycle would hold the whole frame until a garbage collection."""
        return PassPainter(self, self._first, NO_FAST_PATHS)

    def quads_of_passes(self, passes: list[Pass]) -> RowQuads | None:
        if not (parts := [each.rows for each in passes if len(each.rows)]):
            return None
        return self._quads_of(
            Table.of_rows(self._software.styles(), RowArrays.joined(parts)), passes
        )

    def lower(self, drawn: Pass, quads: RowQuads | None, first: int) -> None:
        """Its rows are those of the quads from `first` on."""
        self.switch(drawn.view)
        done, texts = first, self._software
        texts.recall(self._stage.before, self._stage.now)
        for at, call in [*drawn.others, (len(drawn.rows), None)]:
            start, done = done, first + at
            if self.batch and (done > start or type(call) is not TextCall):
                self._lower_batch()
            if quads and done > start and self._clip.w:
                self._lower_rows(quads, start, done)
            if type(call) is TextCall and self._clip.w:
                texts.paint_text(call)
            elif type(call) is View:
                self.switch(call)
            elif call is not None and self._clip.w:
                self._lower_other(call)

    def switch(self, view: View) -> None:
        if view.blend != self.view.blend:
            self._blits = BlitLowering(self._batches, self.cache, self.lens.smooth)
        if view.clip != self.view.clip:
            self._clip = clip_bounds(view.clip, self._target.area.size, self.zoom)
            self.lens = self.lens.within(self._clip)
        self.view = view
        self._aim()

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
        self._lower_batch()
        sampling = AVERAGED if part.smooth else SHARP
        look = self._batches.image_look(BLIT, region, sampling, flash=part.flash, size=source.size)
        place = origin[0] + target.x, origin[1] + target.y, *target.size
        self._batches.add(place, look, part.tint, region.texture)

    def _aim(self) -> None:
        blend = "glow" if self._is_target_opaque and self.view.blend == "add" else self.view.blend
        self._batches.aim(self._target.texture, self._clip, blend, self._turn)

    def _quads_of(self, rows: Table, passes: Sequence[Pass] = ()) -> RowQuads:
        styles = self._software.styles()
        return RowLowering(
            self._batches,
            self.cache,
            self._stage.canvases,
            styles,
            self.lens,
            self._turn != NO_TURN,
        ).quads(rows, self.points, passes)

    def _lower_rows(self, quads: RowQuads, start: int, stop: int) -> None:
        rows, places, forms, cuts, textures = quads
        run = bisect_right(cuts, start)
        while start < stop:
            end, texture = min(stop, cuts[run]), textures[run]
            if texture == IN_SOFTWARE:
                styles = self._software.styles()
                for row in rows.rows(start, end):
                    paint_row(self, styles, *row)
                self._lower_batch()
            else:
                own_forms = forms[start:end] if len(forms) > 1 else forms
                self._batches.add_arrays(places[start:end], own_forms, texture)
            start, run = end, run + 1

    def _lower_other(self, call: Any) -> None:
        kind, batches = type(call), self._batches
        if kind is ManyCall:
            quads = self._quads_of(Table.of_many(self._software.styles(), call))
            self._lower_rows(quads, 0, len(quads.places))
        elif kind is EffectCall:
            lower_effect(batches, self._target._replace(area=self._clip), call, self.zoom)
        elif kind is LightingCall:
            light = self._stage.light_maps[call.target]
            batches.aim(self._target.texture, self._clip, "multiply")
            batches.add(light.area, batches.image_look(BLIT, light, SHARP), texture=light.texture)
            self._aim()
        elif kind is ShapeCall:
            batches.add(self.lens.bounds, batches.shape_look(BOX), rgba(call.color))
        elif kind is PanelCall:
            self._lower_panel(call)
        elif not (kind is LightCall and self._lower_light(call)):
            self._software.paint_other(call)
            self._lower_batch()

    def _lower_panel(self, call: PanelCall) -> None:
        image = self._first.draw_list.images[call.image]
        if canvas := self._stage.canvases.get(image.bitmap.token):
            lower_panel(self._batches, call, self.lens, canvas._replace(area=image.area))
            return
        self._software.paint_other(call)
        longest = min(2048, self._batches.textures.max_side - BLEND_LANES)
        fits = max(call.width, call.height) * self.lens.zoom < longest
        if self.batch and self._turn != NO_TURN and fits:
            self._blits.lower_as_one(self.batch)
            self.batch = []
        self._lower_batch()

    def _lower_light(self, call: LightCall) -> bool:
        lens, radius = self.lens, round(call.radius * self.lens.zoom)
        x, y = map(floor, lens.anchor(call.x, call.y))
        if not lens.visible(x - radius, y - radius, x + radius, y + radius).w:
            return True
        has_blockers = call.boxes or call.polygons
        source, edges = shadows_of(call, lens, self.cache) if has_blockers else ((0, 0), ())
        if 2 * radius > MAX_QUAD_SIDE or len(edges) > MAX_EDGES:
            return False
        span = self._batches.add_points([n for a, b in edges for n in (*a, *b)])
        look = self._batches.shape_look(LIGHT, source[0], source[1], span)
        self._batches.add((x - radius, y - radius, 2 * radius, 2 * radius), look, rgba(call.color))
        return True

    def _lower_batch(self) -> None:
        blits, self.batch = self.batch, []
        self._blits.lower(blits, self.lens.bounds)
