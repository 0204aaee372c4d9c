"""TrueType and OpenType fonts, through HarfBuzz. Nothing is hinted, so text scales evenly."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice, pairwise
from math import ceil, floor
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from .typeface import NO_GLYPHS, SOLID_OR_CLEAR, Glyphs, Shaping, Typeface

REGULAR_WEIGHT, BOLD_WEIGHT = 400, 700
EMBOLDENING = 0.035
"""In ems, for a font that has no bold of its own."""
SLANT = 0.2
_ROUND_LETTERS = "OSos0"

_Placed = tuple[int, int, int]
"""A glyph, and where it goes in the font's units."""


class OutlineTypeface(Typeface):
    def __init__(
        self, path: Path, data: bytes | None = None, features: Mapping[str, bool] | None = None
    ) -> None:
        """With no data, the file is mapped into memory when it is first needed."""
        self.path, self._data, self._features = path, data, features

    @cached_property
    def _font(self) -> Any:
        blob = hb.Blob.from_file_path(self.path) if self._data is None else hb.Blob(self._data)
        font = hb.Font(hb.Face(blob))
        font.set_variations(_regular(font.face))
        return font

    @cached_property
    def em(self) -> float:
        return int(self._font.face.upem)

    def has(self, character: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(character)))

    def code_points(self) -> list[int]:
        return list(self._font.face.unicodes)

    def read_style(self) -> None:
        """Learn its place in its family."""
        font, names = self._font, hb.OTNameIdPredefined
        self.family = font.face.get_name(names.FONT_FAMILY) or ""
        self.is_bold = font.get_style_value(hb.StyleTag.WEIGHT) >= 600
        self.is_italic = any(
            map(font.get_style_value, (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE))
        )

    def is_drawable(self) -> bool:
        """False for a damaged file, and for the kinds of bitmap that HarfBuzz does not read."""
        face = self._font.face
        if not face.glyph_count or (self._data and _is_cut_short(self._data)):
            return False
        glyphs = list(self._sample())
        return bool(glyphs and (self._has_color(glyphs) or any(map(self._outline, glyphs))))

    def _sample(self) -> Iterator[int]:
        codes = [ord(letter) for letter in _ROUND_LETTERS if self.has(letter)]
        others = islice(self._font.face.unicodes, 128)
        return filter(None, map(self._font.get_nominal_glyph, codes or others))

    def _outline(self, glyph: int) -> list[list[tuple[float, float]]]:
        """The points of each contour, control points included."""
        contours: list[list[tuple[float, float]]] = []

        def add(*numbers: Any) -> None:
            contours[-1] += zip(numbers[:-1:2], numbers[1::2], strict=True)

        pen = hb.DrawFuncs()
        pen.set_move_to_func(lambda x, y, _: contours.append([(x, y)]))
        pen.set_line_to_func(add)
        # A curve counts by its chord, which is slanted unless the curve is really a straight line.
        pen.set_quadratic_to_func(lambda *numbers: add(*numbers[-3:]))
        pen.set_cubic_to_func(lambda *numbers: add(*numbers[-3:]))
        self._font.draw_glyph(glyph, pen)
        return contours

    @cached_property
    def pixel(self) -> float:
        contours = [contour for glyph in self._sample() for contour in self._outline(glyph)]
        steps = [(abs(a - c), abs(b - d)) for each in contours for (a, b), (c, d) in pairwise(each)]
        # Its edges are level or upright, but for a unit's error or a little rounding of corners.
        slants = [min(step) for step in steps]
        if max(slants, default=0) > self.em / 25 or sum(slants) > sum(map(max, steps)) / 6:
            return 0
        return min((max(step) for step in steps if max(step) > self.em / 40), default=0) / self.em

    def styled(self, bold: bool, italic: bool) -> Typeface:
        if self._font.face.has_color_png:  # Its pictures would only be put in the wrong boxes.
            return self
        other = OutlineTypeface(self.path, self._data, self._features)
        font = other._font = hb.Font(self._font.face)
        other.pixel = self.pixel
        axes = {axis.tag: axis for axis in font.face.axis_infos}
        weight, settings = axes.get("wght"), _regular(font.face)
        if bold and weight and weight.max_value >= weight.default_value + 200:
            settings["wght"] = max(BOLD_WEIGHT, weight.default_value + 200)
        elif bold:
            font.synthetic_bold = (min(self.pixel, 1 / 8), 0) if self.pixel else EMBOLDENING
        if italic and axes.keys() & {"ital", "slnt"}:
            settings |= {"ital": 1, "slnt": -12}
        elif italic:
            font.synthetic_slant = SLANT
        font.set_variations(settings)
        return other

    def _shaped(self, text: str, shaping: Shaping) -> Any:
        buffer = hb.Buffer()
        codes = list(map(ord, shaping.before + text + shaping.after))
        buffer.add_codepoints(codes, len(shaping.before), len(text))
        buffer.direction, buffer.script = "rtl" if shaping.is_rtl else "ltr", shaping.script
        if not shaping.before:
            buffer.flags = hb.BufferFlags.BOT  # A mark with no letter gets a dotted circle.
        hb.shape(self._font, buffer, self._features)
        return buffer

    def is_colored(self, cluster: str) -> bool:
        return self._may_have_color and self._has_color(
            [info.codepoint for info in self._shaped(cluster, Shaping()).glyph_infos]
        )

    def advance(self, text: str, shaping: Shaping) -> float:
        return sum(each.x_advance for each in self._shaped(text, shaping).glyph_positions or ())

    def draw(self, text: str, shaping: Shaping, size: float, shift: float, sharp: bool) -> Glyphs:
        buffer, placed, x = self._shaped(text, shaping), list[_Placed](), 0
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            placed.append((info.codepoint, x + position.x_offset, position.y_offset))
            x += position.x_advance
        scale = size / self.em
        if self._may_have_color and self._has_color([glyph for glyph, _, _ in placed]):
            return self._painted(placed, scale, shift, sharp)
        if sharp and not self.pixel:
            from .pictures import hardened

            return hardened(self._mask(placed, scale, 0))
        if sharp:
            samples = 5 if size <= 40 else 3 if size <= 120 else 1
            return _point_sampled(self._mask(placed, scale * samples, 0), samples)
        return self._mask(placed, scale, shift)

    def _mask(self, placed: list[_Placed], scale: float, shift: float) -> Glyphs:
        raster = hb.RasterDraw()
        for glyph, x, y in placed:
            # Upside down, because HarfBuzz stores the bottom row first.
            raster.transform = scale, 0, 0, -scale, x * scale + shift, -y * scale
            raster.draw_glyph(self._font, glyph)
        if (image := raster.render()) is None:
            return NO_GLYPHS
        left, top, _, height, stride = image.extents
        return Glyphs(image.buffer, (stride, height), left, top)

    @cached_property
    def _may_have_color(self) -> bool:
        face = self._font.face
        return bool(face.has_color_png or face.has_color_layers or face.has_color_paint)

    def _png(self, glyph: int) -> bytes:
        return bytes(self._font.get_glyph_color_png(glyph).data)

    def _has_color(self, glyphs: list[int]) -> bool:
        face = self._font.face
        return any(
            self._png(glyph)
            or face.glyph_has_color_paint(glyph)
            or face.get_glyph_color_layers(glyph)
            for glyph in glyphs
        )

    def _painted(self, placed: list[_Placed], scale: float, shift: float, sharp: bool) -> Glyphs:
        boxes = {}
        for glyph, x, y in placed:
            if (ink := self._font.get_glyph_extents(glyph)) and ink.width and ink.height:
                left, top = (x + ink.x_bearing) * scale + shift, -(y + ink.y_bearing) * scale
                boxes[glyph, x, y] = left, top, left + ink.width * scale, top - ink.height * scale
        if not boxes:
            return NO_GLYPHS
        if pngs := [(png, box) for each, box in boxes.items() if (png := self._png(each[0]))]:
            from .pictures import glyphs_from_pngs  # HarfBuzz is built without a PNG decoder.

            return glyphs_from_pngs(pngs, sharp)
        lefts, tops, rights, bottoms = zip(*boxes.values(), strict=True)
        left, top = floor(min(lefts)), floor(min(tops))
        width, height = ceil(max(rights)) - left, ceil(max(bottoms)) - top
        raster = hb.RasterPaint()
        raster.foreground = hb.Color(255, 255, 255, 255)
        raster.extents = hb.RasterExtents(left, top, width, height, 4 * width)
        for glyph, x, y in boxes:
            raster.transform = scale, 0, 0, -scale, x * scale + shift, -y * scale
            raster.paint_glyph(self._font, glyph)
        if (image := raster.render()) is None:
            return NO_GLYPHS
        left, top, _, height, stride = image.extents
        return Glyphs(image.buffer, (stride // 4, height), left, top, "color")


def _regular(face: Any) -> dict[str, float]:
    """Many variable fonts start at their thinnest."""
    is_thin = (a.tag == "wght" and a.default_value < REGULAR_WEIGHT for a in face.axis_infos)
    return {"wght": REGULAR_WEIGHT} if any(is_thin) else {}


def _point_sampled(mask: Glyphs, samples: int) -> Glyphs:
    """From a mask that many times too large, each pixel is solid if its centre is."""
    (width, height), middle = mask.size, samples // 2
    x, y = (middle - mask.left) % samples, (middle - mask.top) % samples
    rows = [
        mask.data[at * width + x : (at + 1) * width : samples] for at in range(y, height, samples)
    ]
    if not rows:
        return NO_GLYPHS
    data = b"".join(rows).translate(SOLID_OR_CLEAR)
    return Glyphs(
        data, (len(rows[0]), len(rows)), (mask.left + x) // samples, (mask.top + y) // samples
    )


def _is_cut_short(data: bytes) -> bool:
    """HarfBuzz would draw what is left of such a file, and nothing for the other letters."""
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    directory = data[start + 12 :][: 16 * int.from_bytes(data[start + 4 : start + 6])]
    return len(directory) % 16 > 0 or any(
        offset + length > len(data) for offset, length in struct.iter_unpack(">8xII", directory)
    )
