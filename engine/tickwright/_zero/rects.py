"""`Rect`, which holds whole numbers, and `ZRect`, which holds any."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any

import pygame

from .errors import here

POINTS = {
    "topleft": (0, 0), "midtop": (0.5, 0), "topright": (1, 0),
    "midleft": (0, 0.5), "center": (0.5, 0.5), "midright": (1, 0.5),
    "bottomleft": (0, 1), "midbottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip
"""The named points of a box, as fractions of its size."""
EDGES = {
    "left": (0, 0), "centerx": (0, 0.5), "right": (0, 1),
    "top": (1, 0), "centery": (1, 0.5), "bottom": (1, 1),
}  # fmt: skip
"""Each with its axis and its fraction."""


def box_of(*parts: Any) -> tuple[Any, Any, Any, Any]:
    """From four numbers, two pairs, or one thing that holds either or has a `rect`."""
    try:
        if len(parts) == 1:
            thing = parts[0]
            if not hasattr(thing, "__iter__") and hasattr(thing, "rect"):
                thing = thing.rect() if callable(thing.rect) else thing.rect
            parts = tuple(thing)
        x, y, w, h = (*parts[0], *parts[1]) if len(parts) == 2 else parts
        x + y + w + h + 0.0
    except (TypeError, ValueError):
        given = ", ".join(map(repr, parts))
        raise TypeError(f"{here()}: A rectangle is (x, y, width, height), not {given}.") from None
    return x, y, w, h


def point_of(*parts: Any) -> tuple[Any, Any]:
    try:
        x, y = parts[0] if len(parts) == 1 else parts
        x + y + 0.0
    except (TypeError, ValueError):
        given = ", ".join(map(repr, parts))
        raise TypeError(f"{here()}: A position is two numbers (x, y), not {given}.") from None
    return x, y


def number_of(value: Any) -> Any:
    if type(value) not in (int, float) and not isinstance(value, Real):
        raise TypeError(f"{here()}: This must be a number, not {value!r}.")
    return value


def _rounded(value: Any) -> Any:
    return int(value + math.copysign(0.5, value)) if isinstance(value, float) else value


class Rect(pygame.Rect):
    """It rounds what is assigned, as the pygame that Pygame Zero installs does. pygame-ce cuts it."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name in POINTS or name == "size":
            value = tuple(map(_rounded, point_of(value)))
        elif name in EDGES or name in ("x", "y", "w", "h", "width", "height"):
            value = _rounded(value)
        super().__setattr__(name, value)


class ZRect:
    """With Python's own numbers, where pygame's FRect would round them to 32 bits."""

    def __init__(self, *box: Any) -> None:
        self.x, self.y, self.w, self.h = box_of(*box)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.x, self.y, self.w, self.h}"

    def __iter__(self) -> Iterator[Any]:
        return iter((self.x, self.y, self.w, self.h))

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: Any) -> Any:
        return [self.x, self.y, self.w, self.h][index]

    def __setitem__(self, index: Any, value: Any) -> None:
        numbers = list(self)
        numbers[index] = value
        self.x, self.y, self.w, self.h = numbers

    def __bool__(self) -> bool:
        return bool(self.w and self.h)

    def __eq__(self, other: object) -> bool:
        try:
            return tuple(self) == box_of(other)
        except TypeError:
            return NotImplemented

    def __contains__(self, other: Any) -> bool:
        return self.collidepoint(other) if len(other) == 2 else self.contains(other)

    @property
    def size(self) -> tuple[Any, Any]:
        return self.w, self.h

    @size.setter
    def size(self, size: Any) -> None:
        self.w, self.h = point_of(size)

    def copy(self) -> ZRect:
        return ZRect(self)

    def move(self, *by: Any) -> ZRect:
        x, y = point_of(*by)
        return ZRect(self.x + x, self.y + y, self.w, self.h)

    def inflate(self, *by: Any) -> ZRect:
        x, y = point_of(*by)
        return ZRect(self.x - x / 2, self.y - y / 2, self.w + x, self.h + y)

    def scale_by(self, x: float, y: float | None = None) -> ZRect:
        return self.inflate(self.w * (x - 1), self.h * ((x if y is None else y) - 1))

    def clamp(self, *other: Any) -> ZRect:
        x, y, w, h = box_of(*other)
        left = x + (w - self.w) / 2 if self.w >= w else min(max(self.x, x), x + w - self.w)
        top = y + (h - self.h) / 2 if self.h >= h else min(max(self.y, y), y + h - self.h)
        return ZRect(left, top, self.w, self.h)

    def clip(self, *other: Any) -> ZRect:
        x, y, w, h = box_of(*other)
        if not self.colliderect(x, y, w, h):
            return ZRect(self.x, self.y, 0, 0)
        left, top = max(x, self.x), max(y, self.y)
        right, bottom = min(x + w, self.x + self.w), min(y + h, self.y + self.h)
        return ZRect(left, top, right - left, bottom - top)

    def clipline(self, *line: Any) -> Any:
        return pygame.FRect(*self).clipline(*line)

    def union(self, *other: Any) -> ZRect:
        return self.unionall([box_of(*other)])

    def unionall(self, others: Iterable[Any]) -> ZRect:
        boxes = [box_of(each) for each in (self, *others)]
        left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
        right, bottom = max(x + w for x, _, w, _ in boxes), max(y + h for _, y, _, h in boxes)
        return ZRect(left, top, right - left, bottom - top)

    def fit(self, *other: Any) -> ZRect:
        x, y, w, h = box_of(*other)
        ratio = max(self.w / w, self.h / h)
        width, height = self.w / ratio, self.h / ratio
        return ZRect(x + (w - width) / 2, y + (h - height) / 2, width, height)

    def normalize(self) -> None:
        self.x, self.w = min(self.x, self.x + self.w), abs(self.w)
        self.y, self.h = min(self.y, self.y + self.h), abs(self.h)

    def update(self, *box: Any) -> None:
        self.x, self.y, self.w, self.h = box_of(*box)

    def contains(self, *other: Any) -> bool:
        x, y, w, h = box_of(*other)
        return self.collidepoint(x, y) and x + w <= self.x + self.w and y + h <= self.y + self.h

    def collidepoint(self, *point: Any) -> bool:
        x, y = point_of(*point)
        return bool(self.x <= x < self.x + self.w and self.y <= y < self.y + self.h)

    def colliderect(self, *other: Any) -> bool:
        x, y, w, h = box_of(*other)
        return bool(
            self.x < x + w and x < self.x + self.w and self.y < y + h and y < self.y + self.h
        )

    def collidelist(self, others: Iterable[Any]) -> int:
        return next((n for n, other in enumerate(others) if self.colliderect(other)), -1)

    def collidelistall(self, others: Iterable[Any]) -> list[int]:
        return [n for n, other in enumerate(others) if self.colliderect(other)]

    def collidedict(self, others: Mapping[Any, Any], use_values: bool = True) -> Any:
        return next(iter(self.collidedictall(others, use_values)), None)

    def collidedictall(self, others: Mapping[Any, Any], use_values: bool = True) -> list[Any]:
        return [item for item in others.items() if self.colliderect(item[bool(use_values)])]


def _edge(axis: int, fraction: float) -> property:
    start, length = ("x", "w") if axis == 0 else ("y", "h")

    def get(rect: ZRect) -> Any:
        return getattr(rect, start) + getattr(rect, length) * fraction

    def put(rect: ZRect, value: Any) -> None:
        setattr(rect, start, number_of(value) - getattr(rect, length) * fraction)

    return property(get, put)


def _point(across: float, down: float) -> property:
    def get(rect: ZRect) -> tuple[Any, Any]:
        return rect.x + rect.w * across, rect.y + rect.h * down

    def put(rect: ZRect, point: Any) -> None:
        x, y = point_of(point)
        rect.x, rect.y = x - rect.w * across, y - rect.h * down

    return property(get, put)


def _alias(name: str) -> property:
    return property(lambda rect: getattr(rect, name), lambda rect, to: setattr(rect, name, to))


def _in_place(name: str) -> Any:
    def change(rect: ZRect, *args: Any) -> None:
        rect.x, rect.y, rect.w, rect.h = getattr(ZRect, name)(rect, *args)

    return change


for _name, _member in {
    **{name: _edge(*edge) for name, edge in EDGES.items()},
    **{name: _point(*point) for name, point in POINTS.items()},
    "width": _alias("w"),
    "height": _alias("h"),
    **{
        f"{name}_ip": _in_place(name)
        for name in ("move", "inflate", "scale_by", "clamp", "clip", "union", "unionall")
    },
}.items():
    setattr(ZRect, _name, _member)
