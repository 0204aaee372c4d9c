"""A frame: everything that one tick puts out, as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._base.colors import FixedColor
from .._base.geometry import Box
from .._base.strings import split_lines
from .calls import (
    Call,
    Caret,
    Control,
    Copied,
    Effect,
    ImageCall,
    ManyCall,
    ShapeCall,
    SoundCall,
    TextCall,
)

SPRITE_FIELDS = 4


def sprite_call(image: str, x: float, y: float, way: Any) -> ImageCall:
    return (
        ImageCall(image, x, y, way[0], angle=way[1])
        if type(way) is tuple
        else ImageCall(image, x, y, way)
    )


class Owners:
    """Which object made which calls, noted only for a window that draws between ticks."""

    def __init__(self, scene: object) -> None:
        self.scene = scene
        self.marks: list[tuple[object, int, int]] = []
        """An object, or None after the last, with the lengths of `sprites` and `commands` before it."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Owners)  # They change no pixel.


class DrawList(NamedTuple):
    """What one scene drew in one tick."""

    sprites: list[Any]
    """image, x, y, facing_right, image, ...: the common call, kept without an object each.

    For a call with an angle and no other keyword, the fourth field is (facing_right, angle).
    """
    commands: list[tuple[int, Call]]
    """Every other call, with the length that `sprites` had when it was made."""
    library: Any
    """The assets that the names stand for; only the renderer looks inside."""
    owners: Owners | None = None

    def weight(self) -> int:
        """How many things its other calls draw."""
        return sum(len(c.packed) // 16 if type(c) is ManyCall else 1 for _, c in self.commands)

    def runs(self) -> Iterator[Call | slice]:
        """The calls in order, with each stretch of sprites as a slice of `sprites`."""
        done = 0
        for position, call in self.commands:
            if position > done:
                yield slice(done, position)
                done = position
            yield call
        if done < len(self.sprites):
            yield slice(done, len(self.sprites))

    def calls(self) -> Iterator[Call]:
        for run in self.runs():
            if isinstance(run, slice):
                for at in range(run.start, run.stop, SPRITE_FIELDS):
                    yield sprite_call(*self.sprites[at : at + SPRITE_FIELDS])
            else:
                yield run


class Transition(NamedTuple):
    """A transition under way: "fade", "slide" or "slide back", from 0 to 1."""

    kind: str
    progress: float
    old: Frame


@dataclass(frozen=True, slots=True)
class Frame:
    """What the last tick showed, from every visible scene, bottom first."""

    size: tuple[int, int]
    """The logical size."""
    title: str
    """The window's title."""
    background: FixedColor
    """The colour under everything."""
    _draw_lists: tuple[DrawList, ...] = field(repr=False)
    _effects: Sequence[Effect] = field(repr=False, compare=False)
    _transition: Transition | None = field(default=None, repr=False)

    @property
    def images(self) -> list[ImageCall]:
        """The images drawn, in call order. `draw_many` gives one for each position."""
        groups = (call.calls() if isinstance(call, ManyCall) else [call] for call in self._calls())
        return [call for group in groups for call in group if isinstance(call, ImageCall)]

    @property
    def shapes(self) -> list[ShapeCall]:
        """The shapes drawn, in call order."""
        return [call for call in self._commands() if isinstance(call, ShapeCall)]

    @property
    def texts(self) -> list[str]:
        """The strings drawn, in call order: a logical line each, before any wrapping."""
        calls = (call for call in self._commands() if isinstance(call, TextCall))
        return [line for call in calls for line in split_lines(call.shown)]

    @property
    def controls(self) -> list[Control]:
        """The widgets, each with `label`, `box`, `enabled`, `kind` and `focused`."""
        return [call for call in self._commands() if isinstance(call, Control)]

    @property
    def sounds(self) -> list[SoundCall]:
        """This tick's calls to `engine.audio`: `name`, `action`, `volume`, `loop` and `fade`."""
        return [effect for effect in self._effects if isinstance(effect, SoundCall)]

    @property
    def copied(self) -> str | None:
        """What `engine.copy` put on the clipboard in this tick, if anything."""
        return next((e.text for e in reversed(self._effects) if isinstance(e, Copied)), None)

    def _caret(self) -> Box | None:
        return next(
            (call.box for _, call in self._draw_lists[-1].commands if type(call) is Caret), None
        )

    def _calls(self) -> Iterator[Call]:
        return (call for draw_list in self._draw_lists for call in draw_list.calls())

    def _commands(self) -> Iterator[Call]:
        return (call for draw_list in self._draw_lists for _, call in draw_list.commands)
