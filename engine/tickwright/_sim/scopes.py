"""`with` blocks around draw calls. They become Views when the tick ends and the cameras have moved."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .._base.geometry import Box, Point, intersection
from .._frame.calls import View
from .camera import Camera


@dataclass(frozen=True, slots=True)
class Scope:
    plane: int = 0
    """0 is the scene's own; each `engine.view` is above all before it."""
    camera: Camera | None = None
    window: Box | None = None
    parallax: Point = (1, 1)
    clips: tuple[Box, ...] = ()

    def clipped(self, box: Box) -> Scope:
        return replace(self, clips=(*self.clips, box))

    def view(self, main: Camera | None, screen: Box) -> View:
        camera, window = self.camera if self.plane else main, self.window or screen
        if camera is not None:
            view = camera._view(window, self.parallax)
        else:
            view = View(None, window.x, window.y, 1, main is None or not main.pixel_art)
        area = self.window
        for x, y, width, height in self.clips:
            zoom = view.zoom
            box = Box(view.x + x * zoom, view.y + y * zoom, width * zoom, height * zoom)
            area = box if area is None else intersection(area, box)
        return (
            view if area is None and not self.plane else view._replace(clip=area, plane=self.plane)
        )


NO_SCOPE = Scope()
