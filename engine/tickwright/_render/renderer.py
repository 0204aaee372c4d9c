"""From a frame to pixels."""

from operator import itemgetter
from typing import NamedTuple

from pygame import Surface

from .._core.calls import Drawn, ImageCall, ManyCall, ShapeCall, TextCall, View
from .._core.colors import rgba
from .._core.easing import EASINGS
from .._core.frame import Frame, Passage, Picture
from .cache import SpriteCache
from .letterbox import fit
from .library import Library
from .painter import Painter
from .shapes import paint_shape
from .sprites import paint_image, paint_many, paint_plain
from .text.paint import paint_text


class Renderer:
    def __init__(self, cache: SpriteCache | None = None) -> None:
        self.cache = cache or SpriteCache()
        self._departing: tuple[Frame, tuple[int, int], Surface] | None = None
        self._on_surface: tuple[Surface, Frame] | None = None

    def update(self, surface: Surface, frame: Frame) -> bool:
        """Draw the frame unless the surface shows it already; say whether anything was done."""
        if self._on_surface == (surface, frame):
            return False
        self.draw(surface, frame)
        self._on_surface = surface, frame
        return True

    def draw(self, surface: Surface, frame: Frame) -> None:
        """Letterboxed, at the surface's own resolution: a larger window is also a sharper one."""
        area = fit(frame.size, surface.size)
        if area.size != surface.size:
            surface.fill("black")
        canvas = surface.subsurface(area)
        canvas.fill(rgba(frame.background)[:3])
        painter = Painter(canvas, max(area.w / frame.size[0], area.h / frame.size[1]), self.cache)
        for picture in frame._pictures:
            _paint_picture(painter, picture)
        if frame._passage:
            self._draw_passage(surface, frame._passage)
        else:
            self._departing = None

    def _draw_passage(self, surface: Surface, passage: Passage) -> None:
        if not self._departing or self._departing[:2] != (passage.old, surface.size):
            self._departing = (
                passage.old,
                surface.size,
                Renderer(self.cache).screenshot(passage.old, surface.size),
            )
        old, progress = self._departing[2], EASINGS["in_out"](passage.progress)
        if passage.kind == "fade":
            old.set_alpha(round(255 * (1 - progress)))
            surface.blit(old, (0, 0))
        else:
            way = 1 if passage.kind == "slide" else -1
            moved = round(surface.width * progress)
            surface.scroll(way * (surface.width - moved))
            surface.blit(old, (-way * moved, 0))

    def screenshot(self, frame: Frame, size: tuple[int, int] | None = None) -> Surface:
        surface = Surface(size or frame.size, 0, 32)
        self.draw(surface, frame)
        return surface


class _Step(NamedTuple):
    order: tuple[int, float, float]
    view: View
    run: Drawn | slice


def _in_drawing_order(picture: Picture) -> list[_Step]:
    steps, view = [], View()
    for run in picture.runs():
        if isinstance(run, View):
            view = run
        elif isinstance(run, slice):
            steps.append(_Step((view.plane, 0, 0), view, run))
        elif isinstance(run, Drawn):
            steps.append(_Step((view.plane, run.layer, run.depth), view, run))
    steps.sort(key=itemgetter(0))
    return steps


def _paint_picture(painter: Painter, picture: Picture) -> None:
    library: Library = picture.library
    for _, view, run in _in_drawing_order(picture):
        if view is not painter.view:
            painter.look_through(view)
        if isinstance(run, slice):
            paint_plain(painter, library, picture.plain[run])
        elif isinstance(run, ImageCall):
            paint_image(painter, library.image(run.image), run)
        elif isinstance(run, TextCall):
            paint_text(painter, library, run)
        elif isinstance(run, ShapeCall):
            paint_shape(painter, run)
        elif isinstance(run, ManyCall):
            paint_many(painter, library.image(run.each.image), run)
        else:
            run.source.paint(painter, run.x, run.y)
    painter.direct()
