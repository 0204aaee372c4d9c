"""Particles, as rows of an array."""

from collections.abc import Iterable
from contextlib import nullcontext

import numpy
import numpy.typing

from .._assets.images import DOT, DOT_SIZE
from .._base.colors import Color, check_color
from .._base.geometry import Point, check_finite, to_point
from .._base.ticks import TICKS_PER_SECOND
from .._sim.compositing import BlendMode, check_blend
from .._sim.context import context_of
from .._sim.engine import SimulationEngine

STAGES = 8
"""A life is drawn in this many steps of opacity and size, each with one `draw_many`."""

Range = float | tuple[float, float]
_X, _Y, _DX, _DY, _AGE, _LIFE = range(6)


class Particles:
    """Sparks, dust or snow. Put it in a scene's `objects`, and call `burst`.

    Each is an `image`, or else a dot `size` wide, tinted by `color`. `life` is in seconds, `speed`
    in pixels a second, and `angle` in degrees clockwise from the right; each is a number or a
    range. `gravity` is in pixels a second squared, and `drag` is the share of its speed that a
    particle loses in a second. Past `limit`, the oldest make room. With `blend="add"` they glow.
    """

    def __init__(
        self,
        image: str | None = None,
        *,
        color: Color = "white",
        size: float = 6,
        life: Range = (0.3, 0.7),
        speed: Range = (40, 160),
        angle: Range = (0, 360),
        gravity: float | Point = 0,
        drag: float = 0,
        fade: bool = True,
        shrink: bool = False,
        limit: int = 20_000,
        layer: float = 0,
        blend: BlendMode | None = None,
    ) -> None:
        if blend is not None:
            check_blend(blend)
        self.__blend = blend
        self._image, self._scale = (
            (image, 1.0) if image else (DOT, check_finite(size, "size", 0) / DOT_SIZE)
        )
        self._color, self._layer, self._limit = check_color(color), layer, max(1, limit)
        self._life, self._speed, self._angle = life, speed, angle
        self._gravity = to_point(
            gravity if isinstance(gravity, Iterable) else (0, gravity), "gravity"
        )
        self._kept = (1 - min(1, check_finite(drag, "drag", 0))) ** (1 / TICKS_PER_SECOND)
        self._fades, self._shrinks = fade, shrink
        self._rows = numpy.empty((0, 6))

    @property
    def count(self) -> int:
        """How many are alive."""
        return len(self._rows)

    def burst(
        self,
        engine: SimulationEngine,
        x: float,
        y: float,
        count: int = 20,
        *,
        angle: Range | None = None,
    ) -> None:
        """Let that many go from a point. For a stream, call it every tick."""
        count = max(0, min(int(count), self._limit))
        random = numpy.random.default_rng(engine.random.getrandbits(64))

        def spread(limits: Range) -> numpy.typing.NDArray[numpy.float64]:
            low, high = limits if isinstance(limits, tuple | list) else (limits, limits)
            return low + (high - low) * random.random(count)

        turn = numpy.radians(spread(self._angle if angle is None else angle))
        speed = spread(self._speed) / TICKS_PER_SECOND
        rows = numpy.zeros((count, 6))
        rows[:, _X], rows[:, _Y] = check_finite(x, "x"), check_finite(y, "y")
        rows[:, _DX], rows[:, _DY] = speed * numpy.cos(turn), speed * numpy.sin(turn)
        rows[:, _LIFE] = numpy.maximum(1, numpy.round(spread(self._life) * TICKS_PER_SECOND))
        self._rows = numpy.concatenate((self._rows, rows))[-self._limit :]

    def update(self, engine: SimulationEngine) -> None:
        """Move them, and draw them."""
        if not self.count:
            return
        rows = self._rows = self._rows[self._rows[:, _AGE] < self._rows[:, _LIFE]]
        speeds = rows[:, _DX : _DY + 1]
        speeds *= self._kept
        speeds += numpy.divide(self._gravity, TICKS_PER_SECOND**2)
        rows[:, : _Y + 1] += speeds
        stages = rows[:, _AGE] * STAGES // rows[:, _LIFE] * (self._fades or self._shrinks)
        rows[:, _AGE] += 1
        with engine.blend(self.__blend) if self.__blend else nullcontext():
            self.__draw(engine, stages)

    def __draw(self, engine: SimulationEngine, stages: numpy.typing.NDArray[numpy.float64]) -> None:
        for stage in numpy.unique(stages).tolist()[::-1]:
            left = 1 - stage / STAGES
            rows = self._rows[stages == stage]
            engine.draw_many(
                self._image,
                rows[:, : _Y + 1],
                tint=self._color,
                opacity=left if self._fades else 1,
                scale=self._scale * (left if self._shrinks else 1),
                layer=self._layer,
            )
            context_of(engine).note_moves(rows[:, _DX : _DY + 1].tobytes)
