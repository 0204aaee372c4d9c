"""`Vector2`. Its arithmetic goes in the order of pygame's, so that the last digits agree."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, Self

_Operation = Callable[[float, float], Any]


def is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not hasattr(value, "__len__")


def _pair(value: Any) -> tuple[float, float] | None:
    if isinstance(value, Vector2):
        return value._x, value._y
    is_sequence = hasattr(value, "__len__") and not isinstance(value, dict | set)
    if is_sequence and len(value) == 2 and is_number(value[0]) and is_number(value[1]):
        return float(value[0]), float(value[1])
    return None


def _vector(value: Any) -> tuple[float, float]:
    if (pair := _pair(value)) is None:
        raise TypeError(f"Expected a vector of two numbers, not {value!r}.")
    return pair


def _real(value: Any) -> float:
    if not is_number(value):
        raise TypeError(f"must be real number, not {type(value).__name__}")
    return float(value)


class Vector2:
    __slots__ = ("_x", "_y", "epsilon")
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, x: Any = 0, y: Any = None) -> None:
        self.epsilon = 1e-6
        self.update(x, y)

    def update(self, x: Any = 0, y: Any = None) -> None:
        if isinstance(x, str) and x.startswith(("<Vector2(", "Vector2(")):
            x, y = map(float, x.strip("<>")[8:-1].split(","))
        pair = (_pair(x) or _pair((x, x))) if y is None else _pair((x, y))
        if pair is None:
            raise ValueError("Vector2 must be initialized with 2 real numbers or a sequence of 2")
        self._x, self._y = pair

    def _new(self, x: float, y: float) -> Self:
        made = object.__new__(type(self))
        made._x, made._y, made.epsilon = x, y, 1e-6
        return made

    def _become(self, other: Vector2) -> Self:
        if other is NotImplemented:
            return NotImplemented  # type: ignore[no-any-return]
        self._x, self._y = other._x, other._y
        return self

    @property
    def x(self) -> float:
        return self._x

    @x.setter
    def x(self, value: float) -> None:
        self._x = _real(value)

    @property
    def y(self) -> float:
        return self._y

    @y.setter
    def y(self, value: float) -> None:
        self._y = _real(value)

    @property
    def xy(self) -> Self:
        return self.copy()

    @xy.setter
    def xy(self, value: Any) -> None:
        self._x, self._y = _vector(value)

    @property
    def yx(self) -> Self:
        return self._new(self._y, self._x)

    @yx.setter
    def yx(self, value: Any) -> None:
        self._y, self._x = _vector(value)

    xx = property(lambda self: self._new(self._x, self._x))
    yy = property(lambda self: self._new(self._y, self._y))

    @property
    def angle_rad(self) -> float:
        return math.atan2(self._y, self._x)

    @property
    def angle(self) -> float:
        return math.degrees(self.angle_rad)

    def __len__(self) -> int:
        return 2

    def __iter__(self) -> Iterator[float]:
        return iter((self._x, self._y))

    def __contains__(self, value: Any) -> bool:
        return _real(value) in (self._x, self._y)

    def __getitem__(self, index: Any) -> Any:
        return [self._x, self._y][index]

    def __setitem__(self, index: Any, value: Any) -> None:
        numbers = [self._x, self._y]
        numbers[index] = value
        self._x, self._y = _vector(numbers)

    def __repr__(self) -> str:
        return f"Vector2({self._x:g}, {self._y:g})"

    def __str__(self) -> str:
        return f"[{self._x:g}, {self._y:g}]"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._x, self._y)

    def __bool__(self) -> bool:
        return self._x != 0 or self._y != 0

    def __eq__(self, other: object) -> bool:
        pair = _pair(other)
        return pair is not None and all(
            abs(a - b) < self.epsilon for a, b in zip(self, pair, strict=True)
        )

    def __neg__(self) -> Self:
        return self._new(-self._x, -self._y)

    def __round__(self, ndigits: int | None = None) -> Self:
        """Halves go away from zero."""
        scale = 10.0 ** (ndigits or 0)
        return self._new(*(math.copysign((abs(n) * scale + 0.5) // 1, n) / scale for n in self))

    def __add__(self, other: Any) -> Any:
        pair = _pair(other)
        return self._new(self._x + pair[0], self._y + pair[1]) if pair else NotImplemented

    def __sub__(self, other: Any) -> Any:
        pair = _pair(other)
        return self._new(self._x - pair[0], self._y - pair[1]) if pair else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        pair = _pair(other)
        return self._new(pair[0] - self._x, pair[1] - self._y) if pair else NotImplemented

    def __mul__(self, other: Any) -> Any:
        if is_number(other):
            return self._new(self._x * float(other), self._y * float(other))
        return self.dot(other) if _pair(other) else NotImplemented

    def __truediv__(self, other: Any) -> Any:
        return self * (1 / float(other)) if is_number(other) else NotImplemented

    def __floordiv__(self, other: Any) -> Any:
        if not is_number(other):
            return NotImplemented
        factor = 1 / float(other)
        return self._new(self._x * factor // 1, self._y * factor // 1)

    __radd__, __rmul__ = __add__, __mul__

    def __iadd__(self, other: Any) -> Any:
        return self._become(self.__add__(other))

    def __isub__(self, other: Any) -> Any:
        return self._become(self.__sub__(other))

    def __imul__(self, other: Any) -> Any:
        return self._become(self * other) if is_number(other) else self.__mul__(other)

    def __itruediv__(self, other: Any) -> Any:
        return self._become(self.__truediv__(other))

    def __ifloordiv__(self, other: Any) -> Any:
        return self._become(self.__floordiv__(other))

    def copy(self) -> Self:
        return self._new(self._x, self._y)

    __copy__ = __pos__ = copy

    def dot(self, other: Any) -> float:
        x, y = _vector(other)
        return self._x * x + self._y * y

    def cross(self, other: Any) -> float:
        x, y = _vector(other)
        return self._x * y - self._y * x

    def length_squared(self) -> float:
        return self._x * self._x + self._y * self._y

    def length(self) -> float:
        return math.sqrt(self.length_squared())

    magnitude, magnitude_squared = length, length_squared

    def distance_squared_to(self, other: Any) -> float:
        x, y = _vector(other)
        return (x - self._x) * (x - self._x) + (y - self._y) * (y - self._y)

    def distance_to(self, other: Any) -> float:
        return math.sqrt(self.distance_squared_to(other))

    def normalize(self) -> Self:
        if not (length := self.length()):
            raise ValueError("Can't normalize Vector of length zero")
        return self._new(self._x / length, self._y / length)

    def normalize_ip(self) -> None:
        self._become(self.normalize())

    def is_normalized(self) -> bool:
        return abs(self.length_squared() - 1) < self.epsilon

    def scale_to_length(self, length: float) -> None:
        if (old := self.length()) < self.epsilon:
            raise ValueError("Cannot scale a vector with zero length")
        self._become(self * (length / old))

    def clamp_magnitude(self, *limits: float) -> Self:
        low, high = (0, *limits) if len(limits) == 1 else limits
        if low > high or low < 0:
            raise ValueError("The lengths must not be negative, and the least must come first")
        squared, factor = self.length_squared(), 1.0
        if not squared and low > 0:
            raise ValueError(
                "Cannot clamp a vector with zero length to a min_length greater than 0"
            )
        if squared > high * high:
            factor = high / math.sqrt(squared)
        if squared < low * low:
            factor = low / math.sqrt(squared)
        return self._new(self._x * factor, self._y * factor)

    def clamp_magnitude_ip(self, *limits: float) -> None:
        self._become(self.clamp_magnitude(*limits))

    def rotate_rad(self, angle: float) -> Self:
        angle, x, y = math.fmod(angle, math.tau), self._x, self._y
        angle += math.tau if angle < 0 else 0
        if math.fmod(angle + self.epsilon, math.pi / 2) < 2 * self.epsilon:
            quarters = int((angle + self.epsilon) / (math.pi / 2)) % 4
            return self._new(*((x, y), (-y, x), (-x, -y), (y, -x))[quarters])
        sine, cosine = math.sin(angle), math.cos(angle)
        return self._new(cosine * x - sine * y, sine * x + cosine * y)

    def rotate(self, angle: float) -> Self:
        return self.rotate_rad(math.radians(angle))

    def rotate_ip(self, angle: float) -> None:
        self._become(self.rotate(angle))

    def rotate_rad_ip(self, angle: float) -> None:
        self._become(self.rotate_rad(angle))

    rotate_ip_rad = rotate_rad_ip

    def angle_to(self, other: Any) -> float:
        x, y = _vector(other)
        return math.degrees(math.atan2(y, x) - self.angle_rad)

    def as_polar(self) -> tuple[float, float]:
        return self.length(), self.angle

    def from_polar(self, polar: Any) -> None:
        length, angle = _vector(polar)
        angle = math.radians(angle)
        self._x, self._y = length * math.cos(angle), length * math.sin(angle)

    def reflect(self, normal: Any) -> Self:
        x, y = _vector(normal)
        if (squared := x * x + y * y) < self.epsilon:
            raise ValueError("Normal must not be of length zero.")
        x, y = x / math.sqrt(squared), y / math.sqrt(squared)
        along = self.dot((x, y))
        return self._new(self._x - 2 * x * along, self._y - 2 * y * along)

    def reflect_ip(self, normal: Any) -> None:
        self._become(self.reflect(normal))

    def project(self, other: Any) -> Self:
        x, y = _vector(other)
        if (squared := x * x + y * y) < self.epsilon:
            raise ValueError("Cannot project onto a vector with zero length")
        factor = self.dot(other) / squared
        return self._new(x * factor, y * factor)

    def move_towards(self, target: Any, distance: float) -> Self:
        (x, y), gap = _vector(target), self.distance_to(target)
        if not (distance and gap):
            return self.copy()
        if gap <= distance:
            return self._new(x, y)
        share = distance / gap
        return self._new(self._x + (x - self._x) * share, self._y + (y - self._y) * share)

    def move_towards_ip(self, target: Any, distance: float) -> None:
        self._become(self.move_towards(target, distance))

    def lerp(self, other: Any, share: float) -> Self:
        x, y = _vector(other)
        if share < 0 or share > 1:
            raise ValueError("Argument 2 must be in range [0, 1]")
        return self._new(self._x * (1 - share) + x * share, self._y * (1 - share) + y * share)

    def smoothstep(self, other: Any, share: float) -> Self:
        share = min(1, max(0, share))
        return self.lerp(other, share * share * (3 - 2 * share))

    def slerp(self, other: Any, share: float) -> Self:
        end = Vector2(_vector(other))
        if abs(share) > 1:
            raise ValueError("Argument 2 must be in range [-1, 1].")
        first, last = self.length(), end.length()
        if min(first, last) < self.epsilon:
            raise ValueError("can't use slerp with Zero-Vector")
        angle = math.acos(min(1, max(-1, self.dot(end) / (first * last))))
        if share < 0:
            angle, share = angle - math.tau, -share
        if self.cross(end) < 0:
            angle = -angle
        if abs(angle) < self.epsilon or abs(abs(angle) - math.tau) < self.epsilon:
            return self.lerp(end, share)
        if abs(abs(angle) - math.pi) < self.epsilon:
            raise ValueError("SLERP with 180 degrees is undefined.")
        scale = ((last - first) * share + first) / math.sin(angle)
        old, new = math.sin(angle * (1 - share)) / first, math.sin(angle * share) / last
        return self._new(*((a * old + b * new) * scale for a, b in zip(self, end, strict=True)))

    def elementwise(self) -> _Elementwise:
        return _Elementwise(self)


class _Elementwise:
    def __init__(self, vector: Vector2) -> None:
        self.vector = vector

    def results(self, operation: _Operation, other: Any) -> list[Any]:
        other = other.vector if isinstance(other, _Elementwise) else other
        return list(map(operation, self.vector, _pair(other) or (_real(other),) * 2))

    def __neg__(self) -> Vector2:
        return -self.vector

    def __pos__(self) -> Vector2:
        return +self.vector

    def __abs__(self) -> Vector2:
        return self.vector._new(*map(abs, self.vector))


def _add_operators() -> None:
    def arithmetic(operation: _Operation) -> Any:
        return lambda self, other: self.vector._new(*self.results(operation, other))

    def swapped(operation: _Operation) -> _Operation:
        return lambda a, b: operation(b, a)

    def comparison(operation: _Operation) -> Any:
        return lambda self, other: all(self.results(operation, other))

    operations: dict[str, _Operation] = {
        name: getattr(operator, name) for name in ("add", "sub", "mul", "truediv", "mod")
    }
    operations |= {"floordiv": lambda a, b: a / b // 1, "pow": math.pow}
    for name, operation in operations.items():
        setattr(_Elementwise, f"__{name}__", arithmetic(operation))
        setattr(_Elementwise, f"__r{name}__", arithmetic(swapped(operation)))
    operations = {name: getattr(operator, name) for name in ("lt", "le", "gt", "ge")}
    operations |= {"eq": lambda a, b: abs(a - b) < 1e-6, "ne": lambda a, b: abs(a - b) >= 1e-6}
    for name, operation in operations.items():
        setattr(_Elementwise, f"__{name}__", comparison(operation))


_add_operators()
