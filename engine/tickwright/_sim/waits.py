"""The things that a script can await."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Wait(Generic[T]):
    """Something that ends in a later tick, with a result."""

    def __init__(self) -> None:
        self.done = False
        self.result: Any = None
        self.awaited = False
        self.on_cancel: Callable[[], None] | None = None
        """Called if the script that waits for it is ended."""

    def poll(self) -> bool:
        """Called once a tick while a script waits; true when the script may go on."""
        return self.done

    def finish(self, result: T) -> None:
        self.done, self.result = True, result

    def __await__(self) -> Generator[Wait[T], None, T]:
        self.awaited = True
        if not self.done:
            yield self
        result: T = self.result
        return result


class Delay(Wait[None]):
    def __init__(self, ticks: int) -> None:
        super().__init__()
        self._ticks_left = ticks

    def poll(self) -> bool:
        self._ticks_left -= 1
        return self._ticks_left <= 0


class Until(Wait[T]):
    """Always takes a tick at least, so that a loop on a true condition can't hang the game."""

    def __init__(self, condition: Callable[[], T]) -> None:
        super().__init__()
        self._condition = condition

    def poll(self) -> bool:
        self.result = self._condition()
        return bool(self.result)


class WhoseScript(Wait[Any]):
    """Answered at once, with the engine that runs the script."""
