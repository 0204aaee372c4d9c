"""The draw calls. They check their arguments and record them; no pixel is made here."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from .._assets.library import FolderAssets
from .._base.colors import Color, check_color
from .._base.geometry import (
    Box,
    Numbers,
    Point,
    check_finite,
    check_number,
    to_box,
    to_point,
)
from .._frame.calls import NO_VIEW, Call, ImageCall, ManyCall, ShapeCall
from .._frame.draw_list import DrawList, Owners
from .._frame.images import ImageTable
from .camera import Camera
from .scopes import NO_SCOPE, Scope
from .styles import ImageStyle, Order, check_style

if TYPE_CHECKING:
    from pygame import Surface

_SPARE_IMAGE_BYTES = 16 * 2**20


class DrawRecorder:
    """The drawing half of `SimulationEngine`."""

    def __init__(self, assets: FolderAssets) -> None:
        self._assets = assets
        self._images = ImageTable()
        self._images_version = assets.game.version
        self._images_limit = 0
        self._sprites: list[Any] = []
        self._commands: list[tuple[int, Call]] = []
        self._texts: list[Any] = []
        self._owners: Owners | None = None
        self._size = (1, 1)
        self._camera: Camera | None = None
        self._camera_home: Point = 0, 0
        self._scope = NO_SCOPE
        self._scopes: list[tuple[int, Scope]] = []
        """Each with the place in `_rich` that its View will take."""
        self._draw_list = DrawList([], [], self._images, assets.fonts.chains)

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
            if image in self._images and x > -1e6 and x < 1e6 and y > -1e6 and y < 1e6:
                if not style:
                    # CPython runs these faster than one `extend`, or chained comparisons.
                    plain = self._sprites
                    plain.append(image)
                    plain.append(x)
                    plain.append(y)
                    plain.append(facing_right)
                    return
                if "angle" in style and len(style) == 1 and -1e9 < style["angle"] < 1e9:
                    self._sprites.extend((image, x, y, (facing_right, style["angle"])))
                    return
        except TypeError:
            pass
        image = self._check_image(image)
        try:
            check_number(x, "x")
            check_number(y, "y")
        except (TypeError, ValueError) as error:
            raise type(error)(f"Can't draw {image!r} at ({x!r}, {y!r}): {error}") from None
        checked = check_style(style, ImageStyle)
        if (
            style.keys() <= {"angle"}
            and max(abs(x), abs(y)) < 1e6
            and abs(style.get("angle", 0)) < 1e9
        ):
            DrawRecorder.draw(
                self, image, x, y, facing_right, **style
            )  # Now that its name is known.
        else:
            self._record(ImageCall(image, x, y, facing_right, **checked))

    def draw_many(
        self, image: str, positions: Any, facing_right: bool = True, **style: Unpack[ImageStyle]
    ) -> None:
        """Draw the image at each row of an (N, 2) array, in order, with the keywords of `draw`."""
        import numpy

        each = ImageCall(
            self._check_image(image), 0, 0, facing_right, **check_style(style, ImageStyle)
        )
        rows = numpy.asarray(positions, numpy.float64)
        if not rows.size:
            return
        if rows.ndim != 2 or rows.shape[1] != 2:
            raise ValueError(f"positions must have the shape (N, 2), not {rows.shape}.")
        if numpy.isnan(rows).any():
            raise ValueError(f"Can't draw {image!r}: row {numpy.isnan(rows).argmax() // 2} is NaN.")
        self._record(ManyCall(each, rows.tobytes(), each.layer, each.depth))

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
        self._shape(
            "rect",
            color,
            thickness,
            order,
            to_box(box, "box"),
            None,
            (),
            check_finite(radius, "radius", 0),
        )

    def draw_ellipse(
        self, box: Numbers, color: Color, *, thickness: float = 0, **order: Unpack[Order]
    ) -> None:
        """Draw the ellipse that fills the box."""
        self._shape("ellipse", color, thickness, order, to_box(box, "box"))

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
        self._shape("circle", color, thickness, order, None, center, (), radius)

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
        self._shape("line", color, thickness, order, None, None, points)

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
        self._shape("polygon", color, thickness, order, None, None, corners)

    def fill(self, color: Color, **order: Unpack[Order]) -> None:
        """Cover the whole scene. A colour with an alpha dims what is under it."""
        self._shape("fill", color, 0, order)

    @property
    def camera(self) -> Camera:
        """The scene's own. Until it is moved, the world's coordinates are the screen's."""
        if self._camera is None:
            self._camera = Camera(self._size[0] / 2, self._size[1] / 2)
            self._camera._window = Box(0, 0, *self._size)
            self._camera_home = self._camera.x, self._camera.y
        return self._camera

    def _resize(self, size: tuple[int, int]) -> None:
        self._size, camera = size, self._camera
        # By identity: a camera that the game has aimed at that very point is one that was moved.
        if camera and camera.x is self._camera_home[0] and camera.y is self._camera_home[1]:
            camera.x, camera.y = self._camera_home = size[0] / 2, size[1] / 2
            camera._window = Box(0, 0, *size)

    def view(
        self, camera: Camera | None = None, *, box: Numbers | None = None
    ) -> AbstractContextManager[None]:
        """In this `with` block, draw over the scene through another camera, or through none.

        With no camera, coordinates are the screen's, as a HUD wants. With a `box` of the screen,
        the view fills that box and is clipped to it, as for a minimap or a split screen.
        """
        if camera is not None and not isinstance(camera, Camera):
            raise TypeError(f"view takes a Camera, not {camera!r}. For an area, write box=...")
        window = None if box is None else to_box(box, "box")
        if camera is not None:
            camera._window = window or Box(0, 0, *self._size)
        return self._within(Scope(len(self._scopes) + 1, camera, window))

    def parallax(self, factor: float | Numbers) -> AbstractContextManager[None]:
        """In this `with` block, things scroll by that share of the camera's move; 0 stays put."""
        x, y = to_point(factor if isinstance(factor, Iterable) else (factor, factor), "factor")
        factors = check_finite(x, "factor"), check_finite(y, "factor")
        return self._within(replace(self._scope, parallax=factors))

    def clip(self, box: Numbers) -> AbstractContextManager[None]:
        """In this `with` block, only what falls in the box is seen."""
        return self._within(
            self._scope.clipped(Box(*(max(-1e9, min(1e9, n)) for n in to_box(box, "box"))))
        )

    @contextmanager
    def _within(self, scope: Scope) -> Iterator[None]:
        outer = self._scope
        self._enter_scope(scope)
        try:
            yield
        finally:
            self._enter_scope(outer)

    def _enter_scope(self, scope: Scope) -> None:
        self._scope = scope
        self._scopes.append((len(self._commands), scope))
        self._record(NO_VIEW)

    def image_size(self, image: str) -> tuple[int, int]:
        """The image's width and height."""
        return self._assets.image_size(_image_name(image))

    def add_image(self, name: str, surface: Surface) -> None:
        """Let every scene of this game draw a copy of the surface as `name`."""
        self._assets.add_image(name, surface)

    def _check_image(self, image: str) -> str:
        name = _image_name(image)
        if name not in self._images:
            self._images.add(name, self._assets.image(name))
        return name

    def _shape(
        self,
        kind: str,
        color: Color,
        thickness: float,
        order: Order,
        box: Box | None = None,
        center: Point | None = None,
        points: tuple[Point, ...] = (),
        radius: float = 0,
    ) -> None:
        if thickness != 0:
            check_finite(thickness, "thickness", 0)
        if order:
            check_style(order, Order)
        call = ShapeCall(kind, check_color(color), box, center, points, radius, thickness, **order)
        self._commands.append((len(self._sprites), call))

    def _record(self, call: Call) -> None:
        self._commands.append((len(self._sprites), call))

    def _resolve_views(self) -> None:
        screen, main = Box(0, 0, *self._size), self._camera
        others = [scope.camera for _, scope in self._scopes if scope.camera]
        if main is not None and main not in others:
            main._window = screen
        for camera in dict.fromkeys([main, *others]):
            if camera is not None:
                camera._advance()
        for index, scope in self._scopes:
            self._commands[index] = self._commands[index][0], scope.view(main, screen)
        self._scopes = []
        if main is not None:
            self._commands.insert(0, (0, NO_SCOPE.view(main, screen)))
            if self._owners:
                self._owners.marks = [(o, plain, rich + 1) for o, plain, rich in self._owners.marks]

    def _finish_draw_list(self) -> None:
        if self._scopes or self._camera is not None:
            self._resolve_views()
        assets, images = self._assets, self._images
        if images.nbytes > self._images_limit or assets.game.version != self._images_version:
            images = self._settle_images()
        self._draw_list = DrawList(
            self._sprites, self._commands, images, assets.fonts.chains, self._owners
        )
        self._sprites, self._commands = [], []
        if self._texts:
            self._finish_texts()

    def _finish_texts(self) -> None:
        pass

    def _discard_calls(self) -> None:
        self._sprites, self._commands, self._scopes = [], [], []

    def _settle_images(self) -> ImageTable:
        """This tick's table. The next tick starts another if this one is stale or has doubled."""
        images, game = self._images, self._assets.game
        if game.version != self._images_version:
            # A frame shows what a name stands for when the tick ends.
            self._images_version, images = game.version, ImageTable()
            for name, image in self._images.items():
                with suppress(ValueError):  # A part may lie outside the new image.
                    image = self._assets.image(name)
                images.add(name, image)
        elif not self._images_limit:
            self._images_limit = 2 * images.nbytes + _SPARE_IMAGE_BYTES
            return images
        self._images, self._images_limit = ImageTable(), 0
        return images


def _image_name(image: str) -> str:
    if isinstance(image, str):
        return image
    if not isinstance(image, os.PathLike):
        raise TypeError(
            f"An image is a name such as 'images/hero.png', not {image!r}. "
            "Give a Surface a name with engine.add_image(name, surface)."
        )
    return os.fspath(image).replace(os.sep, "/")


def finished_draw_list(recorder: DrawRecorder) -> DrawList:
    """For a recorder that belongs to no scene."""
    recorder._finish_draw_list()
    return recorder._draw_list
