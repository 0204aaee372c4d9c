"""`Rect`, which holds whole numbers, and `FRect`, which holds 32-bit floats."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from struct import Struct
from typing import Any, ClassVar, Self

from .math import is_number

_FLOAT = Struct("f")
_LEFT, _RIGHT, _ABOVE, _BELOW = 4, 8, 2, 1


def _single(value: Any) -> float:
    return float(_FLOAT.unpack(_FLOAT.pack(value))[0])


def _edge(axis: int, halves: int) -> Any:
    """The place that is so many halves of the way along an axis."""

    def offset(self: _Box) -> Any:
        side = self._values[axis + 2]
        return side if halves == 2 else self._half(side)

    def read(self: _Box) -> Any:
        return self._values[axis] + (halves and offset(self))

    def write(self: _Box, value: Any) -> None:
        self._values[axis] = self._fit(self._number(value) - (halves and offset(self)))

    return property(read, write)


def _side(index: int) -> Any:
    def write(self: _Box, value: Any) -> None:
        self._values[index] = self._number(value)

    return property(lambda self: self._values[index], write)


def _both(first: Any, second: Any) -> Any:
    def write(self: _Box, value: Any) -> None:
        for each, number in zip((first, second), self._two((value,)), strict=True):
            if (axis := {_Box.centerx: 0, _Box.centery: 1}.get(each)) is None:
                each.fset(self, number)
            else:  # pygame moves a middle by the difference, which rounds another way.
                shift = self._fit(number - self._fit(each.fget(self)))
                self._values[axis] = self._fit(self._values[axis] + shift)

    return property(lambda self: (self._fit(first.fget(self)), self._fit(second.fget(self))), write)


class _Box:
    __slots__ = ("__weakref__", "_values")
    __hash__ = None  # type: ignore[assignment]
    _values: list[Any]
    _fit: ClassVar[Any]
    """Rounds the result of each step, as C does."""

    x = left = _edge(0, 0)
    y = top = _edge(1, 0)
    w = width = _side(2)
    h = height = _side(3)
    centerx, right, centery, bottom = _edge(0, 1), _edge(0, 2), _edge(1, 1), _edge(1, 2)
    topleft, midtop, topright = _both(left, top), _both(centerx, top), _both(right, top)
    midleft, center, midright = _both(left, centery), _both(centerx, centery), _both(right, centery)
    bottomleft, midbottom = _both(left, bottom), _both(centerx, bottom)
    bottomright, size = _both(right, bottom), _both(width, height)

    def __init__(self, *args: Any) -> None:
        object.__setattr__(self, "_values", self._four(args or (0, 0, 0, 0)))

    def _number(self, value: Any) -> Any:
        if not is_number(value):
            raise TypeError(f"A rect holds numbers, not {value!r}.")
        return self._fit(value)

    def _half(self, value: Any) -> Any:
        return self._fit(value / 2)

    def _two(self, args: Any) -> list[Any]:
        if len(args) == 1 and hasattr(args[0], "__len__") and not isinstance(args[0], str):
            return self._two(args[0])
        if len(args) != 2:
            raise TypeError("argument must contain two numbers")
        return [self._number(args[0]), self._number(args[1])]

    def _four(self, args: Any) -> list[Any]:
        if isinstance(args, _Box):
            return list(map(self._fit, args._values))
        if hasattr(args, "__len__") and not isinstance(args, str):
            if len(args) == 4:
                return list(map(self._number, args))
            if len(args) == 2:
                return [*self._two((args[0],)), *self._two((args[1],))]
            if len(args) == 1:
                return self._four(args[0])
        if (rect := getattr(args, "rect", None)) is not None:
            return self._four(rect() if callable(rect) else rect)
        raise TypeError("Argument must be rect style object")

    def _new(self, *values: Any) -> Self:
        made = object.__new__(type(self))
        object.__setattr__(made, "_values", list(map(self._fit, values)))
        return made

    def _edges(self, values: list[Any]) -> tuple[Any, Any, Any, Any]:
        x, y, width, height = values
        return x, y, self._fit(x + width), self._fit(y + height)

    @property
    def relcenter(self) -> tuple[Any, Any]:
        return self._half(self.w), self._half(self.h)

    @relcenter.setter
    def relcenter(self, value: Any) -> None:
        self._values[2:] = (2 * number for number in self._two((value,)))

    def __len__(self) -> int:
        return 4

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __getitem__(self, index: Any) -> Any:
        return self._values[slice(None) if index is ... else index]

    def __setitem__(self, index: Any, value: Any) -> None:
        values, index = self._values.copy(), slice(None) if index is ... else index
        is_spread = isinstance(index, slice) and is_number(value)
        values[index] = [value] * len(values[index]) if is_spread else value
        self._values[:] = self._four(values)

    def __bool__(self) -> bool:
        return bool(self.w and self.h)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self._values)

    def _compared(self, name: str, other: Any) -> Any:
        try:
            return getattr(self._values, name)(self._four(other))
        except TypeError:
            return NotImplemented

    def __eq__(self, other: object) -> Any:
        return self._compared("__eq__", other)

    def __lt__(self, other: object) -> Any:
        return self._compared("__lt__", other)

    def __le__(self, other: object) -> Any:
        return self._compared("__le__", other)

    def __gt__(self, other: object) -> Any:
        return self._compared("__gt__", other)

    def __ge__(self, other: object) -> Any:
        return self._compared("__ge__", other)

    def __contains__(self, other: Any) -> bool:
        return self._fit(other) in self._values if is_number(other) else self.contains(other)

    def copy(self) -> Self:
        return self._new(*self._values)

    __copy__ = copy

    def update(self, *args: Any) -> None:
        self._values[:] = self._four(args)

    def normalize(self) -> None:
        for axis in 0, 1:
            if (side := self._values[axis + 2]) < 0:
                self._values[axis::2] = self._fit(self._values[axis] + side), -side

    def move(self, *args: Any) -> Self:
        x, y = self._two(args)
        return self._new(self.x + x, self.y + y, self.w, self.h)

    def move_to(self, **places: Any) -> Self:
        moved = self.copy()
        for name, value in places.items():
            setattr(moved, name, value)
        return moved

    def inflate(self, *args: Any) -> Self:
        x, y = self._two(args)
        return self._new(self.x - self._half(x), self.y - self._half(y), self.w + x, self.h + y)

    def scale_by(self, x: Any = None, y: Any = None, *, scale_by: Any = None) -> Self:
        factors = scale_by or (x if hasattr(x, "__len__") else (x, y or x))
        starts, sides = [], []
        for start, side, factor in zip(self[:2], self[2:], factors, strict=True):
            sides.append(_single(side * abs(_single(factor))))
            starts.append(_single(self._fit(start + self._half(side)) - sides[-1] / 2))
        return self._new(*starts, *sides)

    def clamp(self, *args: Any) -> Self:
        other, starts = self._four(args), []
        for axis in 0, 1:
            (start, side), (low, room) = self._values[axis::2], other[axis::2]
            if side >= room:
                start = self._fit(low + self._half(room)) - self._half(side)
            elif start < low:
                start = low
            elif self._fit(start + side) > (high := self._fit(low + room)):
                start = high - side
            starts.append(start)
        return self._new(*starts, self.w, self.h)

    def clip(self, *args: Any) -> Self:
        ours, theirs = self._edges(self._values), self._edges(self._four(args))
        left, top = max(ours[0], theirs[0]), max(ours[1], theirs[1])
        right, bottom = min(ours[2], theirs[2]), min(ours[3], theirs[3])
        if right <= left or bottom <= top:
            return self._new(self.x, self.y, 0, 0)
        return self._new(left, top, right - left, bottom - top)

    def union(self, *args: Any) -> Self:
        return self.unionall([args])

    def unionall(self, rects: Any) -> Self:
        lefts, tops, rights, bottoms = zip(
            *(self._edges(self._four(each)) for each in (self, *rects)), strict=True
        )
        left, top = min(lefts), min(tops)
        return self._new(left, top, max(rights) - left, max(bottoms) - top)

    def fit(self, *args: Any) -> Self:
        x, y, width, height = self._four(args)
        ratio = max(_single(self.w / width), _single(self.h / height))
        across, down = self._fit(_single(self.w / ratio)), self._fit(_single(self.h / ratio))
        return self._new(
            x + self._half(width - across), y + self._half(height - down), across, down
        )

    def move_ip(self, *args: Any) -> None:
        self.update(self.move(*args))

    def inflate_ip(self, *args: Any) -> None:
        self.update(self.inflate(*args))

    def scale_by_ip(self, *args: Any, **options: Any) -> None:
        self.update(self.scale_by(*args, **options))

    def clamp_ip(self, *args: Any) -> None:
        self.update(self.clamp(*args))

    def union_ip(self, *args: Any) -> None:
        self.update(self.union(*args))

    def unionall_ip(self, rects: Any) -> None:
        if len(rects):
            self.update(self.unionall(rects))

    def contains(self, *args: Any) -> bool:
        left, top, right, bottom = self._edges(self._values)
        x, y, end_x, end_y = self._edges(self._four(args))
        return bool(left <= x < right >= end_x and top <= y < bottom >= end_y)

    def collidepoint(self, *args: Any) -> bool:
        (x, y), (left, top, right, bottom) = self._two(args), self._edges(self._values)
        return bool(left <= x < right and top <= y < bottom)

    def colliderect(self, *args: Any) -> bool:
        other = self._four(args)
        if not (self and other[2] and other[3]):
            return False
        a, b = self._edges(self._values), self._edges(other)
        return all(min(a[n::2]) < max(b[n::2]) and max(a[n::2]) > min(b[n::2]) for n in (0, 1))

    def collidelistall(self, rects: Any) -> list[int]:
        return [index for index, each in enumerate(rects) if self.colliderect(each)]

    def collidelist(self, rects: Any) -> int:
        return next((index for index, each in enumerate(rects) if self.colliderect(each)), -1)

    def collideobjectsall(self, items: Any, *, key: Callable[[Any], Any] | None = None) -> Any:
        return [each for each in items if self.colliderect(key(each) if key else each)]

    def collideobjects(self, items: Any, *, key: Callable[[Any], Any] | None = None) -> Any:
        return next(iter(self.collideobjectsall(items, key=key)), None)

    def collidedictall(self, rect_dict: Any, values: bool = False) -> Any:
        return [pair for pair in rect_dict.items() if self.colliderect(pair[bool(values)])]

    def collidedict(self, rect_dict: Any, values: bool = False) -> Any:
        return next(iter(self.collidedictall(rect_dict, values)), None)

    def clipline(self, *args: Any) -> tuple[Any, ...]:
        """By Cohen and Sutherland's method. The last pixel is one short of the far edge."""
        (box := self.copy()).normalize()
        fit, (x1, y1, x2, y2) = self._fit, self._four(args)
        left, top, right, bottom = box.x, box.y, fit(box.right - 1), fit(box.bottom - 1)

        def outside(x: Any, y: Any) -> int:
            across = _LEFT if x < left else _RIGHT if x > right else 0
            return across | (_ABOVE if y < top else _BELOW if y > bottom else 0)

        while box and not (first := outside(x1, y1)) & (second := outside(x2, y2)):
            if not (code := first or second):
                return (x1, y1), (x2, y2)
            across, down = fit(x2 - x1), fit(y2 - y1)
            if code & (_ABOVE | _BELOW):
                y = top if code & _ABOVE else bottom
                x = fit(x1 + fit(across * fit(y - y1) / down))
            else:
                x = left if code & _LEFT else right
                y = fit(y1 + fit(down * fit(x - x1) / across))
            x1, y1, x2, y2 = (x, y, x2, y2) if first else (x1, y1, x, y)
        return ()


class Rect(_Box):
    __slots__ = ()
    _fit = int

    def __repr__(self) -> str:
        return "Rect({}, {}, {}, {})".format(*self)


class FRect(_Box):
    __slots__ = ()
    _fit = staticmethod(_single)

    def __repr__(self) -> str:
        return "FRect({:f}, {:f}, {:f}, {:f})".format(*self)
