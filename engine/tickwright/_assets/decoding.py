"""Pixels through Pillow, which is imported only when some are needed."""

import io
import struct
from contextlib import suppress
from typing import Any

from PIL import Image as Pillow
from PIL import ImageOps

from .._frame.images import Bitmap, Image

_PHOTO_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "AVIF")
_END_OF_JPEG = b"\xff\xd9"


def decode_photo(data: bytes) -> tuple[tuple[int, int], bytes] | None:
    """As an image viewer shows it: upright, and in sRGB. None if it is no such file, or is damaged."""
    if data.startswith(b"\xff\xd8") and not data.endswith(_END_OF_JPEG):  # Viewers do without it.
        data += _END_OF_JPEG
    try:
        with Pillow.open(io.BytesIO(data), formats=_PHOTO_FORMATS) as photo:
            photo.load()
            # Once it has turned the pixels, Pillow rewrites the tags, and a wrong one makes it raise.
            with suppress(TypeError, ValueError, AttributeError, struct.error):
                ImageOps.exif_transpose(photo, in_place=True)
            return photo.size, _straight(_in_srgb(photo)).tobytes()
    except (OSError, ValueError, SyntaxError, RuntimeError, Pillow.DecompressionBombError):
        return None


def _in_srgb(photo: Pillow.Image) -> Pillow.Image:
    profile = photo.info.get("icc_profile")
    if profile and photo.mode in ("P", "PA"):
        photo = photo.convert("RGBA")
    if profile and photo.mode in ("RGB", "RGBA", "CMYK", "L"):
        from PIL import ImageCms

        mode = "RGBA" if photo.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):  # Viewers ignore a damaged profile too.
            srgb: Any = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(photo, io.BytesIO(profile), srgb, outputMode=mode)
                or photo
            )
    return photo


def _straight(picture: Pillow.Image) -> Pillow.Image:
    if picture.mode.startswith("I"):  # Sixteen bits of grey would be clipped, and not scaled.
        picture = picture.convert("I").point(lambda level: level / 256).convert("L")
    elif picture.mode == "F":  # White is 1.
        picture = picture.point(lambda level: level * 255).convert("L")
    return picture.convert("RGBA")


def picture_of(bitmap: Bitmap) -> Pillow.Image:
    """With straight alpha."""
    if bitmap.format != "PNG":
        return Pillow.frombytes("RGBA", bitmap.size, bitmap.data, "raw", bitmap.format)
    with Pillow.open(io.BytesIO(bitmap.data), formats=["PNG"]) as file:
        return _straight(file)


def turned_back(image: Image, sheet: Pillow.Image, name: str) -> Bitmap:
    """The image, which lies in its sheet turned a quarter clockwise, as it was before that."""
    (x, y, width, height), part = image.area, Pillow.new("RGBA", image.size)
    part.paste(sheet.crop((x, y, x + width, y + height)), image.offset)
    part = part.transpose(Pillow.Transpose.ROTATE_90)
    return Bitmap(name, part.size, part.tobytes())
