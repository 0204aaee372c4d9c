"""Moving fields smoothly to new values."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from .._base.colors import check_color, rgba, to_channel
from .._base.easing import Easing
from .._base.errors import unknown
from .._base.geometry import check_finite
from .._base.optional import is_pygame
from .waits import Wait

Between: TypeAlias = Callable[[float], Any]
"""The value at a fraction of the way, which an ease may take below 0 or above 1."""


class Tween(Wait[None]):
    def __init__(self, target: object, ticks: int, ease: Easing, ends: dict[str, Any]) -> None:
        super().__init__()
        self.target = target
        self.fields = {name: _way(target, name, end) for name, end in ends.items()}
        self._ticks, self._age, self._ease = ticks, 0, ease
        self.on_cancel = self.fields.clear

    def advance(self) -> None:
        self._age += 1
        self.done = self._age >= self._ticks or not self.fields
        fraction = self._ease(self._age / self._ticks)
        for name, (between, end) in list(self.fields.items()):
            setattr(self.target, name, end if self.done else between(fraction))


def _way(target: object, name: str, end: Any) -> tuple[Between, Any]:
    """The field's values on the way, and its last."""
    if not hasattr(target, name):
        fields = [field for field in dir(target) if not field.startswith("_")]
        raise AttributeError(unknown(f"{type(target).__name__} field", name, fields))
    start: Any = getattr(target, name)
    if not isinstance(start, Iterable):
        first, last = check_finite(start, name), check_finite(end, name)
        return lambda fraction: first + (last - first) * fraction, last
    if any(isinstance(value, str) or is_pygame(value, "Color") for value in (start, end)):
        return _color_way(start, end)
    starts, ends = tuple(start), tuple(end) if isinstance(end, Iterable) else ()
    if len(starts) != len(ends):
        raise ValueError(f"Can't tween {name} from {start!r} to {end!r}: their lengths differ.")
    for number in starts + ends:
        check_finite(number, name)
    make = _maker(start)
    try:
        return lambda fraction: make(_mixed(starts, ends, fraction)), make(list(ends))
    except TypeError:
        kind = type(start).__name__
        raise TypeError(f"Can't tween {name}: no {kind} is made from its numbers.") from None


def _color_way(start: Any, end: Any) -> tuple[Between, Any]:
    starts, ends = rgba(check_color(start)), rgba(check_color(end))
    make = sys.modules["pygame"].Color if is_pygame(start, "Color") else tuple

    def between(fraction: float) -> Any:
        return make([to_channel(n) for n in _mixed(starts, ends, fraction)])

    return between, check_color(end) if make is tuple else make(ends)


def _mixed(starts: Iterable[float], ends: Iterable[float], fraction: float) -> list[float]:
    return [a + (b - a) * fraction for a, b in zip(starts, ends, strict=True)]


def _maker(like: Any) -> Callable[[list[float]], Any]:
    """What makes another of its type, so that a vector stays a vector."""
    if type(like).__module__ == "numpy":
        import numpy

        return lambda numbers: numpy.array(numbers, float)
    make: Callable[[list[float]], Any] = getattr(like, "_make", type(like))
    return make


class Tweens:
    """One scene's tweens, by target. The newest tween of a field takes it over."""

    def __init__(self) -> None:
        self.by_target: dict[int, list[Tween]] = {}

    def add(self, tween: Tween) -> None:
        running = self.by_target.setdefault(id(tween.target), [])
        for older in running:
            for name in tween.fields:
                older.fields.pop(name, None)
        running[:] = [older for older in running if _survives(older)] + [tween]

    def advance(self) -> None:
        for key, running in list(self.by_target.items()):
            for tween in running.copy():
                tween.advance()
            running[:] = [tween for tween in running if not tween.done]
            if not running:
                self.by_target.pop(key, None)

    def stop(self, target: object) -> None:
        for tween in self.by_target.pop(id(target), ()):
            tween.done = True


def _survives(tween: Tween) -> bool:
    tween.done = tween.done or not tween.fields
    return not tween.done
