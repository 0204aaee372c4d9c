"""Tiles and objects as ordinary draw calls, which can be sorted among entities."""

from __future__ import annotations

import io
from collections.abc import Iterator
from math import ceil, floor
from typing import TYPE_CHECKING, Any

from ..._assets.library import GameAssets
from ..._base.geometry import Box
from ..._frame.images import Bitmap, Image
from .cells import Span
from .document import Document
from .files import Art
from .placing import Placement, turned
from .shapes import ObjectData
from .snapshots import LayerSnapshot
from .tilesets import ID_BITS

if TYPE_CHECKING:
    from ..._sim.engine import SimulationEngine

EVERYWHERE = Span(-(2**40), -(2**40), 2**40, 2**40)
_FRACTIONS = {"center": 0.5, "right": 1, "bottom": 1}


def add_images(document: Document, assets: GameAssets) -> None:
    """Give names to the images that no file holds as they are drawn."""
    for tileset in document.tilesets.all:
        for art in tileset.images():
            if art.bitmap and art.is_made and art.name not in assets.added:
                assets.add(art.name, Image.of(_keyed(art, art.bitmap)))


def _keyed(art: Art, bitmap: Bitmap) -> Bitmap:
    if not art.transparent:
        return Bitmap(art.name, bitmap.size, bitmap.data, bitmap.format)
    import numpy
    import PIL.Image

    data = bitmap.data
    if bitmap.format == "PNG":
        try:
            data = PIL.Image.open(io.BytesIO(data)).convert("RGBA").tobytes()
        except (OSError, ValueError, SyntaxError):
            return bitmap  # The renderer will say what is wrong with it, if it is ever drawn.
    pixels = numpy.frombuffer(data, "<u4")
    key = int.from_bytes(bytes((*art.transparent[:3], 255)), "little")
    return Bitmap(art.name, bitmap.size, (pixels * (pixels != key)).tobytes())


def draw_props(
    engine: SimulationEngine,
    document: Document,
    snapshot: LayerSnapshot,
    area: Box | None,
    frames: dict[int, int],
    layer: float,
) -> None:
    span = EVERYWHERE
    if area is not None:
        left, top, right, bottom = (
            min(max(edge, -(2**40)), 2**40) for edge in (area.x, area.y, area.right, area.bottom)
        )
        span = Span(floor(left), floor(top), ceil(right), ceil(bottom))
    (x, y), tilesets = snapshot.offset, document.tilesets
    for gid, place, foot, thing in _props(document, snapshot, span):
        style: dict[str, Any] = {"layer": layer, "depth": foot + y}
        if (opacity := snapshot.opacity * (thing.opacity if thing else 1)) != 1:
            style["opacity"] = opacity
        if place.height < 0 and gid:  # Upside down is mirrored, and turned half way round.
            place = Placement(place.x, place.y, -place.width, -place.height, place.angle + 180)
        if place.angle:
            style["angle"] = place.angle
        if thing and thing.text:
            _draw_text(engine, thing, place.x + x, place.y + y, style)
            continue
        shown = frames.get(gid & ID_BITS, gid & ID_BITS)
        width, height = tilesets.art(shown).area.size
        if not (width and height and place.width and place.height):
            continue
        if (abs(place.width), place.height) != (width, height):
            style["scale"] = abs(place.width) / width, place.height / height
        if snapshot.tint:
            style["tint"] = snapshot.tint
        engine.draw(tilesets.tile(shown).image, place.x + x, place.y + y, place.width > 0, **style)


def _props(
    document: Document, snapshot: LayerSnapshot, span: Span
) -> Iterator[tuple[int, Placement, float, ObjectData | None]]:
    """Each one's gid, place, lowest y and object."""
    if snapshot.data.kind == "objects":
        for each in snapshot.objects_in(span):
            yield each.gid, each.placement, each.box().bottom, each
        return
    layout, places = document.layout, dict[int, Placement]()
    filled = snapshot.contents.cells.filled(snapshot.cells_in(document, span))
    for column, row, gid in filled[:, layout.order(filled[0], filled[1])].T.tolist():
        if gid not in places:
            places[gid] = document.place_in_cell(gid)
        (left, top), (x, y, *rest) = layout.corner(column, row), places[gid]
        yield gid, Placement(left + x, top + y, *rest), top + layout.height, None


def _draw_text(
    engine: SimulationEngine, thing: ObjectData, x: float, y: float, style: dict[str, Any]
) -> None:
    text, place = thing.text, thing.placement
    assert text
    across, down = _FRACTIONS.get(text.across, 0), _FRACTIONS.get(text.down, 0)
    dx, dy = turned((across - 0.5) * place.width, (down - 0.5) * place.height, place.angle)
    style |= {
        "size": text.size,
        "color": text.color,
        "bold": text.bold,
        "italic": text.italic,
        "anchor": (across, down),
        "align": text.across if text.across in ("center", "right") else "left",
    }
    if text.wraps and place.width >= 1:
        style["width"] = place.width
    engine.draw_text(text.text, x + dx, y + dy, **style)
