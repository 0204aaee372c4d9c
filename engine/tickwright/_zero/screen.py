"""`screen` and `screen.draw`. They check a call at once, so that an error is on the program's line."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pygame import Rect, Surface

from .canvas import Canvas
from .colors import gradient, rgb_of
from .errors import here
from .marks import Circle, Fill, Line, Pixel, Polygon, Rectangle, Rgb, Stamp
from .pictures import Picture, Pictures
from .rects import ZRect, box_of, number_of, point_of
from .text import Typesetter

_FAR = 10**8
"""Well off any screen, and within what pygame's numbers hold."""


def _whole(number: Any, rounding: Callable[[Any], int] = round) -> int:
    if -_FAR < number_of(number) < _FAR:
        return rounding(number)
    if number != number:
        raise ValueError(f"{here()}: Nothing can be drawn at {number!r}.")
    return _FAR if number > 0 else -_FAR


def _pixel(point: Any) -> Pixel:
    x, y = point_of(point)
    return _whole(x), _whole(y)


def stamp_at(
    picture: Picture, x: Any, y: Any, size: Pixel, angle: float = 0, opacity: float = 1
) -> Stamp:
    """As in pygame, a place is cut to a whole number toward zero."""
    return Stamp(picture, _whole(x, int), _whole(y, int), size, angle, opacity)


@lru_cache(maxsize=2)
def _sky(size: Pixel, top: Rgb, bottom: Rgb) -> Picture:
    return Picture.of(gradient(size, top, bottom, 0, size[1] - 1))


class Screen:
    def __init__(self, canvas: Callable[[], Canvas], pictures: Pictures, type_: Typesetter) -> None:
        self._canvas, self._pictures = canvas, pictures
        self.draw = Painter(canvas, type_)

    @property
    def surface(self) -> Surface:
        return self._canvas().lend()

    @surface.setter
    def surface(self, surface: Surface) -> None:
        """Programs assign what `pygame.display.set_mode` gave them, which is this already."""
        if surface is not self.surface:
            raise NotImplementedError(
                f"{here()}: Tickwright can't replace screen.surface. Draw on another surface, "
                "and show that with screen.blit."
            )

    @property
    def width(self) -> int:
        return self._canvas().size[0]

    @property
    def height(self) -> int:
        return self._canvas().size[1]

    def bounds(self) -> ZRect:
        return ZRect((0, 0), self._canvas().size)

    def clear(self) -> None:
        self._canvas().add(Fill((0, 0, 0)))

    def fill(self, color: Any, gcolor: Any = None) -> None:
        canvas = self._canvas()
        if gcolor is None:
            canvas.add(Fill(rgb_of(color)))
        else:
            canvas.add(Stamp(_sky(canvas.size, rgb_of(color), rgb_of(gcolor)), 0, 0, canvas.size))

    def blit(self, image: Any, pos: Any) -> None:
        is_box = hasattr(pos, "__len__") and len(pos) == 4
        x, y = box_of(pos)[:2] if is_box else point_of(pos)
        picture = self._pictures.now(image)
        if 0 not in picture.size:
            self._canvas().add(stamp_at(picture, x, y, picture.size))


class Painter:
    def __init__(self, canvas: Callable[[], Canvas], typesetter: Typesetter) -> None:
        self._canvas, self._typesetter = canvas, typesetter

    def line(self, start: Any, end: Any, color: Any, width: float = 1) -> None:
        line = Line(_pixel(start), _pixel(end), rgb_of(color), _whole(width))
        if line.width > 0:
            self._canvas().add(line)

    def circle(self, pos: Any, radius: float, color: Any, width: float = 1) -> None:
        circle = Circle(_pixel(pos), _whole(radius, int), rgb_of(color), _whole(width))
        if circle.radius > 0 <= circle.width:
            self._canvas().add(circle)

    def filled_circle(self, pos: Any, radius: float, color: Any) -> None:
        self.circle(pos, radius, color, 0)

    def rect(self, rect: Any, color: Any, width: float = 1) -> None:
        x, y, w, h = rect if isinstance(rect, Rect) else (_whole(n, int) for n in box_of(rect))
        rectangle = Rectangle((x, y, w, h), rgb_of(color), _whole(width))
        if w > 0 < h and rectangle.width >= 0:
            self._canvas().add(rectangle)

    def filled_rect(self, rect: Any, color: Any) -> None:
        self.rect(rect, color, 0)

    def polygon(self, points: Any, color: Any, width: float = 1) -> None:
        corners = [_pixel(point) for point in points]
        if len(corners) < 3:
            raise ValueError(f"{here()}: A polygon needs three points or more.")
        self._canvas().add(Polygon(corners, rgb_of(color), max(0, _whole(width))))

    def filled_polygon(self, points: Any, color: Any) -> None:
        self.polygon(points, color, 0)

    def text(self, text: object, pos: Any = None, **options: Any) -> None:
        for mark in self._typesetter.text(text, pos, options):
            self._canvas().add(mark)

    def textbox(self, text: object, rect: Any, **options: Any) -> None:
        for mark in self._typesetter.textbox(text, rect, options):
            self._canvas().add(mark)
