"""`Actor`: an image with a place.

Worksheets and the pgzhelper module reach for `_surf`, `_orig_surf`, `_rect`, `_anchor` and
`_update_pos`, so those names mean here what they mean there.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, ClassVar, Self

import pygame
from pygame import Surface

from .canvas import Canvas
from .errors import here, unknown
from .pictures import Picture, Pictures
from .rects import POINTS, ZRect, number_of, point_of
from .screen import stamp_at

_ACROSS = {"left": 0, "center": 0.5, "middle": 0.5, "right": 1}
_DOWN = {"top": 0, "center": 0.5, "middle": 0.5, "bottom": 1}


def _turned_size(width: float, height: float, angle: float) -> tuple[float, float]:
    across, down = pygame.Vector2(width, 0).rotate(angle), pygame.Vector2(0, height).rotate(angle)
    return abs(across.x) + abs(down.x), abs(across.y) + abs(down.y)


def transform_anchor(x: float, y: float, w: float, h: float, angle: float) -> tuple[float, float]:
    """Where a point of an image lies in the box around that image once it is turned."""
    width, height = _turned_size(w, h, angle)
    offset = pygame.Vector2(x - w / 2, y - h / 2).rotate(-angle)
    return width / 2 + offset.x, height / 2 + offset.y


def _along(value: Any, names: dict[str, float], length: float) -> float:
    if not isinstance(value, str):
        return float(number_of(value))
    if value not in names:
        raise ValueError(unknown("anchor", value, names))
    return float(names[value] * length)


class Actor:
    # Each run has a subclass that sets these three.
    _numbers: ClassVar[Iterator[int]]
    _pictures: ClassVar[Pictures]
    _canvas: ClassVar[staticmethod[[], Canvas]]

    _angle: float = 0.0
    _opacity: float = 1.0
    _anchor: tuple[float, float] = (0, 0)
    _anchor_value: Any = ("center", "center")
    _serial_number: int
    _source: Picture | Surface
    _own_surface: Surface | None = None
    """What is drawn, as it is, if the program has asked for `_surf` or set it."""

    def __new__(cls, *args: Any, **options: Any) -> Self:
        actor = super().__new__(cls)
        actor._serial_number = next(cls._numbers)
        return actor

    def __hash__(self) -> int:
        """By its address, a set of actors would be in another order in each run."""
        return self._serial_number

    def __init__(self, image: Any, pos: Any = None, anchor: Any = None, **places: Any) -> None:
        # Pygame Zero ignores other keywords, and published programs pass some.
        places = {name: place for name, place in places.items() if name in POINTS}
        if pos is not None:
            places["pos"] = pos
        if len(places) > 1:
            raise TypeError(f"{here()}: Give an Actor one place, not {' and '.join(places)}.")
        self._rect = ZRect(0, 0, 0, 0)
        self.image = image
        self.anchor = ("center", "center") if anchor is None else anchor
        name, place = next(iter(places.items()), ("topleft", (0, 0)))
        setattr(self, name, place)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._image_name!r} at {self.pos}>"

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rect)

    # With these two, pygame takes an actor wherever it takes a rectangle.
    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: Any) -> Any:
        return self._rect[index]

    def __checksum__(self) -> dict[str, Any]:
        return {"image": self._image_name, "box": self._rect, "angle": self._angle}

    @property
    def image(self) -> Any:
        return self._image_name

    @image.setter
    def image(self, image: Any) -> None:
        self._source = image if isinstance(image, Surface) else self._pictures.file(image)
        self._image_name, self._own_surface = image, None
        self._update_pos()

    @property
    def anchor(self) -> Any:
        return self._anchor_value

    @anchor.setter
    def anchor(self, anchor: Any) -> None:
        if not (hasattr(anchor, "__len__") and len(anchor) == 2):
            raise TypeError(f"{here()}: An anchor is a pair, as ('center', 'top'), not {anchor!r}.")
        self._anchor_value = anchor
        self._calc_anchor()

    @property
    def angle(self) -> float:
        return self._angle

    @angle.setter
    def angle(self, angle: float) -> None:
        self._angle, self._own_surface = number_of(angle), None
        self._update_pos()

    @property
    def opacity(self) -> float:
        return self._opacity

    @opacity.setter
    def opacity(self, opacity: float) -> None:
        self._opacity = min(1.0, max(0.0, number_of(opacity)))

    @property
    def pos(self) -> tuple[float, float]:
        return self._rect.x + self._anchor[0], self._rect.y + self._anchor[1]

    @pos.setter
    def pos(self, pos: Any) -> None:
        x, y = point_of(pos)
        self._rect.x, self._rect.y = x - self._anchor[0], y - self._anchor[1]

    @property
    def x(self) -> float:
        return self._rect.x + self._anchor[0]  # type: ignore[no-any-return]

    @x.setter
    def x(self, x: float) -> None:
        self._rect.x = number_of(x) - self._anchor[0]

    @property
    def y(self) -> float:
        return self._rect.y + self._anchor[1]  # type: ignore[no-any-return]

    @y.setter
    def y(self, y: float) -> None:
        self._rect.y = number_of(y) - self._anchor[1]

    def draw(self) -> None:
        rect, own = self._rect, self._own_surface
        picture = self._pictures.now(self._source if own is None else own)
        angle = self._angle % 360 if own is None else 0
        size = self._drawn_size() if angle else picture.size
        if 0 not in size:
            self._canvas().add(stamp_at(picture, rect.x, rect.y, size, angle, self._opacity))

    def distance_to(self, target: Any) -> float:
        across, down = self._way_to(target)
        return math.sqrt(across * across + down * down)

    def angle_to(self, target: Any) -> float:
        across, down = self._way_to(target)
        return math.degrees(math.atan2(0.0 - down, across))

    def _way_to(self, target: Any) -> tuple[float, float]:
        (x, y), (to_x, to_y) = (
            self.pos,
            point_of(target.pos if isinstance(target, Actor) else target),
        )
        return to_x - x, to_y - y

    @property
    def _orig_surf(self) -> Surface:
        source = self._source
        return source if isinstance(source, Surface) else self._pictures.lend(source)

    @_orig_surf.setter
    def _orig_surf(self, surface: Surface) -> None:
        self._source = surface

    @property
    def _surf(self) -> Surface:
        if self._own_surface is None:
            whole, angle = self._orig_surf, self._angle
            self._own_surface = pygame.transform.rotate(whole, angle) if angle else whole
        return self._own_surface

    @_surf.setter
    def _surf(self, surface: Surface) -> None:
        self._own_surface = surface

    def _drawn_size(self) -> tuple[int, int]:
        if self._own_surface is not None:
            return self._own_surface.size
        if not self._angle:
            return self._source.size
        width, height = _turned_size(*self._source.size, self._angle)
        return int(width), int(height)

    def _update_pos(self) -> None:
        pos = Actor.pos.fget(self)  # type: ignore[attr-defined]
        self._rect.w, self._rect.h = self._drawn_size()
        self._calc_anchor()
        self._rect.x, self._rect.y = pos[0] - self._anchor[0], pos[1] - self._anchor[1]

    def _calc_anchor(self) -> None:
        (across, down), (w, h) = self._anchor_value, self._source.size
        point = self._untransformed_anchor = _along(across, _ACROSS, w), _along(down, _DOWN, h)
        self._anchor = transform_anchor(*point, w, h, self._angle) if self._angle else point


def _of_the_rect(name: str) -> Any:
    if callable(method := getattr(ZRect, name, None)):
        return lambda actor, *args, **options: method(actor._rect, *args, **options)
    return property(
        lambda actor: getattr(actor._rect, name), lambda actor, to: setattr(actor._rect, name, to)
    )


for _name in (*vars(ZRect), "w", "h"):
    # `update` is left to the program's own subclasses.
    if not (_name.startswith("_") or _name == "update"):
        setattr(Actor, _name, _of_the_rect(_name))
