"""Glyphs that a font holds as pixels, brought to any size."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageChops

from .typeface import NO_GLYPHS, Glyphs


def scaled(
    image: Image.Image, left: float, top: float, scale: float, shift: float, sharp: bool
) -> Glyphs:
    """`image` is "L" or "RGBA", with its top left at that offset in its own pixels."""
    if not (image.width and image.height):
        return NO_GLYPHS
    x, y = floor(left * scale + shift), floor(top * scale)
    width = ceil((left + image.width) * scale + shift) - x
    height = ceil((top + image.height) * scale) - y
    margin = ceil(1 / scale) + 1
    padded = image.crop((-margin, -margin, image.width + margin, image.height + margin))
    from_x, from_y = (x - shift) / scale - left + margin, y / scale - top + margin
    box = from_x, from_y, from_x + width / scale, from_y + height / scale
    kinds = Image.Resampling
    way = kinds.NEAREST if sharp else kinds.HAMMING if scale < 1 else kinds.BILINEAR
    if image.mode == "L":
        return Glyphs(padded.resize((width, height), way, box).tobytes(), (width, height), x, y)
    result = padded.convert("RGBa").resize((width, height), way, box)
    return Glyphs(result.tobytes("raw", "BGRa"), result.size, x, y, "tinted")


def glyphs_from_pngs(
    pngs: Sequence[tuple[bytes, tuple[float, float, float, float]]], sharp: bool
) -> Glyphs:
    """Colour emoji. Each comes with the left, top, right and bottom that it is to fill."""
    try:
        images = [Image.open(BytesIO(png)).convert("RGBA") for png, _ in pngs]
    except (OSError, SyntaxError):
        return NO_GLYPHS
    lefts, tops, rights, bottoms = zip(*(box for _, box in pngs), strict=True)
    scale = (rights[0] - lefts[0]) / images[0].width
    left, top = min(lefts), min(tops)
    sheet = Image.new(
        "RGBA", (ceil((max(rights) - left) / scale), ceil((max(bottoms) - top) / scale))
    )
    for image, x, y in zip(images, lefts, tops, strict=True):
        sheet.alpha_composite(image, (round((x - left) / scale), round((y - top) / scale)))
    return scaled(sheet, left / scale, top / scale, scale, 0, sharp)._replace(kind="color")


def hardened(mask: Glyphs) -> Glyphs:
    """With no grey. A stroke that is thinner than a pixel keeps its darkest ones."""
    import numpy  # Most pixel fonts need no help from another font.

    if 0 in mask.size:
        return mask
    levels = numpy.frombuffer(mask.data, numpy.uint8).reshape(mask.size[::-1])
    around, is_solid = numpy.pad(levels, 1), levels >= 128
    sides = (around[:-2, 1:-1], around[2:, 1:-1]), (around[1:-1, :-2], around[1:-1, 2:])
    for (before, after), along in sides, sides[::-1]:
        is_fringe = (numpy.maximum(*along) >= 128) & (numpy.minimum(*along) < 24)
        is_solid |= (levels > before) & (levels >= after) & (levels >= 52) & ~is_fringe
    return mask._replace(data=(is_solid * numpy.uint8(255)).tobytes())


def thickened(image: Image.Image, pixels: int) -> Image.Image:
    """Rightward. The lighter pixel wins, so that a dark outline does not cover its letter."""
    image = image.crop((0, 0, image.width + pixels, image.height))
    for _ in range(pixels):
        image = ImageChops.lighter(image, image.crop((-1, 0, image.width - 1, image.height)))
    return image


def slanted(image: Image.Image, top: int) -> tuple[Image.Image, int]:
    """Sheared about the baseline by whole pixels, and how far its left edge moved."""
    shifts = [-(top + row) // 4 for row in range(image.height)]
    result = Image.new(image.mode, (image.width + shifts[0] - shifts[-1], image.height))
    for row, shift in enumerate(shifts):
        result.paste(image.crop((0, row, image.width, row + 1)), (shift - shifts[-1], row))
    return result, shifts[-1]
