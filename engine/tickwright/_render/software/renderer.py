"""From a frame to pixels."""

from itertools import groupby
from operator import itemgetter
from typing import Any, get_args

from pygame import Color, Surface

from ..._assets.library import Library
from ..._base.colors import rgba
from ..._base.easing import EASINGS
from ..._base.letterbox import fit
from ..._frame.calls import NO_VIEW, Drawn, ImageCall, ManyCall, ShapeCall, TextCall, View
from ..._frame.frame import DrawList, Frame, Transition
from .cache import SpriteCache
from .painter import Blits, Painter
from .patching import Patcher
from .scroll_cache import ScrollCache
from .shapes import paint_shape
from .sprites import paint_image, paint_many, paint_plain
from .text.paint import paint_text

_DRAWN = frozenset((slice, *get_args(Drawn)))


class _Stage:
    """What carries over while frames of one size and background go to one surface."""

    def __init__(self, surface: Surface, frame: Frame) -> None:
        area = fit(frame.size, surface.size)
        self.canvas = surface if area.size == surface.size else surface.subsurface(area)
        self.zoom = max(area.w / frame.size[0], area.h / frame.size[1])
        self.background = Color(rgba(frame.background)[:3])
        self.scroll_cache = ScrollCache()
        self.patcher: Patcher | None = None


class Renderer:
    def __init__(self, cache: SpriteCache | None = None) -> None:
        self.cache = cache or SpriteCache()
        self._last_blits: Blits = {}
        self._departing: tuple[Frame, tuple[int, int], Surface] | None = None
        self._surface: Surface | None = None
        self._frame: Frame | None = None
        self._stage: _Stage | None = None

    def update(self, surface: Surface, frame: Frame) -> bool:
        """Bring the frame to a surface that nothing else draws on; say whether any work was needed.

        It is letterboxed, at the surface's own resolution: a larger window is also a sharper one.
        """
        old = self._frame if surface is self._surface else None
        if old == frame:
            return False
        stage = self._stage
        if not (stage and old and old.size == frame.size and old.background == frame.background):
            stage = self._stage = _Stage(surface, frame)
            old = None
        self._surface = self._frame = None  # Until the surface is whole again.
        stage.canvas.set_clip(None)
        canvas, background, patcher = stage.canvas, stage.background, stage.patcher
        if (old is None or old._transition) and canvas is not surface:
            surface.fill("black")
        painter = Painter(
            canvas, stage.zoom, self.cache, background, self._last_blits, stage.scroll_cache
        )
        for picture in frame._draw_lists:
            _paint_draw_list(painter, picture)
        self._last_blits = painter.blits
        stage.scroll_cache.covered_by = None if frame._transition else painter.over_ground()
        blits = None if frame._transition else painter.undrawn()
        if blits is None or not (patcher and patcher.patch(canvas, background, blits)):
            painter.direct()
            stage.patcher = None if blits is None else Patcher(blits)
        canvas.set_clip(None)
        if frame._transition:
            self._draw_transition(surface, frame._transition)
        else:
            self._departing = None
        self._surface, self._frame = surface, frame
        return True

    def _draw_transition(self, surface: Surface, transition: Transition) -> None:
        if not self._departing or self._departing[:2] != (transition.old, surface.size):
            self._departing = (
                transition.old,
                surface.size,
                Renderer(self.cache).screenshot(transition.old, surface.size),
            )
        old, progress = self._departing[2], EASINGS["in_out"](transition.progress)
        if transition.kind == "fade":
            old.set_alpha(round(255 * (1 - progress)))
            surface.blit(old, (0, 0))
        else:
            direction = 1 if transition.kind == "slide" else -1
            moved = round(surface.width * progress)
            surface.scroll(direction * (surface.width - moved))
            surface.blit(old, (-direction * moved, 0))

    def screenshot(self, frame: Frame, size: tuple[int, int] | None = None) -> Surface:
        surface = Surface(size or frame.size, 0, 32)
        self.update(surface, frame)
        self.forget()
        return surface

    def forget(self) -> None:
        """Assume nothing about what the last surface shows."""
        self._surface = self._frame = self._stage = None


def _in_drawing_order(picture: DrawList) -> list[tuple[View, list[Any]]]:
    """Stretches of calls that share a view. Only a picture that needs sorting pays for it."""
    runs: list[Any] = (
        list(picture.runs()) if picture.sprites else [call for _, call in picture.commands]
    )
    stretches: list[tuple[View, list[Any]]] = [(NO_VIEW, calls := [])]
    is_in_order = True
    for run in runs:
        kind = type(run)
        if kind in _DRAWN:
            calls.append(run)
            if kind is not slice and (run.layer or run.depth):
                is_in_order = False
        elif kind is View:
            stretches.append((run, calls := []))
    stretches = [each for each in stretches if each[1]]
    if len(stretches) > 1:
        stretches.sort(key=lambda each: each[0].plane)
    if is_in_order:
        return stretches
    steps = [
        (
            (view.plane, 0, 0) if type(run) is slice else (view.plane, run.layer, run.depth),
            view,
            run,
        )
        for view, calls in stretches
        for run in calls
    ]
    steps.sort(key=itemgetter(0))
    return [(view, [step[2] for step in group]) for view, group in groupby(steps, itemgetter(1))]


def _paint_draw_list(painter: Painter, picture: DrawList) -> None:
    library: Library = picture.library
    for view, runs in _in_drawing_order(picture):
        painter.look_through(view, library.fonts)
        for run in painter.unrepeated(runs):
            kind = type(run)
            if kind is TextCall:
                paint_text(painter, library.fonts, run)
            elif kind is slice:
                plain = picture.sprites
                paint_plain(painter, library, plain if run == slice(0, len(plain)) else plain[run])
            elif kind is ImageCall:
                paint_image(painter, library.image(run.image), run)
            elif kind is ShapeCall:
                paint_shape(painter, run)
            elif kind is ManyCall:
                paint_many(painter, library.image(run.each.image), run)
            else:
                run.source.paint(painter, run.x, run.y)
