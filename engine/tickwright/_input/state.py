"""The keyboard and the mouse as one scene sees them, built from events alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .._base.geometry import Box, Numbers, Point
from .events import (
    Event,
    FocusLost,
    KeyDown,
    KeyUp,
    MouseDown,
    MouseMove,
    MouseUp,
    PadEvent,
    TextInput,
    Wheel,
)
from .keynames import MODIFIERS, check_button, split_chord, typed_by
from .pads import AS_KEYS, Pads

REPEAT_DELAY = 24
REPEAT_PERIOD = 3


def is_repeat_due(age: int, period: int = REPEAT_PERIOD) -> bool:
    """For a key that went down this many ticks ago."""
    return age >= REPEAT_DELAY and (age - REPEAT_DELAY) % period == 0


class Stroke(NamedTuple):
    """A press or a repeat of a key, with the modifiers held then: "ctrl+s"."""

    chord: str
    is_repeat: bool = False
    is_from_pad: bool = False
    """Only widgets take a gamepad's controls for keys."""


class Switches:
    """A set of things that go down and up: keys, or buttons."""

    def __init__(self) -> None:
        # Dicts keep their order whatever the hash seed is.
        self.held: dict[str, None] = {}
        self.pressed: dict[str, None] = {}
        self.released: dict[str, None] = {}
        self.last_seen: list[str] = []
        """What was held when the scene was covered, until its next update."""

    def down(self, name: str) -> bool:
        is_new = name not in self.held
        if is_new:
            self.held[name] = self.pressed[name] = None
        return is_new

    def up(self, name: str) -> bool:
        was_held = name in self.held
        if was_held:
            del self.held[name]
            self.released[name] = None
        return was_held

    def release_all(self) -> None:
        self.released.update(self.held)
        self.held.clear()

    def cover(self) -> None:
        self.last_seen += [name for name in self.held if name not in self.pressed]
        self.held = {}

    def catch_up(self) -> None:
        self.released.update((name, None) for name in self.last_seen if name not in self.held)
        self.last_seen = []

    def begin_tick(self) -> None:
        self.pressed.clear()
        self.released.clear()


class InputState:
    """One scene's input. Only the top scene's is fed."""

    def __init__(self) -> None:
        self.keys = Switches()
        self.buttons = Switches()
        self.pads = Pads()
        self.position: Point = (-1, -1)
        self.wheel: float = 0
        self.on_top = False
        self.events: list[Event] = []
        self.strokes: list[Stroke | Event] = []
        """The events in order, with each press or repeat of a key as a Stroke."""
        self.asked: dict[str, tuple[tuple[str, ...], str]] = {}
        """Every key name that the scene has asked about, already checked and split."""
        self.are_events_read = False
        """If so, the scene may act on keys that it never asks about."""
        self.busy = False
        """False while a tick without events would change nothing."""
        self._repeating: str | None = None
        self._pad_repeating: str | None = None
        self._repeat_age = 0
        self._swallowed: set[str] = set()

    def advance(self, events: Sequence[Event]) -> None:
        self.keys.begin_tick()
        self.buttons.begin_tick()
        self.wheel, self.pads.moves = 0, []
        self.events, self.strokes = [], []
        self._repeat_age += 1
        for event in events:
            if self._apply(event):
                self.events.append(event)
                if not isinstance(event, KeyDown):
                    self.strokes.append(event)
        if self._repeating and is_repeat_due(self._repeat_age):
            self.strokes.append(Stroke(self.chord(self._repeating), is_repeat=True))
        elif self._pad_repeating and is_repeat_due(self._repeat_age, 2 * REPEAT_PERIOD):
            self.strokes.append(Stroke(AS_KEYS[self._pad_repeating], True, True))
        self.busy = bool(events or self._repeating or self._pad_repeating)

    def chord(self, key: str) -> str:
        held = [name for name in MODIFIERS if name in self.keys.held and name != key]
        return "+".join([*held, key])

    def take_over(self, old: InputState) -> None:
        """Become the top scene's input. The press that caused the change is not passed on."""
        causes = {key for key in old.keys.pressed if key in old.keys.held} - set(MODIFIERS)
        self._swallowed = old._swallowed | causes
        self.keys.held = {key: None for key in old.keys.held if key not in causes}
        self.position, self.on_top = old.position, True
        old.keys.cover()
        old.buttons.cover()
        old._repeating, old._swallowed, old.on_top = None, set(), False
        self.pads.take_over(old.pads)
        old._pad_repeating = None
        old.advance(())

    def catch_up(self) -> bool:
        """Report what was let go of since the scene was covered. If it is true, call it again."""
        if not self.on_top:
            self.advance(())
        has_news = bool(self.keys.last_seen or self.buttons.last_seen or self.pads.last_seen)
        self.keys.catch_up()
        self.buttons.catch_up()
        self.pads.catch_up()
        self.busy |= has_news
        return has_news

    def _apply(self, event: Event) -> bool:
        """Take the event in, and say whether the scene should see it."""
        match event:
            case KeyDown(key):
                return self._press(key)
            case KeyUp(key):
                self._swallowed.discard(key)
                if key == self._repeating:
                    self._repeating = None
                return self.keys.up(key)
            case TextInput(text):
                # The system keeps typing a held key, even the one that opened this scene.
                return not text or all(text.lower() != typed_by(key) for key in self._swallowed)
            case MouseMove(x, y):
                self.position = x, y
            case MouseDown(x, y, button):
                self.position = x, y
                return self.buttons.down(button)
            case MouseUp(x, y, button):
                self.position = x, y
                return self.buttons.up(button)
            case Wheel(amount):
                self.wheel += amount
            case FocusLost():
                self.keys.release_all()
                self.buttons.release_all()
                self.pads.release()
                self._repeating, self._pad_repeating, self._swallowed = None, None, set()
            case _ if isinstance(event, PadEvent):
                self._move_pad(event)
        return True

    def _move_pad(self, event: PadEvent) -> None:
        seen = len(self.pads.moves)
        self.pads.apply(event)
        for _, name, old, new in self.pads.moves[seen:]:
            if name in AS_KEYS and old <= 0.5 < new:
                self.strokes.append(Stroke(AS_KEYS[name], is_from_pad=True))
                self._pad_repeating, self._repeat_age = name, 0
            elif name == self._pad_repeating and new <= 0.5:
                self._pad_repeating = None

    def _press(self, key: str) -> bool:
        if key in self._swallowed or not self.keys.down(key):
            return False
        self.strokes.append(Stroke(self.chord(key)))
        if key not in MODIFIERS:
            self._repeating, self._repeat_age = key, 0
        return True


class Keys:
    """The keyboard in this tick: `engine.keys`.

    A plain name such as "s" ignores the modifiers. "ctrl+s" needs exactly those modifiers.
    """

    def __init__(self, state: InputState) -> None:
        self._state = state

    def held(self, name: str) -> bool:
        """Whether the key is down."""
        modifiers, key = self._split(name)
        if key not in self._state.keys.held:
            return False
        return not modifiers or self._state.chord(key) == "+".join([*modifiers, key])

    def pressed(self, name: str, *, repeat: bool = False) -> bool:
        """Whether the key went down in this tick; with `repeat`, also as it is kept down."""
        modifiers, key = self._split(name)
        state = self._state
        if not state.strokes:
            return False
        strokes = (
            stroke
            for stroke in state.strokes
            if isinstance(stroke, Stroke) and not stroke.is_from_pad
        )
        chords = [stroke.chord for stroke in strokes if repeat or not stroke.is_repeat]
        if modifiers:
            return "+".join([*modifiers, key]) in chords
        return any(split_chord(chord)[1] == key for chord in chords)

    def released(self, name: str) -> bool:
        """Whether the key came up in this tick."""
        modifiers, key = self._split(name)
        keys = self._state.keys
        return key in keys.released and all(
            modifier in keys.held or modifier in keys.released for modifier in modifiers
        )

    def _split(self, name: str) -> tuple[tuple[str, ...], str]:
        asked = self._state.asked
        if name not in asked:
            asked[name] = split_chord(name)
        return asked[name]


class Mouse:
    """The mouse in this tick, in the scene's pixels: `engine.mouse`.

    The buttons are "left", "middle", "right", "back" and "forward". Until the pointer first
    moves, it is at (-1, -1).
    """

    def __init__(self, state: InputState) -> None:
        self._state = state

    @property
    def x(self) -> float:
        """The pointer's x."""
        return self._state.position[0]

    @property
    def y(self) -> float:
        """The pointer's y."""
        return self._state.position[1]

    @property
    def wheel(self) -> float:
        """The notches turned in this tick; positive is away from the user."""
        return self._state.wheel

    def over(self, box: Numbers) -> bool:
        """Whether the pointer is in the box. It never is for a scene under another."""
        return self._state.on_top and Box(*box).contains(*self._state.position)

    def held(self, button: str = "left") -> bool:
        """Whether the button is down."""
        return check_button(button) in self._state.buttons.held

    def pressed(self, button: str = "left") -> bool:
        """Whether the button went down in this tick."""
        return check_button(button) in self._state.buttons.pressed

    def released(self, button: str = "left") -> bool:
        """Whether the button came up in this tick."""
        return check_button(button) in self._state.buttons.released
