"""Text, set with pygame's fonts so that it takes the room that a program's author saw it take."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, NamedTuple

import pygame
from pygame import Surface
from pygame.font import Font

from .colors import gradient, rgb_of, rgba_of
from .errors import here, unknown
from .marks import Rgb, Stamp, Words
from .pictures import Picture, with_alpha
from .rects import EDGES, POINTS, box_of, number_of, point_of
from .resources import Files

MAX_FONT_SIZE = 2048
_CACHED_PIXELS = 4_000_000
_ALIGNMENTS: dict[Any, Any] = {"left": 0, "center": 0.5, "right": 1}
_DEFAULTS: dict[str, Any] = {
    "fontname": None, "sysfontname": None, "fontsize": 24, "antialias": True,
    "bold": False, "italic": False, "underline": False,
    "color": "white", "background": None, "gcolor": None, "alpha": 1,
    "width": None, "widthem": None, "lineheight": 1, "align": None, "strip": True,
    "owidth": None, "ocolor": "black", "shadow": None, "scolor": "black",
    "anchor": None, "angle": 0, "cache": True,
    **dict.fromkeys((*POINTS, *EDGES)),
}  # fmt: skip


class _Face(NamedTuple):
    fontname: str | None
    sysfontname: str | None
    bold: bool
    italic: bool
    underline: bool


class _Look(NamedTuple):
    face: _Face
    size: int
    wrap: float | None
    lineheight: float
    align: float
    antialias: bool
    color: Rgb
    is_hollow: bool
    gcolor: Rgb | None
    background: Rgb | None
    outline: int
    ocolor: Rgb
    shadow: tuple[int, int] | None
    scolor: Rgb


class Typesetter:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._font = lru_cache(maxsize=64)(self._open_font)
        self._fitted = lru_cache(maxsize=256)(self._largest_size)
        self._set: dict[tuple[str, _Look], Picture] = {}
        self._pixels = 0

    def text(self, text: object, pos: Any, given: dict[str, Any]) -> tuple[Stamp, Words]:
        options, text = _with_defaults(given), str(text)
        (x, y), (across, down) = _placing(pos, options)
        look = self._look(options, across)
        picture = self._picture(text, look)
        width, height = size = picture.size
        left, top = x - across * width, y - down * height
        angle = round(number_of(options["angle"]) / 3) * 3 % 360
        if angle:
            turned = pygame.Vector2(left + width / 2 - x, top + height / 2 - y).rotate(-angle)
            size = pygame.transform.rotate(picture.surface, angle).size
            left, top = x + turned.x - size[0] / 2, y + turned.y - size[1] / 2
        alpha = min(1, max(0, round(number_of(options["alpha"]) * 16) / 16))
        stamp = Stamp(picture, round(left), round(top), size, angle, alpha)
        return stamp, Words(text, round(x), round(y), look.color)

    def textbox(self, text: object, box: Any, given: dict[str, Any]) -> tuple[Stamp, Words]:
        x, y, width, height = box_of(box)
        options = _with_defaults(given)
        across, down = anchor = point_of(options["anchor"] or (0.5, 0.5))
        size = self._fitted(str(text), _face(options), width, height, options["lineheight"])
        fitted = {**given, "anchor": anchor, "fontsize": size, "width": width}
        return self.text(text, (x + across * width, y + down * height), fitted)

    def _look(self, options: dict[str, Any], across: float) -> _Look:
        size = round(number_of(options["fontsize"]))
        if not 0 <= size <= MAX_FONT_SIZE:
            raise ValueError(f"{here()}: fontsize is from 0 to {MAX_FONT_SIZE}, not {size}.")
        align: Any = across if options["align"] is None else options["align"]
        if isinstance(align, str) and align not in _ALIGNMENTS:
            raise ValueError(unknown("alignment", align, _ALIGNMENTS))
        wrap = options["width"] if options["widthem"] is None else options["widthem"] * size
        outline = math.ceil(number_of(options["owidth"] or 0) * size / 24)
        shadow = None
        if options["shadow"] is not None:
            right, lower = (math.ceil(each * size / 18) for each in point_of(options["shadow"]))
            shadow = right, lower
        color = rgba_of(options["color"])
        return _Look(
            _face(options),
            size,
            wrap,
            options["lineheight"],
            _ALIGNMENTS.get(align, align),
            bool(options["antialias"]),
            rgb_of(color),
            not color.a and bool(outline or shadow),
            None if options["gcolor"] is None else rgb_of(options["gcolor"]),
            None if options["background"] is None else rgb_of(options["background"]),
            max(0, outline),
            rgb_of(options["ocolor"]),
            shadow,
            rgb_of(options["scolor"]),
        )

    def _open_font(self, face: _Face, size: int) -> Font:
        pygame.font.init()
        if face.sysfontname:
            font = pygame.font.SysFont(face.sysfontname, size)
        else:
            font = Font(self._files.find("fonts", face.fontname) if face.fontname else None, size)
        font.bold, font.italic, font.underline = face.bold, face.italic, face.underline
        return font

    def _largest_size(self, text: str, face: _Face, width: float, height: float, gap: float) -> int:
        fits, too_big = 1, 257
        while too_big - fits > 1:
            font = self._font(face, size := (fits + too_big) // 2)
            lines = _wrapped(text, font, width)
            is_narrow = max(font.size(line)[0] for line in lines) <= width
            is_low = (
                round((len(lines) - 1) * gap * font.get_linesize()) + font.get_height() <= height
            )
            fits, too_big = (size, too_big) if is_narrow and is_low else (fits, size)
        return fits

    def _picture(self, text: str, look: _Look) -> Picture:
        """The cache is never emptied at once, so that a running score spoils no other text."""
        picture = self._set.pop((text, look), None)
        if picture is None:
            picture = Picture.of(
                _decorated(_letters(text, self._font(look.face, look.size), look), look)
            )
            self._pixels += _cost(picture)
            while self._set and self._pixels > _CACHED_PIXELS:
                self._pixels -= _cost(self._set.pop(next(iter(self._set))))
        self._set[text, look] = picture
        return picture


def _cost(picture: Picture) -> int:
    return math.prod(picture.size) + 1000


def _with_defaults(given: dict[str, Any]) -> dict[str, Any]:
    for name in given:
        if name not in _DEFAULTS:
            raise TypeError(unknown("text option", name, _DEFAULTS))
    return _DEFAULTS | {name: value for name, value in given.items() if value is not None}


def _face(options: dict[str, Any]) -> _Face:
    styles = (bool(options[name]) for name in ("bold", "italic", "underline"))
    return _Face(options["fontname"], options["sysfontname"], *styles)


def _placing(pos: Any, options: dict[str, Any]) -> tuple[list[float], list[float]]:
    """The point that was given, and the fractions of the text's size that land on it."""
    place: list[Any] = [None, None] if pos is None else list(point_of(pos))
    fractions = list(point_of(options["anchor"] or (0, 0)))
    for name, point in POINTS.items():
        if options[name] is not None:
            place, fractions = list(point_of(options[name])), list(point)
    for name, (axis, fraction) in EDGES.items():
        if options[name] is not None:
            place[axis], fractions[axis] = number_of(options[name]), fraction
    if None in place:
        raise ValueError(
            f"{here()}: The text needs a place, such as (10, 20) or center=(400, 300)."
        )
    return place, fractions


def _wrapped(text: str, font: Font, width: float | None) -> list[str]:
    lines = []
    for paragraph in text.replace("\t", "    ").replace("\0", "").split("\n"):
        line, *words = paragraph.rstrip(" ").split(" ")
        for word in words:
            if (
                width is not None
                and word
                and line.strip()
                and font.size(f"{line} {word}")[0] > width
            ):
                lines.append(line.rstrip(" "))
                line = word
            else:
                line = f"{line} {word}"
        lines.append(line)
    return lines


def _letters(text: str, font: Font, look: _Look) -> Surface:
    rows = []
    for line in _wrapped(text, font, look.wrap):
        if not font.size(line)[0]:
            rows.append(Surface((0, font.get_height()), pygame.SRCALPHA, 32))
            continue
        row = with_alpha(font.render(line, look.antialias, "white" if look.gcolor else look.color))
        # pygame-ce pads a row to the font's line size, which would move centred text.
        row = row.subsurface(row.get_rect().clip((0, 0), font.size(line))).copy()
        if look.gcolor:
            ascent = font.get_ascent()
            shades = gradient(row.size, look.color, look.gcolor, ascent / 2, ascent)
            row.blit(shades, special_flags=pygame.BLEND_RGB_MULT)
        rows.append(row)
    if len(rows) == 1 and rows[0].width:
        return rows[0]
    step, width = font.get_linesize() * look.lineheight, max(1, *(row.width for row in rows))
    height = max(1, round(step * (len(rows) - 1)) + rows[-1].height)
    block = Surface((width, height), pygame.SRCALPHA, 32)
    for number, row in enumerate(rows):
        block.blit(row, (round(look.align * (width - row.width)), round(number * step)))
    return block


def _decorated(letters: Surface, look: _Look) -> Surface:
    if reach := look.outline:
        span = range(-reach, reach + 1)
        ring = [(x, y) for x in span for y in span if reach - 1 < math.hypot(x, y) <= reach + 0.5]
        letters = _backed(letters, look.ocolor, ring, look.is_hollow)
    if look.shadow:
        letters = _backed(letters, look.scolor, [look.shadow], look.is_hollow and not reach)
    if look.background is None:
        return letters
    ground = Surface(letters.size, pygame.SRCALPHA, 32)
    ground.fill(look.background)
    ground.blit(letters)
    return ground


def _backed(
    letters: Surface, color: Rgb, offsets: list[tuple[int, int]], is_hollow: bool
) -> Surface:
    """The letters over copies of their shape in another colour, on a surface that holds them all."""
    shape = letters.copy()
    shape.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    shape.fill(color, special_flags=pygame.BLEND_RGB_ADD)
    whole = letters.get_rect().unionall([(offset, letters.size) for offset in offsets])
    backed = Surface(whole.size, pygame.SRCALPHA, 32)
    backed.fblits([(shape, (x - whole.x, y - whole.y)) for x, y in offsets])
    if is_hollow:
        shape.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
        backed.blit(shape, (-whole.x, -whole.y), special_flags=pygame.BLEND_RGBA_SUB)
    else:
        backed.blit(letters, (-whole.x, -whole.y))
    return backed
