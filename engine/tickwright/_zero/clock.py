"""`clock`, and the time that a program sees: the engine's ticks, and whatever it has slept."""

from __future__ import annotations

import heapq
import math
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from types import MethodType
from typing import Any

from .errors import here
from .rects import number_of

TICK = 1 / 60
EARLY = 1e-9
"""Sums of sixtieths may fall this much short of what they should be."""
_IMPATIENT_READS = 100_000


class Time:
    def __init__(self) -> None:
        self._ticks, self._reads = 0, 0
        self._slept = 0.0
        """In this tick."""

    def read(self) -> float:
        """Seconds since the start. A loop that only watches the time would never end, so it sleeps."""
        self._reads += 1
        if self._reads > _IMPATIENT_READS:
            self._slept += 0.001
        return self._ticks / 60 + self._slept

    def sleep(self, seconds: float) -> None:
        if not 0 <= number_of(seconds) < 1e9:
            raise ValueError(f"{here()}: A program can't sleep for {seconds!r} seconds.")
        self._slept += seconds

    @property
    def ticks_slept(self) -> int:
        """Those that this tick has taken beyond its own."""
        return max(0, math.ceil(self._slept * 60 - EARLY) - 1)

    def advance(self) -> float:
        """Begin the next tick, and give the seconds since the last."""
        ticks = 1 + self.ticks_slept
        self._ticks, self._slept, self._reads = self._ticks + ticks, 0.0, 0
        return ticks / 60


@dataclass(order=True)
class _Timer:
    due: float
    number: int
    function: Callable[..., object] | None = field(compare=False)
    """None once it is cancelled."""
    owner: _Owner | None = field(compare=False)
    interval: float | None = field(compare=False)


class _Owner:
    """The object whose methods some timers call."""

    def __init__(self, value: object) -> None:
        self.value = value

    def is_in_use(self) -> bool:
        """Whether the program still holds it. If not, its timers end, as in Pygame Zero.

        It is let go of only for this moment. Held weakly all along, an object that refers to itself
        would die whenever the collector came by, and two runs would differ.
        """
        with suppress(TypeError):
            reference, self.value = weakref.ref(self.value), None
            self.value = reference()
        return self.value is not None


class Clock:
    def __init__(self) -> None:
        self.t = 0.0
        self.fired = False
        """Whether the last tick called anything."""
        self._timers: list[_Timer] = []
        self._each_tick: list[_Timer] = []
        self._due: list[_Timer] = []
        self._numbers = count()
        self._owners: weakref.WeakValueDictionary[int, _Owner] = weakref.WeakValueDictionary()

    def schedule(self, callback: Callable[[], object], delay: float) -> None:
        heapq.heappush(self._timers, self._timer(callback, delay, None))

    def schedule_unique(self, callback: Callable[[], object], delay: float) -> None:
        self.unschedule(callback)
        self.schedule(callback, delay)

    def schedule_interval(
        self, callback: Callable[[], object], interval: Any = None, *, delay: Any = None
    ) -> None:
        """The manual calls the time `interval`, and programs also call it `delay`."""
        interval = delay if interval is None else interval
        heapq.heappush(self._timers, self._timer(callback, interval, interval))

    def each_tick(self, callback: Callable[[float], object]) -> None:
        self._each_tick.append(self._timer(callback, 0, 0))

    def unschedule(self, callback: Callable[..., object]) -> None:
        function, value = callback, None
        if isinstance(callback, MethodType):
            function, value = callback.__func__, callback.__self__
        self._cancel(lambda t: t.function == function and (t.owner and t.owner.value) is value)

    def clear(self) -> None:
        self._cancel(lambda timer: True)

    def tick(self, dt: float) -> None:
        self.t += dt
        self.fired = False
        for timer in self._each_tick.copy():
            self._fire(timer, dt)
        self._due = []  # What a callback schedules waits for the next tick, even with no delay.
        while self._timers and self._timers[0].due <= self.t + EARLY:
            self._due.append(heapq.heappop(self._timers))
        for timer in self._due:
            if timer.interval is not None and timer.function:
                timer.due = self.t + timer.interval
                heapq.heappush(self._timers, timer)
            self._fire(timer)

    def _timer(self, callback: Callable[..., object], delay: float, every: float | None) -> _Timer:
        if not callable(callback):
            raise TypeError(
                f"{here()}: The clock takes a function, not {callback!r}. "
                "Write the function's name with no brackets after it."
            )
        owner = None
        if isinstance(callback, MethodType):
            value, callback = callback.__self__, callback.__func__
            owner = self._owners.get(id(value))
            if owner is None or owner.value is not value:
                owner = self._owners[id(value)] = _Owner(value)
        return _Timer(self.t + number_of(delay), next(self._numbers), callback, owner, every)

    def _cancel(self, is_unwanted: Callable[[_Timer], bool]) -> None:
        for timer in filter(is_unwanted, (*self._timers, *self._each_tick, *self._due)):
            timer.function = None
        self._timers = sorted(timer for timer in self._timers if timer.function)
        self._each_tick = [timer for timer in self._each_tick if timer.function]

    def _fire(self, timer: _Timer, *args: float) -> None:
        if timer.owner and not timer.owner.is_in_use():
            timer.function = None
        if timer.function:
            self.fired = True
            timer.function(*([timer.owner.value] if timer.owner else []), *args)
