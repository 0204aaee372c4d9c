"""A frame: everything that one tick puts out, as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .._base.colors import FixedColor
from .._base.geometry import Box
from .._base.strings import split_lines
from .calls import Call, Caret, Control, ImageCall, ManyCall, ShapeCall, View
from .draw_list import DrawList
from .effects import Copied, Effect, SoundCall
from .images import Image
from .text_call import TextCall

CURSORS = ("arrow", "hand", "text", "crosshair", "move", "wait", "no", "resize_x", "resize_y")


class WindowLook(NamedTuple):
    """What `engine.window` was set to."""

    is_pixelated: bool = False
    cursor: str | None = "arrow"
    cursor_image: Image | None = None
    icon: str | None = None
    icon_image: Image | None = None


USUAL_WINDOW = WindowLook()


class Pace(NamedTuple):
    """How a scene's time is passing."""

    scene: int
    progress: float
    """Toward its next update, from 0 to 1."""
    speed: float
    is_running: bool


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
    _window: WindowLook = field(default=USUAL_WINDOW, repr=False)

    @property
    def images(self) -> list[ImageCall]:
        """The images drawn, in call order. `draw_many` gives one for each position."""
        groups = (call.calls() if isinstance(call, ManyCall) else [call] for call in calls_of(self))
        return [call for group in groups for call in group if isinstance(call, ImageCall)]

    @property
    def shapes(self) -> list[ShapeCall]:
        """The shapes drawn, in call order."""
        return [call for call in calls_of(self) if isinstance(call, ShapeCall)]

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

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        from .._render.software.pictures import png_of

        return png_of(self)

    def _commands(self) -> Iterator[Call]:
        return (call for draw_list in self._draw_lists for _, call in draw_list.commands)


# The engine's own ways into a frame. As methods, they would be promised to every game.


def draw_lists_of(frame: Frame) -> tuple[DrawList, ...]:
    return frame._draw_lists


def transition_of(frame: Frame) -> Transition | None:
    return frame._transition


def is_changing_scale(frame: Frame) -> bool:
    """Whether its transition is from a scene that a window enlarges otherwise."""
    old = frame._transition.old if frame._transition else frame
    return (old.size, old._window.is_pixelated) != (frame.size, frame._window.is_pixelated)


def without_transition(frame: Frame) -> Frame:
    return replace(frame, _transition=None)


def window_of(frame: Frame) -> WindowLook:
    return frame._window


def is_pixel_art(frame: Frame) -> bool:
    """Whether the window is, or a scene's own camera, whose view is its first command."""
    firsts = (call for each in frame._draw_lists for _, call in each.commands[:1])
    return frame._window.is_pixelated or any(type(c) is View and not c.smooth for c in firsts)


def with_draw_list(frame: Frame, draw_list: DrawList) -> Frame:
    return replace(frame, _draw_lists=(*frame._draw_lists, draw_list))


def calls_of(frame: Frame) -> Iterator[Call]:
    return (call for draw_list in frame._draw_lists for call in draw_list.calls())


def caret_of(frame: Frame) -> Box | None:
    """Where the top scene's text field has its caret, if one has the keyboard."""
    commands = frame._draw_lists[-1].commands
    return next((call.box for _, call in commands if type(call) is Caret), None)


def top_controls(frame: Frame) -> list[Control]:
    """The widgets of the scene that takes the input."""
    return [call for _, call in frame._draw_lists[-1].commands if type(call) is Control]
