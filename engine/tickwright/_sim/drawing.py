"""Drawing shapes, in the way of `image_drawing.py`: a quick try before each check."""

from __future__ import annotations

from collections.abc import Iterable
from math import fabs
from typing import Any

from .._base.colors import Color, check_color
from .._base.geometry import Numbers, box_error, check_finite, check_place, point_error
from .._frame.calls import ShapeCall
from .._frame.looks import CIRCLE, ELLIPSE, LINE, POLYGON, RECT, Look
from .._frame.rows import HAS_ACROSS, HAS_DEPTH, HAS_DOWN, HAS_LAYER, ZERO
from .image_drawing import ImageRecorder
from .look_tables import Palette
from .quick_methods import with_speedup

_MISSES = KeyError, TypeError, ValueError, OverflowError
_CORNER = "a polygon's point"
_NUMBER_NAMES = {
    RECT: ("box", "box", "box", "box"),
    ELLIPSE: ("box", "box", "box", "box"),
    CIRCLE: ("center", "center", "radius", "radius"),
    LINE: ("start", "start", "end", "end"),
    POLYGON: (_CORNER,) * 4,
}


class DrawRecorder(ImageRecorder):
    """The drawing half of `SimulationEngine`."""

    @with_speedup
    def draw_rect(
        self,
        box: Numbers,
        color: Color,
        *,
        thickness: float = ZERO,
        radius: float = ZERO,
        layer: float = ZERO,
        depth: float = ZERO,
    ) -> None:
        """Draw the box (x, y, width, height), with corners of `radius`.

        A shape is filled, unless `thickness` asks for an outline, which lies inside the edge.
        """
        try:
            x, y, width, height = box
        except (TypeError, ValueError):
            raise box_error(box, "box") from None
        try:
            if (
                thickness is ZERO
                and radius is ZERO
                and layer is ZERO
                and depth is ZERO
                and (type(color) is tuple or type(color) is str)
                and fabs(0.0 + x + y + width + height) < 1e12
            ):
                rows, extras = self._sprites, self._extras
                rows.append(self._plain_rects.get(color) or self._colored(self._plain_rects, color))
                rows.append(x)
                rows.append(y)
                extras.append(width)
                extras.append(height)
                return
        except _MISSES:
            pass
        self._shape((RECT, thickness, radius), color, layer, depth, x, y, width, height)

    @with_speedup
    def draw_ellipse(
        self,
        box: Numbers,
        color: Color,
        *,
        thickness: float = ZERO,
        layer: float = ZERO,
        depth: float = ZERO,
    ) -> None:
        """Draw the ellipse that fills the box."""
        try:
            x, y, width, height = box
        except (TypeError, ValueError):
            raise box_error(box, "box") from None
        self._shape((ELLIPSE, thickness, 0), color, layer, depth, x, y, width, height)

    @with_speedup
    def draw_circle(
        self,
        center: Numbers,
        radius: float,
        color: Color,
        *,
        thickness: float = ZERO,
        layer: float = ZERO,
        depth: float = ZERO,
    ) -> None:
        """Draw a circle. One with no radius left is not seen."""
        try:
            x, y = center
        except (TypeError, ValueError):
            raise point_error(center, "center") from None
        self._shape((CIRCLE, thickness, 0), color, layer, depth, x, y, radius, radius)

    @with_speedup
    def draw_line(
        self,
        start: Numbers,
        end: Numbers,
        color: Color,
        *,
        thickness: float = 1,
        layer: float = ZERO,
        depth: float = ZERO,
    ) -> None:
        """Draw a straight line with square ends."""
        try:
            x, y = start
        except (TypeError, ValueError):
            raise point_error(start, "start") from None
        try:
            end_x, end_y = end
        except (TypeError, ValueError):
            raise point_error(end, "end") from None
        self._shape((LINE, thickness, 0), color, layer, depth, x, y, end_x, end_y)

    def draw_polygon(
        self,
        points: Iterable[Numbers],
        color: Color,
        *,
        thickness: float = ZERO,
        layer: float = ZERO,
        depth: float = ZERO,
    ) -> None:
        """Draw a polygon of three or more points. Its outline is centred on its edges."""
        try:
            points = iter(points)
        except TypeError:
            raise TypeError(f"A polygon's points are a list of pairs, not {points!r}.") from None
        numbers: list[float] = []
        for point in points:
            try:
                x, y = point
            except (TypeError, ValueError):
                raise point_error(point, _CORNER) from None
            numbers.append(x)
            numbers.append(y)
        try:
            is_usual = fabs(sum(numbers, 0.0)) < 1e12
        except _MISSES:
            is_usual = False
        if not is_usual:
            numbers = [float(check_place(each, _CORNER)) for each in numbers]
        if (length := len(numbers)) < 6:
            raise ValueError(f"A polygon needs three points or more, not {length // 2}.")
        self._shape((POLYGON, thickness, 0), color, layer, depth, 0, 0, len(self._points), length)
        self._points += numbers

    def fill(self, color: Color, *, layer: float = 0, depth: float = 0) -> None:
        """Cover the whole scene. A colour with an alpha dims what is under it."""
        layer, depth = check_finite(layer, "layer"), check_finite(depth, "depth")
        self._record(ShapeCall("fill", check_color(color), layer=layer, depth=depth))

    def _shape(
        self,
        key: tuple[int, float, float],
        color: Any,
        layer: float,
        depth: float,
        x: float,
        y: float,
        across: float,
        down: float,
    ) -> None:
        """`key` is its kind, its thickness and the radius of its corners."""
        if type(color) is not tuple and type(color) is not str:
            color = check_color(color)
        try:
            palette = self._palettes[key]
            code, total = palette.get(color), 0.0 + x + y + across + down
            if layer is not ZERO or depth is not ZERO:
                total = total + layer + depth
            is_usual = fabs(total) < 1e12
        except _MISSES:
            code, is_usual = None, False
        if not is_usual:
            layer, depth = check_finite(layer, "layer"), check_finite(depth, "depth")
            palette = self._shape_palette(*key)
            if key[0] == CIRCLE:
                check_finite(across, "radius")
            x, y, across, down = map(check_place, (x, y, across, down), _NUMBER_NAMES[key[0]])
        code, rows, extras = code or self._colored(palette, color), self._sprites, self._extras
        if layer is not ZERO:
            code += HAS_LAYER
            extras.append(layer)
        if depth is not ZERO:
            code += HAS_DEPTH
            extras.append(depth)
        rows.append(code)
        rows.append(x)
        rows.append(y)
        extras.append(across)
        extras.append(down)

    def _shape_palette(self, kind: int, thickness: float, radius: float) -> Palette:
        thickness, radius = (
            check_finite(thickness, "thickness", 0),
            check_finite(radius, "radius", 0),
        )
        key = kind, thickness, radius
        if key not in self._palettes:
            code = self._add_look(Look(kind, thickness=thickness, radius=radius))
            self._palettes[key] = {None: code + HAS_ACROSS + HAS_DOWN}
        if key == (RECT, 0, 0):
            self._plain_rects = self._palettes[key]
        return self._palettes[key]
