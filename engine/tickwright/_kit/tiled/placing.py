"""Where Tiled puts a tile's image, in a cell or as an object."""

from math import cos, floor, radians, sin
from typing import NamedTuple

from ..._base.geometry import Point
from .cells import Span
from .tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_120, TileArt


def turned(x: float, y: float, angle: float) -> Point:
    if not angle:
        return x, y
    cosine, sine = cos(radians(angle)), sin(radians(angle))
    if angle % 90 == 0:
        cosine, sine = round(cosine), round(sine)
    return x * cosine - y * sine, x * sine + y * cosine


class Placement(NamedTuple):
    """Where an image's middle is, and its size before it is turned; a negative side mirrors it."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0

    def corners(self) -> list[Point]:
        signs = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
        arms = (turned(x * self.width, y * self.height, self.angle) for x, y in signs)
        return [(self.x + x, self.y + y) for x, y in arms]

    def span(self) -> Span:
        xs, ys = zip(*self.corners(), strict=True)
        left, top, right, bottom = (floor(n + 0.5) for n in (min(xs), min(ys), max(xs), max(ys)))
        slack = 1 if self.angle % 90 else 0
        return Span(left - slack, top - slack, right + slack, bottom + slack)


def place_tile(
    tile: TileArt, gid: int, left: float, top: float, size: tuple[float, float], on_hexagons: bool
) -> Placement:
    """In a box of that size, with the flips that the gid carries."""
    width, height = size
    scale_x, scale_y = width / max(1, tile.area.w), height / max(1, tile.area.h)
    x, y = left + width / 2, top + height / 2
    if tile.tileset.keeps_aspect:
        scale_x = scale_y = min(scale_x, scale_y)
        width, height = tile.area.w * scale_x, tile.area.h * scale_y
    x, y = x + tile.tileset.offset[0] * scale_x, y + tile.tileset.offset[1] * scale_y
    flip_x, flip_y, angle = bool(gid & FLIP_X), bool(gid & FLIP_Y), 0
    if on_hexagons:
        angle = (60 if gid & FLIP_DIAGONAL else 0) + (120 if gid & TURN_120 else 0)
    elif gid & FLIP_DIAGONAL:
        flip_x, flip_y, angle = flip_y, not flip_x, 90
        # On its side, it still stands on the box's bottom left corner.
        x, y = x + (size[1] - size[0]) / 2, y + (size[1] - size[0]) / 2
    return Placement(x, y, -width if flip_x else width, -height if flip_y else height, angle)
