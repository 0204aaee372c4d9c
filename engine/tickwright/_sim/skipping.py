"""Ticks whose picture nobody will see, in which `draw` does nothing.

All other calls are recorded as ever, so cameras, texts and widgets can't tell.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from .._frame.frame import Frame, draw_lists_of, transition_of
from .engine import SimulationEngine

if TYPE_CHECKING:
    from .stack import SceneStack

_WORTH_SKIPPING = 50
"""Sprites."""


class _PartialRows(list[Any]):
    """Those of a draw list that lacks its images."""


def is_crowded(frame: Frame) -> bool:
    return sum(each.sprite_count() for each in draw_lists_of(frame)) >= _WORTH_SKIPPING


def is_partial(frame: Frame) -> bool:
    """Whether it shows a picture from a skipped tick, as a paused or frozen scene can."""
    transition = transition_of(frame)
    rows = (each.sprites for each in draw_lists_of(frame))
    return _PartialRows in map(type, rows) or bool(transition and is_partial(transition.old))


class SpriteSkipper:
    """It changes the class of the handles, so that `draw` itself pays nothing for this."""

    def __init__(self, stack: SceneStack) -> None:
        self._stack = stack
        self._engines: list[SimulationEngine] = []

        class Skipping(SimulationEngine):
            # Named parameters make the quickest call, and refuse what the real ones do.
            def draw(
                self, image: Any, x: Any, y: Any, facing_right: Any = True, anchor: Any = None,
                angle: Any = None, scale: Any = None, opacity: Any = None, tint: Any = None,
                flash: Any = None, layer: Any = None, depth: Any = None,
            ) -> None:  # fmt: skip
                pass

            def _finish_draw_list(self) -> None:
                self._sprites = _PartialRows(self._sprites)
                super()._finish_draw_list()

        self._class, self._references = Skipping, sys.getrefcount(Skipping.draw)

    def skip(self) -> None:
        for entry in self._stack.entries:
            if type(entry.engine) is SimulationEngine:
                entry.engine.__class__ = self._class
                self._engines.append(entry.engine)

    def draw(self) -> None:
        while self._engines:
            self._engines.pop().__class__ = SimulationEngine

    @property
    def has_leaked(self) -> bool:
        """Whether the game has kept `engine.draw` from a skipped tick, which would never draw."""
        return sys.getrefcount(self._class.draw) > self._references
