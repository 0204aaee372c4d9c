"""All that the kit and the tools may use of a scene, beyond the engine's public names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING, Any

from .._frame.calls import Call, ManyCall, WidgetsEnd, WidgetsStart, WidgetState
from .._input.actions import keys_asked, pad_controls_read
from .scene import Scene
from .waits import Wait

if TYPE_CHECKING:
    from .engine import SimulationEngine


class SceneContext:
    def __init__(self, engine: SimulationEngine) -> None:
        self._engine = engine
        self.assets = engine._assets
        self.input = engine._input
        self.focus: Any = None
        """The widgets' own record of which of them has the keyboard."""
        self.updates_inner_widgets = True
        """Whether a row or a column calls its widgets' own `update`. Release 0.1 did not."""

    def record(self, call: Call) -> None:
        self._engine._record(call)

    def note_moves(self, moves: Callable[[], bytes]) -> None:
        """Say how far each row of the last `draw_many` has moved, for a window to draw between ticks."""
        engine = self._engine
        last = (call for _, call in reversed(engine._commands[-2:]) if type(call) is ManyCall)
        if engine._owners and (call := next(last, None)):
            engine._owners.moves[id(call)] = moves()

    @contextmanager
    def look_of(self, states: Iterable[WidgetState] = ()) -> Iterator[None]:
        """A replay checks these states in place of what is drawn in the block."""
        self.record(WidgetsStart(tuple(states)))
        try:
            yield
        finally:
            self.record(WidgetsEnd())

    @property
    def is_stack_changing(self) -> bool:
        """Whether a scene will be pushed or popped when this tick ends."""
        return self._engine._stack.is_changing

    def successor(self) -> SimulationEngine | None:
        """The engine whose code is running, if this scene is no longer shown."""
        stack = self._engine._stack
        if stack.running is self._engine or stack.is_shown(self._engine):
            return None
        return stack.running

    def keys_asked(self) -> set[str]:
        return keys_asked(self._engine.actions)

    def pad_controls_read(self) -> list[str]:
        return pad_controls_read(self._engine.actions)

    def script_frames(self) -> list[FrameType]:
        """Where each of the scene's scripts is waiting."""
        coroutines = (script._coroutine for script in self._engine._scripts.running)
        return [frame for each in coroutines if (frame := getattr(each, "cr_frame", None))]

    def push_question(self, dialog: Scene) -> Wait[Any]:
        """Push an overlay that goes away if the script that awaits it is ended."""
        stack = self._engine._stack
        answer = stack.push(self._engine, dialog, "running")
        answer.on_cancel = lambda: stack.dismiss(answer)
        return answer


def context_of(engine: SimulationEngine) -> SceneContext:
    return engine._context
