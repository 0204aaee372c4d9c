"""The draw calls. They check their arguments and record them; no pixel is made here."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from .assets import Assets
from .calls import Call, Clip, ImageCall, ShapeCall
from .colors import Color, check_color
from .errors import unknown
from .frame import Picture
from .geometry import (
    Box,
    Numbers,
    Point,
    check_anchor,
    check_finite,
    check_number,
    intersection,
    to_box,
    to_point,
)

if TYPE_CHECKING:
    from pygame import Surface


class Order(TypedDict, total=False):
    """Within a scene, things are drawn by layer, then by depth, then in call order."""

    layer: float
    depth: float


class ImageStyle(Order, total=False):
    """The keywords of `engine.draw`."""

    anchor: str | Numbers
    angle: float
    scale: float | Numbers
    opacity: float
    tint: Color | None
    flash: float


def _check_scale(scale: float | Numbers) -> float | Point:
    if not isinstance(scale, Iterable):
        return check_finite(scale, "scale", 0)
    x, y = to_point(scale, "scale")
    return check_finite(x, "scale", 0), check_finite(y, "scale", 0)


def check_style(style: dict[str, Any], allowed: frozenset[str]) -> dict[str, Any]:
    for name, value in style.items():
        if name not in allowed:
            raise TypeError(unknown("keyword", name, allowed))
        if name == "anchor":
            style[name] = check_anchor(value)
        elif name == "scale":
            style[name] = _check_scale(value)
        elif name == "tint":
            style[name] = None if value is None else check_color(value)
        else:
            check_finite(value, name)
    return style


ORDER_KEYWORDS = Order.__optional_keys__
IMAGE_KEYWORDS = ImageStyle.__optional_keys__


class Canvas:
    """The drawing half of `SimulationEngine`."""

    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._checked = assets.image_sizes
        self._plain: list[Any] = []
        self._rich: list[tuple[int, Call]] = []
        self._clip: Box | None = None
        self._picture = Picture([], [], assets.library)

    def draw(
        self, image: str, x: float, y: float, facing_right: bool = True, **style: Unpack[ImageStyle]
    ) -> None:
        """Draw an image centred on (x, y), mirrored if `facing_right` is false.

        `image` is a path in the game's folder, or a name given to `add_image`. Keywords:

        - `anchor`: the point of the image that lands on (x, y), and that it turns about. A name
          such as "bottom" or "topleft", or fractions of the size such as (0.5, 0.9).
        - `angle`: degrees clockwise.
        - `scale`: one factor, or one for each axis.
        - `opacity`: 0 is unseen, 1 is solid.
        - `tint`: a colour to multiply by.
        - `flash`: 0 is as drawn, 1 is a white silhouette.
        - `layer`, `depth`: higher is in front.
        """
        try:
            # The comparisons also fail for NaN, and keep what SDL's integers can't hold away.
            if not style and image in self._checked and -1e6 < x < 1e6 and -1e6 < y < 1e6:
                self._plain.extend((image, x, y, facing_right))
                return
        except TypeError:
            pass
        image = self._check_image(image)
        try:
            check_number(x, "x")
            check_number(y, "y")
        except (TypeError, ValueError) as error:
            raise type(error)(f"Can't draw {image!r} at ({x!r}, {y!r}): {error}") from None
        if not style and -1e6 < x < 1e6 and -1e6 < y < 1e6:
            self._plain.extend((image, x, y, facing_right))
        else:
            checked = check_style(dict(style), IMAGE_KEYWORDS)
            self._record(ImageCall(image, x, y, facing_right, **checked))

    def draw_rect(
        self,
        box: Numbers,
        color: Color,
        *,
        thickness: float = 0,
        radius: float = 0,
        **order: Unpack[Order],
    ) -> None:
        """Draw the box (x, y, width, height), with corners of `radius`.

        A shape is filled, unless `thickness` asks for an outline, which lies inside the edge.
        """
        radius = check_finite(radius, "radius", 0)
        self._shape("rect", color, thickness, order, box=to_box(box, "box"), radius=radius)

    def draw_ellipse(
        self, box: Numbers, color: Color, *, thickness: float = 0, **order: Unpack[Order]
    ) -> None:
        """Draw the ellipse that fills the box."""
        self._shape("ellipse", color, thickness, order, box=to_box(box, "box"))

    def draw_circle(
        self,
        center: Numbers,
        radius: float,
        color: Color,
        *,
        thickness: float = 0,
        **order: Unpack[Order],
    ) -> None:
        """Draw a circle. One with no radius left is not seen."""
        center, radius = to_point(center, "center"), check_finite(radius, "radius")
        self._shape("circle", color, thickness, order, center=center, radius=radius)

    def draw_line(
        self,
        start: Numbers,
        end: Numbers,
        color: Color,
        *,
        thickness: float = 1,
        **order: Unpack[Order],
    ) -> None:
        """Draw a straight line with square ends."""
        points = to_point(start, "start"), to_point(end, "end")
        self._shape("line", color, thickness, order, points=points)

    def draw_polygon(
        self,
        points: Iterable[Numbers],
        color: Color,
        *,
        thickness: float = 0,
        **order: Unpack[Order],
    ) -> None:
        """Draw a polygon of three or more points. Its outline is centred on its edges."""
        corners = tuple(to_point(point, "a polygon's point") for point in points)
        if len(corners) < 3:
            raise ValueError(f"A polygon needs three points or more, not {len(corners)}.")
        self._shape("polygon", color, thickness, order, points=corners)

    def fill(self, color: Color, **order: Unpack[Order]) -> None:
        """Cover the whole scene. A colour with an alpha dims what is under it."""
        self._shape("fill", color, 0, order)

    @contextmanager
    def clip(self, box: Numbers) -> Iterator[None]:
        """Inside this `with` block, only what falls in the box is seen."""
        outer, inner = self._clip, to_box(box, "box")
        self._clip = inner if outer is None else intersection(outer, inner)
        self._record(Clip(self._clip))
        try:
            yield
        finally:
            self._clip = outer
            self._record(Clip(outer))

    def image_size(self, image: str) -> tuple[int, int]:
        """The image's width and height."""
        return self._checked[self._check_image(image)]

    def add_image(self, name: str, surface: Surface) -> None:
        """Let every scene of this game draw a copy of the surface as `name`."""
        self._assets.add_image(name, surface)

    def _check_image(self, image: str) -> str:
        if not isinstance(image, str):
            if not isinstance(image, os.PathLike):
                raise TypeError(
                    f"An image is a name such as 'images/hero.png', not {image!r}. "
                    "Give a Surface a name with engine.add_image(name, surface)."
                )
            image = os.fspath(image).replace(os.sep, "/")
        if image not in self._checked:
            self._assets.image_size(image)
        return image

    def _shape(self, kind: str, color: Color, thickness: float, order: Order, **where: Any) -> None:
        if order:
            where.update(check_style(dict(order), ORDER_KEYWORDS))
        thickness = check_finite(thickness, "thickness", 0)
        self._record(ShapeCall(kind, check_color(color), thickness=thickness, **where))

    def _record(self, call: Call) -> None:
        self._rich.append((len(self._plain), call))

    def _finish_picture(self) -> None:
        self._picture = Picture(self._plain, self._rich, self._assets.library)
        self._plain, self._rich = [], []
