"""Pixels for the stand-ins. The export gives each image that is no plain PNG a twin that is."""

import hashlib
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy

TWINS = "/twins"
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
_PALETTE = 3


def twin_name(data: bytes) -> str:
    return f"{TWINS}/{hashlib.sha256(data).hexdigest()[:32]}.png"


def is_plain_png(data: bytes) -> bool:
    """Whether it has at most eight bits a channel, and is not interlaced."""
    return data.startswith(b"\x89PNG") and len(data) > 28 and data[24] <= 8 and not data[28]


def decode(file: Any) -> Any:
    """Rows of red, green, blue and straight alpha, from a path or an open file."""
    data = file.read() if hasattr(file, "read") else Path(file).read_bytes()
    if (twin := Path(twin_name(data))).exists():
        data = twin.read_bytes()
    if not is_plain_png(data):
        raise ValueError(
            "in a browser, an image that is no plain PNG must be one of the game's files"
        )
    try:
        return _decoded_png(data)
    except (zlib.error, struct.error, KeyError, IndexError) as error:
        raise ValueError(f"it is a damaged PNG ({error})") from None


def _decoded_png(data: bytes) -> Any:
    from _tickwright_js import unfilter  # type: ignore[import-not-found]

    chunks, start = dict[bytes, bytearray](), 8
    while b"IEND" not in chunks:
        length, name = struct.unpack_from(">I4s", data, start)
        chunks.setdefault(name, bytearray()).extend(data[start + 8 : start + 8 + length])
        start += length + 12
    width, height, depth, kind = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    count, key = _CHANNELS[kind], chunks.get(b"tRNS", bytearray())
    length = -(-width * count * depth // 8)
    filtered = bytearray(zlib.decompress(chunks[b"IDAT"])[: height * (length + 1)])
    unfilter(filtered, length, count)
    rows = numpy.frombuffer(filtered, numpy.uint8).reshape(height, length + 1)[:, 1:]
    if depth < 8:
        shifts = numpy.arange(8 - depth, -1, -depth, dtype=numpy.uint8)
        rows = (rows[..., None] >> shifts & 2**depth - 1).reshape(height, -1)[:, :width]
    samples = rows.reshape(height, width, count)
    if kind == _PALETTE:
        palette = numpy.full((256, 4), 255, numpy.uint8)
        palette[: len(chunks[b"PLTE"]) // 3, :3] = numpy.reshape(chunks[b"PLTE"], (-1, 3))
        palette[: len(key), 3] = key
        return palette[samples[..., 0]]
    pixels = numpy.full((height, width, 4), 255, numpy.uint8)
    pixels[..., :3] = samples[..., : 3 if count > 2 else 1] * (255 // (2**depth - 1))
    if not count % 2:
        pixels[..., 3] = samples[..., -1]
    elif key:
        pixels[(samples == numpy.frombuffer(key, ">u2")).all(axis=2), 3] = 0
    return pixels


def nearest(pixels: Any, xs: Any, ys: Any) -> Any:
    """The pixels at those places, and clear ones beyond its edges."""
    padded = numpy.pad(pixels, ((1, 1), (1, 1), (0, 0)))
    rows, columns = (
        numpy.clip(places + 1, 0, side + 1).astype(numpy.intp)
        for places, side in zip((ys, xs), pixels.shape, strict=False)
    )
    return padded[rows, columns]
