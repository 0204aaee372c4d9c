"""Scaled, flipped and turned images, which take the very source pixels that Tiled takes.

Tiled draws through Qt, which steps along each row in 16.16 fixed point. On a large image that
drifts from the true position by enough to pick another pixel, so the same is done here.
"""

from math import floor
from typing import Any

import numpy
from numpy.typing import NDArray
from pygame import Surface

from ...._base.colors import RGBA
from ...._base.geometry import Area
from ...._kit.tiled.cells import Span
from ...._kit.tiled.files import Art
from ...._kit.tiled.placing import Placement, turned
from ..surfaces import NOTHING, Sprite, clear_surface, packed
from ..textures import Textures

ONE = 65536
RUN = 2048
"""The position is worked out afresh after this many pixels of a row."""


def channels(surface: Surface) -> NDArray[numpy.uint8]:
    """A view by row, column, then blue, green, red and alpha."""
    return numpy.reshape(packed(surface).view(numpy.uint8), (surface.height, surface.width, 4))


def prepared(
    textures: Textures, art: Art, area: Area, tint: RGBA | None, opacity: float
) -> Surface:
    """A part of an image, premultiplied. pygame's own rounding would be far off in faint pixels."""
    if art.bitmap is None or not (area.w and area.h):
        return NOTHING[0]
    surface = textures.straight(art.bitmap).subsurface(area).copy()
    view = channels(surface)
    if art.transparent:
        view[(view == (*art.transparent[2::-1], 255)).all(axis=2)] = 0
    alpha = view[..., 3:]
    view[..., :3] = _times(view[..., :3], alpha)
    if tint:
        # Tiled multiplies as if the image lay on white, and then cuts its shape out again.
        lit = _times(view[..., :3] + (255 - alpha), numpy.array(tint[2::-1], numpy.uint8))
        view[..., :3] = _times(lit, alpha)
        view[...] = _times(view, tint[3])
    if opacity < 1:
        view[...] = _times(view, coverage(opacity))
    return surface


def coverage(opacity: float) -> int:
    return int(opacity * 256) * 255 >> 8


def _times(values: Any, share: Any) -> Any:
    return (values.astype(numpy.uint16) * share + 127) // 255


def sampled(source: Surface, place: Placement, clip: Span, edge: float = -numpy.inf) -> Sprite:
    """The part within `clip`. Rows are stepped along from their start, or from `edge` if later."""
    whole, (width, height) = place.span(), source.size
    if not (width and whole.touches(clip) and min(abs(place.width), abs(place.height)) > 1e-3):
        return NOTHING
    if place[2:] == (width, height, 0):
        return source, whole.left, whole.top
    left, top = max(whole.left, clip.left), max(whole.top, clip.top)
    right, bottom = min(whole.right, clip.right), min(whole.bottom, clip.bottom)
    if right <= left or bottom <= top:
        return NOTHING
    xs, ys = numpy.arange(left, right)[None, :], numpy.arange(top, bottom)[:, None]
    starts, ends = _outline(place, source, ys) if place.angle % 90 else (whole.left, whole.right)
    first = numpy.maximum(starts, int(max(edge, whole.left)) if edge < left + 1 else whole.left)
    steps = (xs - first) % RUN
    from_x, from_y = xs - steps + (0.5 - place.x), ys + (0.5 - place.y)
    cosine, sine = turned(1, 0, place.angle)
    indices = []
    for side, length, per_x, per_y in (
        (width, place.width, cosine, sine),
        (height, place.height, -sine, cosine),
    ):
        scale = side / length
        along = (from_x * per_x if per_x else 0) + (from_y * per_y if per_y else 0)
        fixed = numpy.asarray((along * scale + side / 2) * ONE - 1).astype(numpy.int64)
        if per_x:
            fixed = fixed + steps * int(per_x * scale * ONE)
        indices.append(numpy.clip(fixed >> 16, 0, side - 1))
    result = clear_surface(right - left, bottom - top)
    packed(result)[...] = packed(source)[indices[1], indices[0]] * ((xs >= starts) & (xs < ends))
    return result, left, top


def _outline(place: Placement, source: Surface, ys: Any) -> tuple[Any, Any]:
    """Where each row starts and ends. Corners snap to 64ths of a pixel."""
    scale_x, scale_y = place.width / source.width, place.height / source.height
    is_path = min(scale_x, scale_y) < 0 and abs(abs(scale_x) - abs(scale_y)) > 1e-9
    snap = 0.5 if is_path else 0
    corners = [(floor(x * 64 + snap) / 64, floor(y * 64 + snap) / 64) for x, y in place.corners()]
    starts, ends = numpy.full(ys.shape, 2**40), numpy.full(ys.shape, -(2**40))
    for ends_of_side in zip(corners, corners[1:] + corners[:1], strict=True):
        (x, y), (to_x, to_y) = sorted(ends_of_side, key=lambda corner: corner[1])
        first, past = floor(y + 0.5), floor(to_y + 0.5)
        if first < past:
            slope = (to_x - x) / (to_y - y)
            start = int((x + 0.5 + (first + 0.5 - y) * slope) * ONE)
            crossing = (start + (ys - first) * int(slope * ONE)) >> 16
            crosses = (ys >= first) & (ys < past)
            starts = numpy.where(crosses, numpy.minimum(starts, crossing), starts)
            ends = numpy.where(crosses, numpy.maximum(ends, crossing), ends)
    return starts, ends
