"""One drawing call of a program. It can be shown through the engine, or painted on a surface."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import pygame
from pygame import Rect, Surface

from .pictures import Picture

if TYPE_CHECKING:
    from tickwright import SimulationEngine

Rgb: TypeAlias = tuple[int, int, int]
Pixel: TypeAlias = tuple[int, int]
Names: TypeAlias = Mapping[Picture, str]


@dataclass(slots=True)
class Fill:
    color: Rgb

    def show(self, engine: SimulationEngine, names: Names) -> None:
        engine.fill(self.color)

    def paint(self, surface: Surface) -> Rect:
        return surface.fill(self.color)


@dataclass(slots=True)
class Rectangle:
    box: tuple[int, int, int, int]
    color: Rgb
    width: int

    def show(self, engine: SimulationEngine, names: Names) -> None:
        engine.draw_rect(self.box, self.color, thickness=self.width)

    def paint(self, surface: Surface) -> Rect:
        return pygame.draw.rect(surface, self.color, self.box, self.width)


@dataclass(slots=True)
class Circle:
    center: Pixel
    radius: int
    color: Rgb
    width: int

    def show(self, engine: SimulationEngine, names: Names) -> None:
        engine.draw_circle(self.center, self.radius, self.color, thickness=self.width)

    def paint(self, surface: Surface) -> Rect:
        return pygame.draw.circle(surface, self.color, self.center, self.radius, self.width)


@dataclass(slots=True)
class Line:
    start: Pixel
    end: Pixel
    color: Rgb
    width: int

    def show(self, engine: SimulationEngine, names: Names) -> None:
        # pygame's line covers both of its end pixels, and the engine's runs between two points.
        (x, y), (to_x, to_y) = self.start, self.end
        length = max(abs(to_x - x), abs(to_y - y))
        across, down = ((to_x - x) / length / 2, (to_y - y) / length / 2) if length else (0.5, 0)
        shift = 0 if self.width % 2 else 0.5
        right, lower = (0.5, 0.5 + shift) if abs(across) > abs(down) else (0.5 + shift, 0.5)
        start, end = (
            (x + right - across, y + lower - down),
            (to_x + right + across, to_y + lower + down),
        )
        engine.draw_line(start, end, self.color, thickness=self.width)

    def paint(self, surface: Surface) -> Rect:
        return pygame.draw.line(surface, self.color, self.start, self.end, self.width)


@dataclass(slots=True)
class Polygon:
    points: list[Pixel]
    color: Rgb
    width: int

    def show(self, engine: SimulationEngine, names: Names) -> None:
        middles = [(x + 0.5, y + 0.5) for x, y in self.points]
        engine.draw_polygon(middles, self.color, thickness=self.width)

    def paint(self, surface: Surface) -> Rect:
        return pygame.draw.polygon(surface, self.color, self.points, self.width)


@dataclass(slots=True)
class Stamp:
    picture: Picture
    left: int
    top: int
    size: Pixel
    """Of the picture once it is turned."""
    angle: float = 0
    opacity: float = 1

    def show(self, engine: SimulationEngine, names: Names) -> None:
        if name := self.picture.name or names.get(self.picture):
            x, y = self.left + self.size[0] / 2, self.top + self.size[1] / 2
            engine.draw(name, x, y, angle=-self.angle, opacity=self.opacity)

    def paint(self, surface: Surface) -> Rect:
        image = self.picture.surface
        if self.angle:
            image = pygame.transform.rotate(image, self.angle)
        if self.opacity < 1:
            image = image.copy()
            image.set_alpha(round(255 * self.opacity))
        return surface.blit(image, (self.left, self.top))


@dataclass(slots=True)
class Words:
    """What a stamp of text says. It is never seen, and is there for `frame.texts`."""

    text: str
    x: int
    y: int
    color: Rgb

    def show(self, engine: SimulationEngine, names: Names) -> None:
        engine.draw_text(self.text, self.x, self.y, color=self.color)

    def paint(self, surface: Surface) -> Rect:
        return Rect()


Mark: TypeAlias = Fill | Rectangle | Circle | Line | Polygon | Stamp | Words


def covers(mark: Mark, size: Pixel) -> bool:
    """Whether nothing that was on a screen of that size can be seen any more."""
    if type(mark) is Stamp:
        return (
            mark.left <= 0 >= mark.top
            and mark.left + mark.size[0] >= size[0]
            and mark.top + mark.size[1] >= size[1]
            and (mark.angle, mark.opacity) == (0, 1)
            and mark.picture.is_opaque
        )
    if type(mark) is Rectangle:
        return not mark.width and Rect(mark.box).contains((0, 0), size)
    return type(mark) is Fill
