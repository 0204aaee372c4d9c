"""Colours, as names, hex strings or channel values."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from .color_names import HEX_BY_NAME
from .errors import unknown

Color: TypeAlias = str | Iterable[float]
"""A name such as "skyblue", "#87ceeb", (135, 206, 235), or the last two with an alpha."""
FixedColor: TypeAlias = str | tuple[float, ...]
RGBA: TypeAlias = tuple[int, int, int, int]
PACKED_WHITE = 0xFFFFFFFF


def check_color(color: Color) -> FixedColor:
    """The colour as it was passed, but immutable, so that a frame can keep it."""
    try:
        fixed = color if isinstance(color, str) else tuple(color)
        rgba(fixed)
    except TypeError:
        raise TypeError(
            f"A colour is a name, a hex string or (red, green, blue), not {color!r}."
        ) from None
    return fixed


@lru_cache(maxsize=4096)
def rgba(color: FixedColor) -> RGBA:
    if isinstance(color, str):
        return _from_hex(color) if color.startswith("#") else _from_name(color)
    if len(color) in (3, 4):
        try:  # Games make new colours in every tick, and this checks whole numbers all at once.
            red, green, blue, alpha = (bytes(color) + b"\xff")[:4]  # type: ignore[arg-type]
            return red, green, blue, alpha
        except (TypeError, ValueError):
            if min(color) >= 0 and max(color) <= 255 and (total := sum(color)) == total:
                red, green, blue, alpha = map(round, (*color, 255)[:4])
                return red, green, blue, alpha
    if len(color) not in (3, 4) or not all(map(_is_channel, color)):
        raise ValueError(f"A colour is three or four numbers from 0 to 255, not {color!r}.")
    red, green, blue, alpha = map(to_channel, (*color, 255)[:4])
    return red, green, blue, alpha


def packed_color(color: FixedColor) -> int:
    """As one number, with red in its lowest byte."""
    return int.from_bytes(rgba(color), "little")


def opaque(color: FixedColor) -> RGBA:
    red, green, blue, _ = rgba(color)
    return red, green, blue, 255


def to_channel(number: float) -> int:
    return min(255, max(0, round(number)))


def _is_channel(number: float) -> bool:
    """A fraction somewhat past the ends is a tween's overshoot, and no mistake."""
    return 0 <= number <= 255 or (-128 < number < 384 and number % 1 != 0)


def _from_name(name: str) -> RGBA:
    found = HEX_BY_NAME.get(name.replace(" ", "").lower())
    if found is None:
        raise ValueError(unknown("colour", name, HEX_BY_NAME))
    return _from_hex(f"#{found}")


def _from_hex(text: str) -> RGBA:
    digits = text[1:]
    if len(digits) not in (3, 4, 6, 8) or digits.strip("0123456789abcdefABCDEF"):
        raise ValueError(f"The colour {text!r} is not #rgb, #rgba, #rrggbb or #rrggbbaa.")
    if len(digits) <= 4:
        digits = "".join(digit * 2 for digit in digits)
    red, green, blue, alpha = bytes.fromhex(digits + "ff")[:4]
    return red, green, blue, alpha
