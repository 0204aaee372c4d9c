"""Images and shapes as quads, placed by the arithmetic that the software renderer uses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy

from ..._base.geometry import FAR
from ..._frame.arrays import Array, uniform
from ..._frame.lens import Lens
from ..._frame.looks import IMAGE, LINE, POLYGON, RECT
from ..._frame.passes import Pass
from ..placing import Placed, blended_normally, overlap, place, points, straight_lines
from ..software.cache import SpriteCache
from ..software.styles import MAX_AREA, MAX_SIDE, Style, Styles
from ..software.surfaces import resized
from ..software.tables import Table
from ..tints import faded_tints
from .batches import (
    ANY_TEXTURE,
    BOX,
    FORM,
    MAX_QUAD_SIDE,
    OVAL,
    SHARP,
    SMOOTH,
    SPRITE,
    TILE,
    Batches,
)
from .polygons import polygon_quads
from .textures import Region

MAX_SHRINK = 4
"""The shader averages up to this many pixels each way. A smaller copy is made beforehand."""
IN_SOFTWARE = -1
"""In place of a texture, for a row that is so large that it must be cut to the view."""


class RowQuads(NamedTuple):
    rows: Table
    places: Array
    forms: Array
    """One for each row, or one for all."""
    ends: list[int]
    """Of the runs of rows that read one texture."""
    textures: list[int]


class RowLowering:
    def __init__(
        self,
        batches: Batches,
        cache: SpriteCache,
        canvases: Mapping[object, Region],
        styles: Styles,
        lens: Lens,
        is_turned: bool,
    ) -> None:
        self._batches, self._cache, self._canvases = batches, cache, canvases
        self._styles, self._lens, self._is_turned = styles, lens, is_turned

    def quads(self, table: Table, corners: list[Any], passes: Sequence[Pass]) -> RowQuads:
        """The rows are those of the passes, unless they are a `draw_many`'s."""
        used, count = table.used, len(table.which)
        kind = table.each([style.kind for style in used])
        size = table.each([s.size[0] for s in used]), table.each([s.size[1] for s in used])
        placed = place(self._lens, kind, size, table.fields)
        placed = placed._replace(width=uniform(placed.width), height=uniform(placed.height))
        x, y = _middles(table, placed)
        quad = x, y, placed.width, placed.height, placed.angle
        if numpy.any(kind == LINE):
            both = zip(_lines(table, self._lens, passes, self._is_turned), quad, strict=True)
            quad = tuple(numpy.where(kind == LINE, line, other) for line, other in both)
        x, y, width, height, angle = quad
        looks, textures = self._looks(table, size, width, height, angle)
        if numpy.any(kind == POLYGON):
            rows = numpy.flatnonzero(numpy.broadcast_to(kind == POLYGON, count))
            boxes, own_looks, fits = polygon_quads(self._batches, table, rows, self._lens, corners)
            x, y, width, height = (numpy.full(count, each, float) for each in quad[:4])
            looks, textures = numpy.full(count, looks), numpy.full(count, textures)
            x[rows], y[rows], width[rows], height[rows] = boxes
            looks[rows], textures[rows] = own_looks, numpy.where(fits, ANY_TEXTURE, IN_SOFTWARE)
        if self._is_turned:
            looks = looks + TILE * table.touching()
        columns = width, height, angle, looks, faded_tints(table.tints, placed.opacity)
        forms = numpy.empty(max(map(numpy.size, columns)), FORM)
        for name, column in zip(FORM.names or (), columns, strict=True):
            forms[name] = column
        places = numpy.empty((count, 2), numpy.float32)
        places[:, 0], places[:, 1] = x, y
        return RowQuads(table, places, forms, *_runs(textures, count))

    def _looks(
        self, table: Table, size: tuple[Any, Any], width: Any, height: Any, angle: Any
    ) -> tuple[Any, Any]:
        """And their textures. Rows of one style differ only if they need different pixels."""
        longest = numpy.maximum(width, height)
        is_large = (width * height > MAX_AREA) | (longest > MAX_SIDE)
        is_own = table.each(
            [bool(s.texture and s.texture.origin not in self._canvases) for s in table.used]
        )
        is_cut = (longest > MAX_QUAD_SIDE) | (is_own & is_large & (angle == 0))
        is_tiny = (size[0] > MAX_SHRINK * width) | (size[1] > MAX_SHRINK * height)
        is_tiny = is_tiny & is_own & ~is_large & self._styles.smooth
        variant: Any = table.each([bool(s.texture and s.texture.has_double) for s in table.used])
        if numpy.any(variant):
            variant = variant & ((width > size[0]) | (height > size[1]))
        if numpy.any(is_tiny) or numpy.any(is_cut):
            variant = numpy.where(is_tiny, 2 + width * (MAX_SIDE + 1) + height, variant)
            variant = numpy.where(is_cut, -1, variant)
        variant = uniform(numpy.asarray(variant).astype(numpy.int64))
        if numpy.ndim(variant):
            keys, which = numpy.unique(
                (variant + 1) * len(table.used) + table.which, return_inverse=True
            )
            pairs = (divmod(key, len(table.used)) for key in keys.tolist())
            found = [self._look(table.used[number], each - 1) for each, number in pairs]
            table = table._replace(which=which)
        else:
            found = [self._look(style, int(variant)) for style in table.used]
        return table.each([look for look, _ in found]), table.each(
            [texture for _, texture in found]
        )

    def _look(self, style: Style, variant: int) -> tuple[int, int]:
        batches, texture = self._batches, style.texture
        if variant < 0:
            return 0, IN_SOFTWARE
        if texture is None:
            thickness = (
                0
                if style.kind == LINE
                else round(style.thickness)
                if style.kind == RECT
                else style.thickness
            )
            kind = BOX if style.kind in (RECT, LINE) else OVAL
            return batches.shape_look(kind, thickness, style.radius), ANY_TEXTURE
        is_mirrored = not style.facing_right
        if canvas := self._canvases.get(texture.origin):
            region = canvas._replace(area=texture.area)
        else:
            pixels = texture.detailed if variant == 1 else texture.pixels
            if variant > 1:
                width, height = (max(1, side) for side in divmod(variant - 2, MAX_SIDE + 1))
                key, is_mirrored = ("tiny", style.plain_number, width, height), False
                if (sprite := self._cache.get(key)) is None:
                    pixels = resized(self._styles.source(style, width, height), width, height)
                    sprite = self._cache.put(key, (pixels, 0, 0))
                pixels = sprite[0]
            if not batches.textures.fits(pixels):
                return 0, IN_SOFTWARE
            region = batches.textures.region(pixels)
        sampling = SMOOTH if self._styles.smooth else SHARP
        look = batches.image_look(
            SPRITE, region, sampling, is_mirrored=is_mirrored, flash=style.flash
        )
        return look, region.texture


def _runs(textures: Any, count: int) -> tuple[list[int], list[int]]:
    if not numpy.ndim(textures):
        return [count], [textures]
    # A shape reads no texture, so it goes in the batch of the image before it.
    is_set = textures != ANY_TEXTURE
    last = textures[numpy.maximum.accumulate(numpy.arange(count) * is_set)]
    textures = numpy.where(is_set | (last == IN_SOFTWARE), textures, last)
    starts = (numpy.flatnonzero(textures[1:] != textures[:-1]) + 1).tolist()
    return [*starts, count], textures[[0, *starts]].tolist()


def _middles(table: Table, placed: Placed) -> tuple[Any, Any]:
    """Such that the corners of an upright quad are on whole pixels."""
    x, y, width, height, angle, _ = placed
    anchors = [style.anchor if style.kind == IMAGE else (0, 0) for style in table.used]
    dx = numpy.clip((0.5 - table.each([anchor[0] for anchor in anchors])) * width, -FAR, FAR)
    dy = numpy.clip((0.5 - table.each([anchor[1] for anchor in anchors])) * height, -FAR, FAR)
    if numpy.any(angle):
        if dx.any() or dy.any():
            turn = numpy.radians(angle)
            cosine, sine = numpy.cos(turn).round(12), numpy.sin(turn).round(12)
            dx, dy = dx * cosine - dy * sine, dx * sine + dy * cosine
        is_sideways = (angle == 90) | (angle == 270)
        width, height = (
            numpy.where(is_sideways, height, width),
            numpy.where(is_sideways, width, height),
        )
    middles = []
    for along, shift, half in ((x, dx, width / 2), (y, dy, height / 2)):
        along = numpy.floor(moved := along + (shift - half), out=moved)
        along += half
        middles.append(along)
    return middles[0], middles[1]


def _lines(table: Table, lens: Lens, passes: Sequence[Pass], is_turned: bool) -> tuple[Any, ...]:
    """Each as a turned box. One that is level or plumb on the screen lies on whole pixels."""
    modes = [
        (blended_normally(view, others, len(rows)), len(rows)) for _, view, rows, others in passes
    ]
    is_normal = numpy.concatenate([numpy.full(count, each) for each, count in modes])
    x, y, _, _, *end = table.fields
    x1, y1 = points(lens, x, y)
    x2, y2 = points(lens, numpy.broadcast_to(end[0], len(x)), numpy.broadcast_to(end[1], len(x)))
    thickness = table.each([style.thickness for style in table.used])
    length = numpy.hypot(x2 - x1, y2 - y1)
    length += overlap(length, is_normal & (table.tints >> 24 == 255))
    quad = (
        *((x1 + x2) / 2, (y1 + y2) / 2, length, thickness),
        numpy.degrees(numpy.arctan2(y2 - y1, x2 - x1)),
    )
    left, top, width, height, _, _ = straight_lines((x1, y1), (x2, y2), thickness)
    straight = left + width / 2, top + height / 2, width, height, 0
    is_straight = ((x1 == x2) | (y1 == y2)) & (not is_turned)
    return tuple(numpy.where(is_straight, a, b) for a, b in zip(straight, quad, strict=True))
