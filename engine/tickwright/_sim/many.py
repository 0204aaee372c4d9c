"""Checking and packing the arrays of `draw_many`."""

from typing import Any

import numpy

from .._base.colors import check_color, rgba
from .._frame.arrays import Array
from .._frame.calls import ImageCall, ManyCall
from .styles import ImageStyle, check_extent, check_style

_FIELDS = {"angle": "angles", "scale": "scales", "opacity": "opacities", "tint": "tints"}
_WIDTHS: dict[str, list[tuple[int, ...]]] = {
    "angle": [()],
    "scale": [(), (2,)],
    "opacity": [()],
    "tint": [(3,), (4,)],
}


def many_call(image: str, positions: Any, facing_right: Any, style: Any) -> ManyCall | None:
    if isinstance(facing_right, numpy.ndarray) and facing_right.size > 1:
        raise TypeError("facing_right is one value for all the rows. Make a call for each way.")
    rows = numpy.asarray(positions, numpy.float64)
    if rows.size and (rows.ndim != 2 or rows.shape[1] != 2):
        raise ValueError(f"positions must have the shape (N, 2), not {rows.shape}.")
    count = rows.size // 2
    arrays = {n: style.pop(n) for n in _FIELDS if n in style and _is_array(n, style[n], count)}
    each = ImageCall(image, 0, 0, bool(facing_right), **check_style(style, ImageStyle))
    if not count:
        return None
    if numpy.count_nonzero(numpy.isnan(rows)):
        raise ValueError(f"Can't draw {image!r}: row {numpy.isnan(rows).argmax() // 2} is NaN.")
    packed = {_FIELDS[name]: _packed(name, values, count) for name, values in arrays.items()}
    return ManyCall(each, rows.tobytes(), each.layer, each.depth, **packed)


def _is_array(name: str, value: Any, count: int) -> bool:
    """Or else it is one value for all, as a colour's channels are, and a pair of scales."""
    if isinstance(value, str) or not hasattr(value, "__len__") or getattr(value, "ndim", 1) == 0:
        return False
    if name in ("angle", "opacity") or not len(value) or hasattr(next(iter(value)), "__len__"):
        return True
    is_for_two_rows = count == 2 and isinstance(value, numpy.ndarray)
    return name == "scale" and (len(value) != 2 or is_for_two_rows)


def _packed(name: str, values: Any, count: int) -> bytes:
    if name == "tint" and getattr(values, "dtype", numpy.dtype(object)).kind not in "iuf":
        values = [rgba(check_color(each)) for each in values]
    try:
        array: Array = numpy.asarray(values, numpy.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise TypeError(f"{name} must be an array of numbers: {error}") from None
    if array.shape not in (shapes := [(count, *width) for width in _WIDTHS[name]]):
        raise ValueError(
            f"{name} needs a row for each of the {count} positions, so its shape must be "
            f"{' or '.join(map(str, shapes))}, not {array.shape}."
        )
    least, most = float(array.min()), float(array.max())
    if not -1e300 < least <= most < 1e300:
        row = numpy.argwhere(~(abs(array) < 1e300))[0][0]
        raise ValueError(f"{name} must be finite, but its row {row} is {array[row]}.")
    if name == "scale":
        check_extent(least, name)
    if name != "tint":
        return array.tobytes()
    if least < 0 or most > 255:
        check_color(tuple(array[((array < 0) | (array > 255)).any(axis=1).argmax()].tolist()))
    channels = numpy.full((count, 4), 255, numpy.uint8)
    channels[:, : array.shape[1]] = array.round().clip(0, 255)
    return channels.tobytes()
