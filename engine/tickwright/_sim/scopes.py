"""`with` blocks around draw calls. They become Views when the tick ends and the cameras have moved."""

from __future__ import annotations

from typing import NamedTuple

from .._base.geometry import Box, Point, intersection, turned_box
from .._frame.calls import View
from .camera import Camera


class Scope(NamedTuple):
    plane: int = 0
    """0 is the scene's own; each `engine.view` is above all before it."""
    camera: Camera | None = None
    window: Box | None = None
    parallax: Point = (1, 1)
    clips: tuple[Box, ...] = ()
    blend: str = "normal"
    target: int = 0
    canvas_size: tuple[int, int] | None = None

    def clipped(self, box: Box) -> Scope:
        return self._replace(clips=(*self.clips, box))

    def view(self, main: Camera | None, screen: Box) -> View:
        screen = Box(0, 0, *self.canvas_size) if self.canvas_size else screen
        camera, window = self.camera if self.plane else main, self.window or screen
        if camera is not None:
            view = camera._view(window, self.parallax)
        else:
            view = View(None, window.x, window.y, 1, main is None or not main.pixel_art)
        area = self.window
        for x, y, width, height in self.clips:
            zoom = view.zoom
            box = Box(view.x + x * zoom, view.y + y * zoom, width * zoom, height * zoom)
            box = turned_box(box, view.angle, window.center)
            area = box if area is None else intersection(area, box)
        if area is None and not (self.plane or self.target) and self.blend == "normal":
            return view
        return view._replace(clip=area, plane=self.plane, blend=self.blend, target=self.target)


NO_SCOPE = Scope()
