"""AngelCode's BMFont: pages of pictures, and a description as text or XML."""

from __future__ import annotations

import re
from collections import defaultdict
from copy import copy
from itertools import pairwise
from math import ceil, floor, isfinite
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image, ImageChops

from .._storage.files import decode_exactly
from .pictures import scaled, slanted, thickened
from .properties import visible_part
from .typeface import NO_GLYPHS, Glyphs, Shaping, Typeface

MAX_NUMBER = 16384
_ATTRIBUTE = re.compile(r'(\w+)\s*=\s*(?:"([^"]*)"|(\S+))')
_ENCODING = re.compile(r"""(?:encoding|charset)\s*=\s*["']?(\w[\w-]*)""")
_PACKED_CHANNELS = {1: "B", 2: "G", 4: "R", 8: "A"}
_CHANNEL_KEYS = {"A": "alphaChnl", "R": "redChnl", "G": "greenChnl", "B": "blueChnl"}
_LETTER, _LETTER_AND_OUTLINE, _ALL_ONES = 0, 2, 4
"""What those keys say that a channel holds."""
_CODE_PAGES = {
    "EASTEUROPE": "cp1250", "RUSSIAN": "cp1251", "GREEK": "cp1253", "TURKISH": "cp1254",
    "HEBREW": "cp1255", "ARABIC": "cp1256", "BALTIC": "cp1257", "THAI": "cp874",
    "SHIFTJIS": "cp932", "GB2312": "cp936", "HANGUL": "cp949", "CHINESEBIG5": "cp950",
}  # fmt: skip

_Tag = dict[str, str]


class _Glyph(NamedTuple):
    page: int
    channel: int
    area: tuple[int, int, int, int]
    left: float
    top: float
    advance: float


def _tags(data: bytes) -> dict[str, list[_Tag]]:
    tags = defaultdict(list)
    named = _ENCODING.search(data[:500].decode("latin-1"))
    text = decode_exactly(data, named and _CODE_PAGES.get(named[1].upper(), named[1]))
    if text.lstrip().startswith("<"):
        try:
            elements = ElementTree.fromstring(text.strip()).iter()
        except ElementTree.ParseError as error:
            raise ValueError(f"its XML is broken: {error}") from None
        for element in elements:
            tags[element.tag].append(element.attrib)
    else:
        for line in filter(str.strip, re.split("[\r\n]", text)):
            pairs = _ATTRIBUTE.findall(line)
            tags[line.split()[0]].append({name: a or b for name, a, b in pairs})
    for needed in ("common", "page", "char"):
        if not tags[needed]:
            raise ValueError(f"it has no {needed!r} line")
    return tags


def _number(tag: _Tag, name: str, default: float | None = None, most: int = MAX_NUMBER) -> float:
    if name not in tag and default is not None:
        return default
    try:
        if isfinite(number := float(tag[name])) and abs(number) <= most:
            return number
    except (KeyError, ValueError):
        pass
    line = " ".join(f"{key}={value}" for key, value in tag.items())
    raise ValueError(f"{name} must be a number up to {most:,} in {line[:120]!r}")


def _code(tag: _Tag, name: str) -> int:
    return int(_number(tag, name, most=0x10FFFF))


def _character(tag: _Tag, name: str, info: _Tag) -> str:
    """Without Unicode, an id is a byte of one of Windows' code pages."""
    if (code := _code(tag, name)) < 256 and info.get("unicode") == "0":
        code_page = _CODE_PAGES.get(info.get("charset", "").upper(), "cp1252")
        return bytes([code]).decode(code_page, "ignore") or chr(code)
    return chr(code)


def _page(path: Path) -> Image.Image:
    try:
        with Image.open(path) as file:
            return file.convert("RGBA")
    except FileNotFoundError:
        raise ValueError(f"its page {path} is missing") from None
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise ValueError(f"its page {path} is damaged, or is not a picture") from None


def _white(alpha: Image.Image) -> Image.Image:
    image = Image.new("RGBA", alpha.size, "white")
    image.putalpha(alpha)
    return image


def _from_channel(channel: Image.Image, content: float) -> Image.Image:
    """If it holds an outline too, its lower half is that, which is drawn in black."""
    if content != _LETTER_AND_OUTLINE:
        return _white(channel)
    ink, alpha = (
        channel.point(lambda n: max(0, 2 * n - 255)),
        channel.point(lambda n: min(255, 2 * n)),
    )
    return Image.merge("RGBA", (ink, ink, ink, alpha))


def _with_clear_ground(page: Image.Image) -> Image.Image:
    """A grey page with no clear pixel holds white letters on black."""
    red, green, blue, alpha = page.split()
    is_grey = not any(ImageChops.difference(red, other).getbbox() for other in (green, blue))
    return _white(red) if is_grey and alpha.getextrema()[0] == 255 else page


def _from_distances(page: Image.Image, field: _Tag) -> Image.Image:
    """A distance field's pixels say how far the letter's edge is, which lies at half their range."""
    red, green, blue, _ = page.split()
    low, high = ImageChops.darker(red, green), ImageChops.lighter(red, green)
    median = ImageChops.lighter(low, ImageChops.darker(high, blue))
    distances = median if "m" in field.get("fieldType", "") else _with_clear_ground(page).split()[3]
    steepness = _number(field, "distanceRange", 4)
    return _white(
        distances.point(
            [min(255, max(0, round((n - 127.5) * steepness + 127.5))) for n in range(256)]
        )
    )


class BMFont(Typeface):
    def __init__(self, path: Path, data: bytes) -> None:
        """Raises ValueError with what is wrong, as the end of a sentence."""
        tags = _tags(data)
        common, self.path = tags["common"][0], path
        height = _number(common, "lineHeight")
        self._base = _number(common, "base", height)
        # A negative size says that it is the height of the letters, and not of their cell.
        self._size = abs(_number(info := next(iter(tags["info"]), {}), "size", 0)) or height
        if self._size < 1 or height <= 0:
            raise ValueError("its size and lineHeight must be 1 or more")
        self.line = height / self._size, self._base / self._size
        self._page_files = {
            _code({"id": "0"} | tag, "id"): path.parent / tag.get("file", "").replace("\\", "/")
            for tag in tags["page"]
        }
        self.pages = list(self._page_files.values())
        self._is_packed = bool(_number(common, "packed", 0))
        self._pages = {number: _page(file) for number, file in self._page_files.items()}
        self._contents = {name: _number(common, key, -1) for name, key in _CHANNEL_KEYS.items()}
        if fields := tags["distanceField"]:
            self._pages = {n: _from_distances(page, fields[0]) for n, page in self._pages.items()}
        elif not self._is_packed:
            self._pages = {number: self._unpacked(page) for number, page in self._pages.items()}
        # The id -1 is the picture for missing characters, which other fonts supply here.
        known = (tag for tag in tags["char"] if _code(tag, "id") >= 0)
        self._glyphs = {_character(tag, "id", info): self._glyph(tag) for tag in known}
        self._kerning = {
            _character(tag, "first", info) + _character(tag, "second", info): _number(tag, "amount")
            for tag in tags["kerning"]
            if min(_code(tag, "first"), _code(tag, "second")) >= 0
        }
        alphas = (page.getchannel("A").histogram() for page in self._pages.values())
        self._is_solid = not any(any(counts[1:255]) for counts in alphas)
        self._emboldening, self._is_slanted = 0, False

    def _unpacked(self, page: Image.Image) -> Image.Image:
        """As a picture, if its letters are in just one channel."""
        contents = self._contents
        if contents["A"] == _LETTER_AND_OUTLINE:
            return _from_channel(page.getchannel("A"), contents["A"])
        names = [name for name in "RGB" if contents[name] in (_LETTER, _LETTER_AND_OUTLINE)]
        if contents["A"] == _ALL_ONES and len(names) == 1:
            return _from_channel(page.getchannel(names[0]), contents[names[0]])
        return _with_clear_ground(page)

    def _glyph(self, tag: _Tag) -> _Glyph:
        x, y, width, height = (round(_number(tag, name)) for name in ("x", "y", "width", "height"))
        page, channel = (int(_number(tag, name, 0)) for name in ("page", "chnl"))
        if page not in self._pages:
            raise ValueError(f"character {tag['id']} is on page {page}, which it does not list")
        sheet = self._pages[page]
        if min(width, height) > 0 and (x >= sheet.width or y >= sheet.height):
            raise ValueError(f"character {tag['id']} lies outside {self._page_files[page].name}")
        area = x, y, x + max(0, width), y + max(0, height)
        left, top = _number(tag, "xoffset", 0), _number(tag, "yoffset", 0) - self._base
        return _Glyph(page, channel, area, left, top, _number(tag, "xadvance", width))

    @property
    def em(self) -> float:
        return self._size

    @property
    def pixel(self) -> float:
        return 1 / self._size if self._is_solid else 0

    def has(self, character: str) -> bool:
        return character in self._glyphs

    def styled(self, bold: bool, italic: bool) -> Typeface:
        other = copy(self)
        other._emboldening = max(1, round(self._size / 24)) if bold else 0
        other._is_slanted = italic
        return other

    def _placed(self, text: str, shaping: Shaping) -> tuple[list[tuple[_Glyph, float]], float]:
        letters = [c for c in (text if text.isascii() else visible_part(text)) if self.has(c)]
        placed, x = [], 0.0
        for letter, after in pairwise([*letters[:: -1 if shaping.is_rtl else 1], "\0"]):
            placed.append((glyph := self._glyphs[letter], x))
            x += glyph.advance + self._emboldening + self._kerning.get(letter + after, 0)
        return placed, x

    def advance(self, text: str, shaping: Shaping) -> float:
        return self._placed(text, shaping)[1]

    def _picture(self, glyph: _Glyph) -> Image.Image:
        picture = self._pages[glyph.page].crop(glyph.area)
        if self._is_packed and (name := _PACKED_CHANNELS.get(glyph.channel)):
            return _from_channel(picture.getchannel(name), self._contents[name])
        return picture

    def draw(self, text: str, shaping: Shaping, size: float, shift: float, sharp: bool) -> Glyphs:
        parts = [
            (self._picture(glyph), x + glyph.left, glyph.top)
            for glyph, x in self._placed(text, shaping)[0]
            if glyph.area[0] < glyph.area[2] and glyph.area[1] < glyph.area[3]
        ]
        if not parts:
            return NO_GLYPHS
        left, top = floor(min(x for _, x, _ in parts)), floor(min(y for _, _, y in parts))
        right = ceil(max(x + picture.width for picture, x, _ in parts))
        bottom = ceil(max(y + picture.height for picture, _, y in parts))
        sheet = Image.new("RGBA", (right - left, bottom - top))
        for picture, x, y in parts:
            sheet.alpha_composite(picture, (round(x - left), round(y - top)))
        if self._emboldening:
            sheet = thickened(sheet, self._emboldening)
        if self._is_slanted:
            sheet, moved = slanted(sheet, top)
            left += moved
        scale = size / self._size
        if sharp or scale == 1 or (self._is_solid and scale % 1 == 0):
            return scaled(sheet, left, top, scale, 0, sharp=True)
        return scaled(sheet, left, top, scale, shift, sharp=False)
