"""Moving fields smoothly to new values."""

from collections.abc import Iterable
from typing import Any

from .easing import Easing
from .errors import unknown
from .geometry import check_finite
from .waits import Wait


class Tween(Wait[None]):
    def __init__(self, target: object, ticks: int, ease: Easing, ends: dict[str, Any]) -> None:
        super().__init__()
        self.target = target
        self.fields = {name: _span(target, name, end) for name, end in ends.items()}
        self._ticks, self._age, self._ease = ticks, 0, ease

    def advance(self) -> None:
        self._age += 1
        self.done = self._age >= self._ticks or not self.fields
        share = self._ease(self._age / self._ticks)
        for name, (start, end) in self.fields.items():
            if self.done:
                value = end
            elif isinstance(start, tuple):
                value = tuple(a + (b - a) * share for a, b in zip(start, end, strict=True))
            else:
                value = start + (end - start) * share
            setattr(self.target, name, value)


def _span(target: object, name: str, end: Any) -> tuple[Any, Any]:
    if not hasattr(target, name):
        fields = [field for field in dir(target) if not field.startswith("_")]
        raise AttributeError(unknown(f"{type(target).__name__} field", name, fields))
    start: Any = getattr(target, name)
    if not isinstance(start, Iterable):
        return check_finite(start, name), check_finite(end, name)
    starts, ends = tuple(start), tuple(end) if isinstance(end, Iterable) else ()
    if len(starts) != len(ends):
        raise ValueError(f"Can't tween {name} from {start!r} to {end!r}: their lengths differ.")
    for number in starts + ends:
        check_finite(number, name)
    return starts, ends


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
