"""Drawing shapes, in the way of `image_drawing.py`: a quick try, and then a careful twin."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._base.colors import Color, check_color
from .._base.geometry import Numbers, check_finite, check_place, to_box, to_point
from .._frame.calls import ShapeCall
from .._frame.looks import CIRCLE, ELLIPSE, LINE, ONE, RECT, ZERO, Look
from .image_drawing import ImageRecorder

_MISSES = (KeyError, TypeError, ValueError, OverflowError)


class DrawRecorder(ImageRecorder):
    """The drawing half of `SimulationEngine`."""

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
            x, y, width, height = box if type(box) is tuple else (box := tuple(box))
            if type(color) is not tuple and not isinstance(color, str):
                color = tuple(color)  # A list or a pygame.Color can't be a key.
            if thickness is ZERO and radius is ZERO and layer is ZERO:
                look = self._plain_rects.get(color) or self._look((RECT, color, ZERO, ZERO, ZERO))
            else:
                style = RECT, color, thickness, radius, layer
                look = self._known_looks.get(style) or self._look(style)
            if (total := depth + x + y + width + height) > -1e12 and total < 1e12:
                rows = self._sprites
                rows.append(-look)
                rows.append(x)
                rows.append(y)
                self._extras.extend((depth, 0.0, 1.0, width, height))
                return
        except _MISSES:
            pass
        self._shape((RECT, color, thickness, radius, layer), depth, *to_box(box, "box"))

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
            box = x, y, width, height = tuple(box)
            if type(color) is not tuple and not isinstance(color, str):
                color = tuple(color)
            style = ELLIPSE, color, thickness, ZERO, layer
            look = self._known_looks.get(style) or self._look(style)
            if (total := depth + x + y + width + height) > -1e12 and total < 1e12:
                rows = self._sprites
                rows.append(-look)
                rows.append(x)
                rows.append(y)
                self._extras.extend((depth, 0.0, 1.0, width, height))
                return
        except _MISSES:
            pass
        self._shape((ELLIPSE, color, thickness, ZERO, layer), depth, *to_box(box, "box"))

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
            x, y = center if type(center) is tuple else (center := tuple(center))
            if type(color) is not tuple and not isinstance(color, str):
                color = tuple(color)
            style = CIRCLE, color, thickness, ZERO, layer
            look = self._known_looks.get(style) or self._look(style)
            if (total := depth + x + y + radius + radius) > -1e12 and total < 1e12:
                rows = self._sprites
                rows.append(-look)
                rows.append(x)
                rows.append(y)
                self._extras.extend((depth, 0.0, 1.0, radius, radius))
                return
        except _MISSES:
            pass
        center, radius = to_point(center, "center"), check_finite(radius, "radius")
        self._shape((CIRCLE, color, thickness, ZERO, layer), depth, *center, radius, radius)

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
            x, y = start if type(start) is tuple else (start := tuple(start))
            end_x, end_y = end if type(end) is tuple else (end := tuple(end))
            if type(color) is not tuple and not isinstance(color, str):
                color = tuple(color)
            style = LINE, color, thickness, ZERO, layer
            look = self._known_looks.get(style) or self._look(style)
            if (total := depth + x + y + end_x + end_y) > -1e12 and total < 1e12:
                rows = self._sprites
                rows.append(-look)
                rows.append(x)
                rows.append(y)
                self._extras.extend((depth, 0.0, 1.0, end_x, end_y))
                return
        except _MISSES:
            pass
        ends = *to_point(start, "start"), *to_point(end, "end")
        self._shape((LINE, color, thickness, ZERO, layer), depth, *ends)

    def draw_polygon(
        self,
        points: Iterable[Numbers],
        color: Color,
        *,
        thickness: float = 0,
        layer: float = 0,
        depth: float = 0,
    ) -> None:
        """Draw a polygon of three or more points. Its outline is centred on its edges."""
        corners: Any = tuple(points)
        try:
            total = 0.0 + depth + layer + thickness
            corners = tuple([each if type(each) is tuple else tuple(each) for each in corners])
            for x, y in corners:
                total = total + x + y
            is_usual = type(total) is float and -1e12 < total < 1e12 and thickness >= 0
        except _MISSES:
            is_usual = False
        if not is_usual:
            pairs = [to_point(point, "a polygon's point") for point in corners]
            corners = tuple(
                (float(check_place(x, "x")), float(check_place(y, "y"))) for x, y in pairs
            )
            _check_order(thickness, layer, depth)
        if len(corners) < 3:
            raise ValueError(f"A polygon needs three points or more, not {len(corners)}.")
        fields = "polygon", check_color(color), None, None, corners, 0, thickness, layer, depth
        self._commands.append((len(self._sprites), tuple.__new__(ShapeCall, fields)))

    def fill(self, color: Color, *, layer: float = 0, depth: float = 0) -> None:
        """Cover the whole scene. A colour with an alpha dims what is under it."""
        _check_order(0, layer, depth)
        self._record(ShapeCall("fill", check_color(color), layer=layer, depth=depth))

    def _look(self, style: tuple[Any, ...]) -> float:
        """A game may fade each of its shapes, and so come here in every call."""
        kind, color, thickness, radius, layer = style
        if not (thickness is ZERO and radius is ZERO and layer is ZERO):
            _check_order(thickness, layer, ZERO)
            check_finite(radius, "radius", 0)
        color = check_color(color)
        fields = kind, "", True, "center", color, 0, layer, thickness, radius, False
        number = self._learn((kind, color, thickness, radius, layer), tuple.__new__(Look, fields))
        if kind == RECT and not (thickness or radius or layer):
            self._plain_rects[color] = number
        return number

    def _shape(self, style: tuple[Any, ...], depth: float, *numbers: float) -> None:
        check_finite(depth, "depth")
        number = self._look(style)
        x, y, across, down = numbers  # Their kinds have been checked, but not their sizes.
        if not (
            -1e12 < x < 1e12 and -1e12 < y < 1e12 and -1e12 < across < 1e12 and -1e12 < down < 1e12
        ):
            x, y, across, down = (check_place(each, "A shape's place") for each in numbers)
        self._sprites += -number, x, y
        self._extras += depth, ZERO, ONE, across, down


def _check_order(thickness: float, layer: float, depth: float) -> None:
    check_finite(thickness, "thickness", 0)
    check_finite(layer, "layer")
    check_finite(depth, "depth")
