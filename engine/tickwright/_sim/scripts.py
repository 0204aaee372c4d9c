"""Scripts: coroutines that the tick drives."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Generator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from .scopes import NO_SCOPE
from .waits import Until, Wait, WhoseScript

if TYPE_CHECKING:
    from .drawing import DrawRecorder


class Script:
    """A running `async def`, as `engine.spawn` returns it.

    Another script can await it for what it returns, or for None if it is cancelled.
    """

    def __init__(
        self, coroutine: Coroutine[Any, Any, Any], owner: object, engine: DrawRecorder
    ) -> None:
        self._coroutine, self._engine = coroutine, engine
        self._owner = owner
        self._owner_was_listed = False
        self._wait: Wait[Any] | None = None
        self._ended = False
        self._result: Any = None
        self._scope = NO_SCOPE
        """The `with engine.view()` and its like that it is waiting inside."""

    def __await__(self) -> Generator[Any, None, Any]:
        if not self._ended:
            yield from Until(lambda: self._ended).__await__()
        return self._result

    @property
    def done(self) -> bool:
        """Whether it has returned, failed or been cancelled."""
        return self._ended

    def cancel(self) -> None:
        """End it where it waits; its `finally` blocks run. Harmless once it is done."""
        self._ended = True
        # A script that cancels itself runs on to its next await, and is closed there.
        if (wait := self._wait) is not None:
            self._wait = None
            if wait.on_cancel:
                wait.on_cancel()
            self._in_own_scope(self._coroutine.close)

    def _resume(self) -> None:
        self._in_own_scope(self._run_to_next_wait)

    def _in_own_scope(self, run: Callable[[], None]) -> None:
        engine, outer = self._engine, self._engine._scope
        if self._scope is not outer:
            engine._enter_scope(self._scope)
        try:
            run()
        finally:
            self._scope = engine._scope
            if self._scope is not outer:
                engine._enter_scope(outer)

    def _run_to_next_wait(self) -> None:
        self._wait = None
        try:
            awaited = self._coroutine.send(None)
            while not isinstance(awaited, Wait) or type(awaited) is WhoseScript:
                if type(awaited) is WhoseScript:
                    awaited.finish(self._engine)
                    awaited = self._coroutine.send(None)
                    continue
                awaited = self._coroutine.throw(
                    TypeError(
                        "A script can await only engine.wait, until, tween, push, ask, spawn and other "
                        "async functions that do. There is no asyncio in a game."
                    )
                )
        except StopIteration as end:
            self._ended, self._result = True, end.value
        except BaseException:
            self._ended = True
            raise
        else:
            self._wait = awaited
            if self._ended:
                self.cancel()


class Scripts:
    """One scene's scripts, resumed in the order in which they were spawned."""

    def __init__(self, engine: DrawRecorder) -> None:
        self._engine = engine
        self.running: list[Script] = []
        self._owned: dict[int, list[Script]] = {}

    def spawn(self, coroutine: Coroutine[Any, Any, Any], owner: object) -> Script:
        if not isinstance(coroutine, Coroutine):
            hint = " Did you forget to call it?" if callable(coroutine) else ""
            raise TypeError(
                f"spawn takes the call of an `async def`, as in engine.spawn(self.dance(engine)), "
                f"not {coroutine!r}.{hint}"
            )
        script = Script(coroutine, owner, self._engine)
        self.running.append(script)
        if owner is not None:
            self._owned.setdefault(id(owner), []).append(script)
        script._resume()
        return script

    def advance(self, due: list[Script]) -> None:
        for script in due:
            if script._wait is not None and script._wait.poll():
                script._resume()
        if any(script._ended for script in self.running):
            self.running[:] = [script for script in self.running if not script._ended]
            self._owned = {}
            for script in self.running:
                if script._owner is not None:
                    self._owned.setdefault(id(script._owner), []).append(script)

    def end_orphans(self, objects: list[Any]) -> None:
        """End the scripts of owners that left the scene's list without `engine.remove`."""
        if not self._owned:
            return
        listed = set(map(id, objects))
        for owner, scripts in list(self._owned.items()):
            for script in scripts:
                if owner in listed:
                    script._owner_was_listed = True
                elif script._owner_was_listed:
                    script.cancel()

    def end_owned_by(self, owner: object) -> None:
        for script in self._owned.pop(id(owner), ()):
            script.cancel()

    def end_all(self) -> None:
        ending = self.running.copy()
        self.running.clear()
        self._owned = {}
        with ExitStack() as each:  # One whose `finally` block raises must not spare the others.
            for script in reversed(ending):
                each.callback(script.cancel)
