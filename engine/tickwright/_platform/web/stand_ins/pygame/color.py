"""`Color`."""

from __future__ import annotations

import colorsys
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, Self

from tickwright._base.colors import rgba

from .math import is_number

_HEX = re.compile(r"(?:#|0x)((?:[0-9a-f]{2}){3,4})", re.IGNORECASE)


def _byte(value: Any) -> int:
    if not is_number(value) or not 0 <= int(value) <= 255:
        raise ValueError("invalid color argument")
    return int(value)


def _channels(value: Any) -> list[int]:
    if isinstance(value, str):
        if match := _HEX.fullmatch(value):
            return [*bytes.fromhex(match[1]), 255][:4]
        if value.startswith("#"):
            raise ValueError("invalid color argument")
        return list(rgba(value))
    if isinstance(value, Color):
        return value._values.copy()
    if isinstance(value, int):
        if not 0 <= value < 2**32:
            raise ValueError("invalid color argument")
        return list(value.to_bytes(4))
    if not hasattr(value, "__len__"):
        raise TypeError(f"unable to interpret object of type {type(value).__name__!r} as a color")
    if len(value) == 1:
        return _channels(value[0])
    if len(value) not in (3, 4):
        raise ValueError("invalid color argument")
    return [*map(_byte, value), 255][:4]


def _channel(index: int) -> Any:
    return property(lambda self: self._values[index], lambda self, to: self.__setitem__(index, to))


def _within(values: Any, *limits: tuple[float, float]) -> list[float]:
    """The last of four may be left out."""
    pairs = zip(values, limits, strict=False)
    if not 3 <= len(values) <= len(limits) or not all(a <= n <= b for n, (a, b) in pairs):
        raise ValueError(f"invalid color value {values!r}")
    return [*values, limits[-1][1]][: len(limits)]


def _maker(model: str) -> Any:
    def make(cls: type[Color], *values: Any) -> Color:
        setattr(color := cls(0, 0, 0), model, values[0] if len(values) == 1 else values)
        return color

    return classmethod(make)


def _arithmetic(operation: Callable[[int, int], int]) -> Any:
    def apply(self: Color, other: Any) -> Any:
        if not isinstance(other, Color):
            return NotImplemented
        return type(self)(
            *(min(255, max(0, n)) for n in map(operation, self._values, other._values))
        )

    return apply


class Color:
    __slots__ = ("_length", "_values")
    __hash__ = None  # type: ignore[assignment]
    r, g, b, a = map(_channel, range(4))
    from_hsva, from_hsla, from_cmy = map(_maker, ("hsva", "hsla", "cmy"))
    from_i1i2i3, from_normalized, from_hex = map(_maker, ("i1i2i3", "normalized", "hex"))
    __add__, __sub__, __mul__ = map(_arithmetic, (operator.add, operator.sub, operator.mul))
    __floordiv__ = _arithmetic(lambda a, b: b and a // b)
    __mod__ = _arithmetic(lambda a, b: b and a % b)

    def __init__(self, *value: Any) -> None:
        self._values, self._length = _channels(value), 4

    def update(self, *value: Any) -> None:
        count = 3 if len(value) == 3 else 4
        self._values[:count] = _channels(value)[:count]

    def __getattr__(self, name: str) -> Any:
        """Swizzles, such as `rgb` and `bgra`."""
        if name.strip("rgba"):
            raise AttributeError(f"'pygame.color.Color' object has no attribute {name!r}")
        values = tuple(self._values["rgba".index(letter)] for letter in name)
        return Color(values) if len(values) == 4 else values

    def __setattr__(self, name: str, value: Any) -> None:
        if len(name) < 2 or name.strip("rgba"):
            super().__setattr__(name, value)
            return
        for letter, number in zip(name, list(value), strict=True):
            setattr(self, letter, number)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[int]:
        return iter(self._values[: self._length])

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice) and index < 0:
            raise IndexError("invalid index")
        return tuple(self)[index]

    def __contains__(self, value: Any) -> bool:
        if not isinstance(value, int):
            raise TypeError("'in <pygame.Color>' requires integer object")
        return value in tuple(self)

    def __setitem__(self, index: Any, value: Any) -> None:
        is_slice = isinstance(index, slice)
        self._values[index] = list(map(_byte, value)) if is_slice else _byte(operator.index(value))

    def __eq__(self, other: object) -> Any:
        try:
            if isinstance(other, Color | tuple):
                return self._values == _channels(other)
        except (TypeError, ValueError):
            pass
        return NotImplemented

    def __repr__(self) -> str:
        return "Color({}, {}, {}, {})".format(*self._values)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self._values)

    def __bytes__(self) -> bytes:
        return bytes(self._values)

    def __index__(self) -> int:
        return int.from_bytes(self._values)

    def __invert__(self) -> Self:
        return type(self)(*(255 - n for n in self._values))

    def copy(self) -> Self:
        return type(self)(self)

    __copy__ = copy

    def set_length(self, length: int) -> None:
        if not 1 <= length <= 4:
            raise ValueError("Length needs to be 1,2,3, or 4.")
        self._length = length

    def _set_fractions(self, *fractions: float) -> None:
        self._values[: len(fractions)] = (int(each * 255) & 255 for each in fractions)

    def normalize(self) -> tuple[float, ...]:
        return tuple(n / 255 for n in self._values)

    @property
    def normalized(self) -> tuple[float, ...]:
        return self.normalize()

    @normalized.setter
    def normalized(self, values: Any) -> None:
        self._values = [int(n * 255 + 0.5) for n in _within(values, *[(0, 1)] * 4)]

    @property
    def hex(self) -> str:
        return f"#{bytes(self).hex()}"

    @hex.setter
    def hex(self, text: str) -> None:
        if not _HEX.fullmatch(text):
            raise ValueError("invalid hex string")
        self._values = _channels(text)

    @property
    def hsva(self) -> tuple[float, ...]:
        *rgb, alpha = self.normalize()
        hue, saturation, value = colorsys.rgb_to_hsv(*rgb)
        return 360 * hue, 100 * saturation, 100 * value, 100 * alpha

    @hsva.setter
    def hsva(self, values: Any) -> None:
        hue, saturation, value, alpha = _within(values, (0, 360), *[(0, 100)] * 3)
        sector, part = int(hue / 60), hue / 60 % 1
        saturation, value = saturation / 100, value / 100
        low, falling, rising = (value * (1 - saturation * n) for n in (1, part, 1 - part))
        cycle = value, falling, low, low, rising, value
        self._set_fractions(*(cycle[(sector + shift) % 6] for shift in (0, 4, 2)), alpha / 100)

    @property
    def hsla(self) -> tuple[float, ...]:
        *rgb, alpha = self.normalize()
        hue, lightness, saturation = colorsys.rgb_to_hls(*rgb)
        return 360 * hue, 100 * saturation, 100 * lightness, 100 * alpha

    @hsla.setter
    def hsla(self, values: Any) -> None:
        hue, saturation, lightness, alpha = _within(values, (0, 360), *[(0, 100)] * 3)
        rgb = colorsys.hls_to_rgb(hue / 360, lightness / 100, saturation / 100)
        self._set_fractions(*rgb, alpha / 100)

    @property
    def cmy(self) -> tuple[float, ...]:
        return tuple(1 - n for n in self.normalize()[:3])

    @cmy.setter
    def cmy(self, values: Any) -> None:
        self._set_fractions(*(1 - n for n in _within(values, *[(0, 1)] * 3)))

    @property
    def i1i2i3(self) -> tuple[float, ...]:
        red, green, blue, _ = self.normalize()
        return (red + green + blue) / 3, (red - blue) / 2, (2 * green - red - blue) / 4

    @i1i2i3.setter
    def i1i2i3(self, values: Any) -> None:
        first, second, third = _within(values, (0, 1), (-0.5, 0.5), (-0.5, 0.5))
        blue = first - second - 2 * third / 3
        red = 2 * second + blue
        self._set_fractions(red, 3 * first - red - blue, blue)

    def correct_gamma(self, gamma: float) -> Self:
        levels = (min(1, n**gamma if n or gamma >= 0 else 1) for n in self.normalize())
        return type(self)(*(int(n * 255 + 0.5) for n in levels))

    def lerp(self, color: Any, amount: float) -> Self:
        if not -1e-6 <= amount <= 1 + 1e-6:
            raise ValueError("Argument 2 must be in range [0, 1]")
        pairs = zip(self._values, _channels(color), strict=True)
        return type(self)(*(int(a * (1 - amount) + b * amount + 0.5) for a, b in pairs))

    def grayscale(self) -> Self:
        grey = int(0.299 * self.r + 0.587 * self.g + 0.114 * self.b)
        return type(self)(grey, grey, grey, self.a)

    def premul_alpha(self) -> Self:
        return type(self)(*((n + 1) * self.a >> 8 for n in self._values[:3]), self.a)
