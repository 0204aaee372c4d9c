"""`animate`, and its ten kinds of tweening."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from .clock import EARLY
from .errors import here, unknown
from .rects import number_of

Tween = Callable[[float], float]


def _elastic(period: float) -> Tween:
    return lambda t: t and 2 ** (10 * t - 10) * math.cos((t - 1) * math.tau / period)


def _bounce(t: float) -> float:
    """A fall, and three arcs that are each a quarter as high as the last."""
    x = 2.75 * t
    middle, height = next(
        (middle, height)
        for end, middle, height in (
            (1, 0, 1),
            (2, 1.5, 1 / 4),
            (2.5, 2.25, 1 / 16),
            (3, 2.625, 1 / 64),
        )
        if x < end
    )
    return (x - middle) ** 2 + 1 - height


def _reversed(tween: Tween) -> Tween:
    return lambda t: 1 - tween(1 - t)


def _both_ends(tween: Tween) -> Tween:
    return lambda t: tween(2 * t) / 2 if t < 0.5 else 1 - tween(2 - 2 * t) / 2


TWEENS: dict[str, Tween] = {
    "linear": lambda t: t,
    "accelerate": lambda t: t * t,
    "decelerate": lambda t: t * (2 - t),
    "accel_decel": _both_ends(lambda t: t * t),
    "in_elastic": _elastic(0.3),
    "out_elastic": _reversed(_elastic(0.3)),
    "in_out_elastic": _both_ends(_elastic(0.45)),
    "bounce_end": _bounce,
    "bounce_start": _reversed(_bounce),
    "bounce_start_end": _both_ends(_reversed(_bounce)),
}


def _between(start: Any, end: Any, fraction: float) -> Any:
    if not hasattr(start, "__len__"):
        return start + (end - start) * fraction
    parts = [a + (b - a) * fraction for a, b in zip(start, end, strict=True)]
    return tuple(parts) if isinstance(start, tuple) else type(start)(parts)


class Animation:
    def __init__(self, target: Any, tween: Tween, duration: float, on_finished: Any) -> None:
        self.object, self.duration, self.on_finished = target, duration, on_finished
        self.running = True
        self.t = 0.0
        self.targets: dict[str, Any] = {}
        self._tween = tween
        self._starts: dict[str, Any] = {}

    def stop(self, complete: bool = False) -> None:
        was_running, self.running = self.running, False
        for name, end in self.targets.items() if complete and was_running else ():
            setattr(self.object, name, end)

    def _add(self, name: str, end: Any) -> None:
        start = getattr(self.object, name)
        try:
            start = _between(start, start, 0)  # A copy, in case it is a list or a vector.
            _between(start, end, 0)
        except (TypeError, ValueError):
            raise TypeError(f"{here()}: Can't animate {name} from {start!r} to {end!r}.") from None
        self._starts[name], self.targets[name] = start, end

    def _advance(self, dt: float) -> None:
        self.t += dt
        if self.t + EARLY >= self.duration:
            self.stop(complete=True)
            if self.on_finished is not None:
                self.on_finished()
            return
        fraction = self._tween(self.t / self.duration)
        for name, end in self.targets.items():
            setattr(self.object, name, _between(self._starts[name], end, fraction))


class Animator:
    def __init__(self) -> None:
        self._animations: list[Animation] = []
        self._latest: dict[tuple[int, str], Animation] = {}

    def animate(
        self,
        object: Any,
        tween: str = "linear",
        duration: float = 1,
        on_finished: Callable[[], Any] | None = None,
        **targets: Any,
    ) -> Animation:
        """An attribute is taken over from any earlier animation, which ends if it has none left."""
        if tween not in TWEENS:
            raise ValueError(unknown("tween", tween, TWEENS))
        if not (on_finished is None or callable(on_finished)):
            raise TypeError(f"{here()}: on_finished takes a function, not {on_finished!r}.")
        animation = Animation(object, TWEENS[tween], number_of(duration), on_finished)
        for name, end in targets.items():
            animation._add(name, end)
            if (older := self._latest.get((id(object), name))) and older.running:
                older.targets = {key: to for key, to in older.targets.items() if key != name}
                older.running = bool(older.targets)
            self._latest[id(object), name] = animation
        self._animations.append(animation)
        return animation

    def advance(self, dt: float) -> bool:
        """Whether anything moved."""
        due = [animation for animation in self._animations if animation.running]
        if len(due) < len(self._animations):
            self._latest = {key: each for key, each in self._latest.items() if each.running}
        self._animations = due.copy()
        for animation in due:
            if animation.running:
                animation._advance(dt)
        return bool(due)
