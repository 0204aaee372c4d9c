"""From a frame to pixels."""

from collections.abc import Callable
from functools import cache

from pygame import Color, Surface

from ..._base.colors import rgba
from ..._base.easing import EASINGS
from ..._base.letterbox import fit
from ..._frame.calls import ImageCall, ManyCall, ShapeCall, TileLayerCall
from ..._frame.frame import Frame, Transition, transition_of
from ..._frame.passes import Pass, passes
from ..._frame.text_call import TextCall
from .cache import SpriteCache
from .painter import Blits, Painter
from .patching import Patcher
from .scroll_cache import ScrollCache
from .shapes import paint_shape
from .sprites import paint_image, paint_many, paint_plain
from .text.paint import text_sprites
from .text.pen import Pen


class _Stage:
    """What carries over while frames of one size and background go to one surface."""

    def __init__(self, surface: Surface, frame: Frame) -> None:
        area = fit(frame.size, surface.size)
        self.canvas = surface if area.size == surface.size else surface.subsurface(area)
        self.zoom = max(area.w / frame.size[0], area.h / frame.size[1])
        self.background = Color(rgba(frame.background)[:3])
        self.scroll_cache = ScrollCache()
        self.patcher: Patcher | None = None


class SoftwareRenderer:
    def __init__(self, cache: SpriteCache | None = None) -> None:
        self.cache = cache or SpriteCache()
        self._last_blits: Blits = {}
        self._departing: tuple[Frame, tuple[int, int], Surface] | None = None
        self._surface: Surface | None = None
        self._own: Surface | None = None
        self._frame: Frame | None = None
        self._stage: _Stage | None = None

    def draw(self, frame: Frame, size: tuple[int, int]) -> None:
        """Into a surface of its own."""
        if self._own is None or self._own.size != size:
            self._own = Surface(size, 0, 32)
        self.draw_on(self._own, frame)

    def read_pixels(self) -> Surface:
        """A copy of what `draw` drew."""
        assert self._own is not None
        return self._own.copy()

    def draw_on(self, surface: Surface, frame: Frame) -> bool:
        """Bring the frame to a surface that nothing else draws on; say whether any work was needed.

        It is letterboxed, at the surface's own resolution: a larger window is also a sharper one.
        """
        old = self._frame if surface is self._surface else None
        if old == frame:
            return False
        stage, transition = self._stage, transition_of(frame)
        self.cache.next_frame()
        if not (stage and old and old.size == frame.size and old.background == frame.background):
            stage = self._stage = _Stage(surface, frame)
            old = None
        self._surface = self._frame = None  # Until the surface is whole again.
        stage.canvas.set_clip(None)
        canvas, background, patcher = stage.canvas, stage.background, stage.patcher
        if (old is None or transition_of(old)) and canvas is not surface:
            surface.fill("black")
        painter = Painter(
            canvas, stage.zoom, self.cache, background, self._last_blits, stage.scroll_cache
        )
        for each in passes(frame):
            _paint_pass(painter, each)
        self._last_blits = painter.blits
        stage.scroll_cache.covered_by = None if transition else painter.over_ground()
        blits = None if transition else painter.undrawn()
        if blits is None or not (patcher and patcher.patch(canvas, background, blits)):
            painter.direct()
            stage.patcher = None if blits is None else Patcher(blits)
        canvas.set_clip(None)
        if transition:
            self._draw_transition(surface, transition)
        else:
            self._departing = None
        self._surface, self._frame = surface, frame
        return True

    def _draw_transition(self, surface: Surface, transition: Transition) -> None:
        if not self._departing or self._departing[:2] != (transition.old, surface.size):
            self._departing = (
                transition.old,
                surface.size,
                SoftwareRenderer(self.cache).screenshot(transition.old, surface.size),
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
        self.draw_on(surface, frame)
        self.invalidate()
        return surface

    def invalidate(self) -> None:
        """Assume nothing about what the last surface shows."""
        self._surface = self._frame = self._stage = None


def _paint_pass(painter: Painter, drawn: Pass) -> None:
    (sprites, _, images, fonts, _), texture = drawn.draw_list, painter.cache.textures.of
    painter.look_through(drawn.view)
    for call in painter.unrepeated(drawn.calls):
        kind = type(call)
        if kind is TextCall:
            x, y = painter.point(call.x, call.y)
            if max(abs(x), abs(y)) < 1e9:
                pen = Pen(painter.cache, painter.zoom, painter.smooth, images)
                parts = text_sprites(pen, fonts[call.font], call, painter.bounds.move(-x, -y))
                if len(parts) == 1:
                    painter.add_and_remember(call, parts[0], x, y)
                for part in parts if len(parts) > 1 else ():
                    painter.add(part, x, y)
        elif kind is slice:
            paint_plain(
                painter, images, sprites if call == slice(0, len(sprites)) else sprites[call]
            )
        elif kind is ImageCall:
            paint_image(painter, texture(images[call.image]), call)
        elif kind is ShapeCall:
            paint_shape(painter, call)
        elif kind is ManyCall:
            paint_many(painter, texture(images[call.each.image]), call)
        else:
            _map_painter()(painter, call)


@cache
def _map_painter() -> Callable[[Painter, TileLayerCall], None]:
    from .tiles.chunks import paint_layers  # Only a game with a map waits for NumPy.

    return paint_layers
