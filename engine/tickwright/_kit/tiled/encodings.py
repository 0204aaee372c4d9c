"""A tile layer's data as numbers, from every encoding and compression."""

import base64
import zlib

import numpy
from numpy.typing import NDArray

from .nodes import Node


def decode(layer: Node, part: Node, width: int, height: int) -> NDArray[numpy.uint32]:
    """`part` is the layer itself or one of its chunks."""
    data, count = part.values.get("data"), width * height
    if not (data.strip() if isinstance(data, str) else data):
        return numpy.zeros((height, width), numpy.uint32)
    if isinstance(data, str) and layer.choice("encoding", ("csv", "base64"), "csv") == "base64":
        raw = _unpacked(layer, data, 4 * count)
        if len(raw) > 4 * count:
            raise layer.error(f"Its data unpacks to more than its {width}x{height} cells.")
        if len(raw) % 4:
            raise layer.error("Its data is damaged: it ends in the middle of a cell.")
        gids = numpy.frombuffer(raw, "<u4")
    elif isinstance(data, str):
        gids = _numbers(layer, data.strip().rstrip(",").split(","))
    elif isinstance(data, list):
        gids = _numbers(layer, data)
    elif isinstance(data, tuple):  # XML's <tile> elements may stop early.
        gids = numpy.pad(_numbers(layer, list(data)), (0, max(0, count - len(data))))
    else:
        raise layer.error("Its data is neither text nor a list.")
    if len(gids) != count:
        raise layer.error(f"Its data has {len(gids)} cells, and {width}x{height} needs {count}.")
    return gids.astype(numpy.uint32, copy=False).reshape(height, width)


def _numbers(layer: Node, items: list[object] | list[str]) -> NDArray[numpy.uint32]:
    try:
        gids = numpy.fromiter(map(float, items), numpy.float64, len(items))  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError) as error:
        raise layer.error(f"Its data is not all numbers: {str(error)[:80]}.") from None
    wrong = ~((gids >= 0) & (gids < 2**32) & (gids == numpy.floor(gids)))
    if wrong.any():
        raise layer.error(f"Its data holds {gids[wrong][0]:.12g}, which can't be a gid.")
    return gids.astype(numpy.uint32)


def _unpacked(layer: Node, text: str, size: int) -> bytes:
    """At most one byte more than `size`, so that a bomb is never unpacked."""
    compression = layer.choice("compression", ("", "zlib", "gzip", "zstd"), "")
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise layer.error(f"Its base64 data is damaged: {error}.") from None
    if not compression:
        return packed
    if compression == "zstd":
        return _from_zstd(layer, packed, size)
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        raw = unpacker.decompress(packed, size + 1)
    except zlib.error as error:
        raise layer.error(f"Its {compression} data is damaged: {error}.") from None
    if len(raw) <= size and not unpacker.eof:
        raise layer.error(f"Its {compression} data is damaged: it is cut short.")
    return raw


def _from_zstd(layer: Node, packed: bytes, size: int) -> bytes:
    try:
        import zstandard
    except ImportError:
        raise layer.error(
            "Its data is compressed with zstd, which needs: pip install 'tickwright[tiled]'. "
            "Or save the map with zlib compression."
        ) from None
    try:
        return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 1)
    except zstandard.ZstdError as error:
        raise layer.error(f"Its zstd data is damaged: {error}.") from None
