"""Drawing that changes other drawing: blend modes, light, canvases and effects."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Literal, get_args

from .._base.colors import Color, check_color, rgba
from .._base.errors import unknown
from .._base.geometry import FAR, Box, Numbers, check_finite, near, to_point, to_size
from .._base.ticks import TICKS_PER_SECOND
from .._frame import filters
from .._frame.calls import CanvasCall, EffectCall, LightCall, LightingCall
from .._frame.images import Bitmap, Image
from .scopes import Scope
from .text_drawing import TextRecorder

BlendMode = Literal["normal", "add", "multiply", "screen"]
_MODES = get_args(BlendMode)
MAX_CANVAS_SIDE = 4096
_MAX_CANVAS_NAMES = 10_000


def check_blend(mode: str) -> str:
    if mode not in _MODES:
        raise ValueError(unknown("blend mode", mode, _MODES))
    return mode


class CompositingRecorder(TextRecorder):
    tick: int

    def blend(self, mode: BlendMode) -> AbstractContextManager[None]:
        """In this `with` block, every draw call mixes with what is under it in that way.

        "add" brightens, as fire and lasers do; "multiply" darkens, as a shadow does; "screen"
        brightens gently; and "normal" covers.
        """
        return self._within(self._scope.blended(check_blend(mode)))

    @contextmanager
    def lighting(self, ambient: Color, layer: float = 0) -> Iterator[None]:
        """What is drawn in this `with` block is light, which adds to the `ambient` colour.

        The sum multiplies every lower layer, and what was drawn before the block in its own.
        """
        number, outer = len(self._scopes) + 1, self._scope
        ambient, layer = check_color(ambient), check_finite(layer, "layer")
        with self._within(outer._replace(target=number, blend="add")):
            yield
        self._record(LightingCall(number, outer.canvas_size, ambient, layer))

    def draw_light(
        self,
        center: Numbers,
        radius: float,
        color: Color = "white",
        blockers: Any = (),
        *,
        layer: float = 0,
        depth: float = 0,
    ) -> None:
        """Draw a soft light, which fades to nothing at `radius`. Outside `lighting` it is a glow.

        `blockers` cast shadows: boxes, polygons, entities, tile layers and their `shapes`.
        """
        x, y = to_point(center, "center")
        try:
            total = 0.0 + x + y + radius + layer + depth
            is_usual = type(total) is float and -FAR < total < FAR and 0 <= radius < FAR
        except (TypeError, OverflowError):
            is_usual = False
        if not is_usual:
            x, y, radius = (
                float(near(x)),
                float(near(y)),
                max(0, near(check_finite(radius, "radius"))),
            )
            radius, layer, depth = (
                float(radius),
                check_finite(layer, "layer"),
                check_finite(depth, "depth"),
            )
        boxes: Any = ()
        polygons: Any = ()
        if type(blockers) is not tuple or blockers:
            from .blockers import blockers_in

            area = Box(near(x) - radius, near(y) - radius, 2.0 * radius, 2.0 * radius)
            boxes, polygons = blockers_in(area, blockers)
        call = tuple.__new__(
            LightCall, (x, y, radius, check_color(color), boxes, polygons, layer, depth)
        )
        if self._scope.blend == "normal":
            with self.blend("add"):
                self._record(call)
        else:
            self._record(call)

    @contextmanager
    def canvas(self, name: str, size: Numbers) -> Iterator[None]:
        """In this `with` block, draw on a clear image, with (0, 0) at its top left.

        After the block, and until the tick ends, the scene can `draw` that image by its name.
        """
        if not isinstance(name, str):
            raise TypeError(f"A canvas's name is a string, not {name!r}.")
        size = to_size(size, "A canvas's size", MAX_CANVAS_SIDE)
        self._check_unused(name, size)
        if len(self._canvas_ticks) >= _MAX_CANVAS_NAMES:
            self._canvas_ticks = dict.fromkeys(self._canvases, self.tick)
            self._assets.canvas_sizes.clear()
        self._canvas_ticks.setdefault(name, -1)
        self._assets.canvas_sizes[name] = size
        self._assets.image_sizes.pop(name, None)
        number = len(self._scopes) + 1
        with self._within(Scope(number, target=number, canvas_size=size)):
            yield
        self._check_unused(name, size)
        self._canvas_ticks[name] = self.tick
        self._canvases.setdefault(name, Image.of(Bitmap(f"canvas {name}", size, b"")))
        self._record(CanvasCall(number, size, name))

    def _check_unused(self, name: str, size: tuple[int, int]) -> None:
        # What `start` drew is in the first tick's frame too, and may be drawn over.
        if (old := self._canvases.get(name)) and (
            self._canvas_ticks[name] == self.tick or old.size != size
        ):
            raise ValueError(f"The canvas {name!r} is drawn twice in one tick. Use another name.")
        if name in self._images or name in self._assets.game.added:
            raise ValueError(f"{name!r} is already an image's name. Give the canvas another.")

    def effect(self, name: str, /, **settings: Any) -> None:
        """Change all that has been drawn so far in this tick. What is drawn later lies over it.

        - "blur": `radius` (4).
        - "bloom": bright things glow. `threshold` (0.6), `strength` (1) and `radius` (8).
        - "palette": each pixel becomes the nearest of `colors`.
        - "crt": an old screen. `scanlines` (0.35), `mask` (0.12) and `vignette` (0.35).
        - The path of a GLSL file, which needs the GPU. The settings are its uniforms.
        """
        name = os.fspath(name).replace(os.sep, "/")
        if name in filters.DEFAULTS:
            checked = [(key, _setting(name, key, value)) for key, value in settings.items()]
            self._record(EffectCall(name, tuple(sorted(checked))))
        elif "." in name or "/" in name:
            source, seconds = self._assets.shader(name), self.tick / TICKS_PER_SECOND
            uniforms = sorted((key, _uniform(key, each, source)) for key, each in settings.items())
            self._record(EffectCall(name, tuple(uniforms), source, seconds))
        else:
            raise ValueError(unknown("effect", name, filters.DEFAULTS))


def _setting(effect: str, name: str, value: Any) -> Any:
    if name not in filters.DEFAULTS[effect]:
        raise TypeError(unknown(f"{effect} setting", name, filters.DEFAULTS[effect]))
    if name != "colors":
        most = {"radius": filters.MAX_RADIUS, "strength": 16}.get(name, 1)
        return float(min(max(0, check_finite(value, name)), most))
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise TypeError(f"colors is a list of colours, not {value!r}.")
    colors = tuple(rgba(check_color(each)) for each in value)
    if not 1 <= len(colors) <= filters.MAX_COLORS:
        raise ValueError(f"A palette has 1 to {filters.MAX_COLORS} colours, not {len(colors)}.")
    return colors


def _uniform(name: str, value: Any, source: str) -> float | tuple[float, ...]:
    if isinstance(value, str):
        # In an array of vec3, one colour's alpha would be read as the next one's red.
        is_vec3 = re.search(rf"\buniform\s+(\w+\s+)?vec3\b[^;]*\b{re.escape(name)}\b", source)
        return tuple(channel / 255 for channel in rgba(value)[: 3 if is_vec3 else 4])
    if isinstance(value, Iterable):
        parts = [_uniform(name, each, source) for each in value]
        return tuple(n for part in parts for n in (part if isinstance(part, tuple) else [part]))
    return float(check_finite(value, name))
