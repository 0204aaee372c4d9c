"""The keyboard and the mouse as one scene sees them, built from events alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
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
    PadDown,
    PadEvent,
    SideWheel,
    TextInput,
    Wheel,
)
from .keynames import MODIFIERS, PLACE, check_button, split_chord, typed_by, us_key
from .pads import AS_KEYS, Pads
from .switches import Switches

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


class InputState:
    """One scene's input. Only the top scene's is fed."""

    def __init__(self) -> None:
        self.keys = Switches()
        self.buttons = Switches()
        self.pads = Pads()
        self.position: Point = (-1, -1)
        self.wheel: float = 0
        self.wheel_x: float = 0
        self.places: dict[str, str] = {}
        """Where each key was last pressed, the latest last. All of a game's scenes share it."""
        self.captured: str | None = None
        """The control that `capture_next` took in this tick."""
        self.allows_capture_by_binding = True
        """Whether binding what `any_pressed` gave takes that press. Release 0.1 let it through."""
        self.on_top = False
        self.events: list[Event] = []
        self.strokes: list[Stroke | Event] = []
        """The events in order, with each press or repeat of a key as a Stroke."""
        self.asked: dict[str, tuple[tuple[str, ...], str]] = {}
        """Every key name that the scene has asked about, already checked and split."""
        self.asked_if_held: set[str] = set()
        self.are_events_read = False
        """If so, the scene may act on keys that it never asks about."""
        self.busy = False
        """False while a tick without events would change nothing."""
        self._is_capturing = False
        self._repeating: str | None = None
        self._pad_repeating: str | None = None
        self._repeat_age = 0
        self._swallowed: set[str] = set()

    def advance(self, events: Sequence[Event]) -> None:
        self.keys.begin_tick()
        self.buttons.begin_tick()
        self.wheel, self.wheel_x, self.pads.moves = 0, 0, []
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
        self.captured = self.capture() if self._is_capturing else None
        self._is_capturing = False
        self.busy = bool(events or self._repeating or self._pad_repeating)

    def chord(self, key: str) -> str:
        held = [name for name in MODIFIERS if name in self.keys.held and name != key]
        return "+".join([*held, key])

    def means(self, name: str, key: str) -> bool:
        """Whether a name, such as "z" or "pos:w", stands for that key."""
        if name.startswith(PLACE):
            return self.places.get(key) == name.removeprefix(PLACE)
        return name == key

    def is_chord(self, name: str, chord: str) -> bool:
        """Whether a name such as "ctrl+pos:w" stands for exactly that stroke's chord."""
        (wanted, named), (modifiers, key) = split_chord(name), split_chord(chord)
        return wanted == modifiers and self.means(named, key)

    def key_at(self, name: str) -> str:
        """What a key such as "pos:w" types on this keyboard, as far as it has been pressed."""
        if not name.startswith(PLACE):  # A button asks several times in each tick.
            return name
        return next((key for key in reversed(self.places) if self.means(name, key)), us_key(name))

    def first_press(self) -> str | None:
        """The first control that went down in this tick, by the name that an action would bind."""
        for stroke in self.strokes:
            if isinstance(stroke, Stroke) and not (stroke.is_repeat or stroke.is_from_pad):
                return split_chord(stroke.chord)[1]
            if isinstance(stroke, MouseDown):
                return f"mouse:{stroke.button}"
        if push := self._first_push():
            return f"pad{push[0] if len(self.pads.plugged) > 1 else ''}:{push[1]}"
        return None

    def capture(self) -> str | None:
        """Take `first_press` out of the input, with its repeats and its release."""
        control = self.first_press()
        if control is None:
            return None
        if control.startswith("mouse:"):
            button = control.removeprefix("mouse:")
            self.buttons.forget(button)
            self._drop(lambda e: isinstance(e, MouseDown | MouseUp) and e.button == button)
        elif control.startswith("pad") and (push := self._first_push()):
            self.pads.swallow(*push)
            self._pad_repeating = None
            as_key = Stroke(AS_KEYS.get(push[1], ""), is_from_pad=True)
            self._drop(
                lambda e: (e.pad, e.button) == push if isinstance(e, PadDown) else e == as_key
            )
        else:
            self._swallow_key(control)
        return control

    def capture_next(self) -> None:
        """Capture in the next tick, before any of the game's code can see the press."""
        self._is_capturing = self.busy = True

    def _first_push(self) -> tuple[int, str] | None:
        return next(
            ((pad, name) for pad, name, old, new in self.pads.moves if old <= 0.5 < new), None
        )

    def _swallow_key(self, key: str) -> None:
        if key in self.keys.held:
            self._swallowed.add(key)
        self.keys.forget(key)
        self._repeating = None

        def is_its_own(item: Stroke | Event) -> bool:
            if isinstance(item, Stroke):
                return not item.is_from_pad and split_chord(item.chord)[1] == key
            if isinstance(item, TextInput):
                return item.text.lower() == typed_by(key)
            return isinstance(item, KeyDown | KeyUp) and item.key == key

        self._drop(is_its_own)

    def _drop(self, is_unwanted: Callable[[Stroke | Event], bool]) -> None:
        self.events = [event for event in self.events if not is_unwanted(event)]
        self.strokes = [stroke for stroke in self.strokes if not is_unwanted(stroke)]

    def take_over(self, old: InputState) -> None:
        """Become the top scene's input. The press that caused the change is not passed on."""
        causes = {key for key in old.keys.pressed if key in old.keys.held} - set(MODIFIERS)
        self._swallowed = old._swallowed | causes
        self.keys.held = {key: None for key in old.keys.held if key not in causes}
        self.position, self.places, self.on_top = old.position, old.places, True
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
                return self._press(key, event.place or "")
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
            case SideWheel(amount):
                self.wheel_x += amount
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

    def _press(self, key: str, place: str) -> bool:
        if key in self._swallowed or not self.keys.down(key):
            return False
        self.places.pop(key, None)
        self.places[key] = place
        self.strokes.append(Stroke(self.chord(key)))
        if key not in MODIFIERS:
            self._repeating, self._repeat_age = key, 0
        return True


class Keys:
    """The keyboard in this tick: `engine.keys`.

    A plain name such as "s" ignores the modifiers. "ctrl+s" needs exactly those modifiers.
    "pos:w" is the key in the place where a US keyboard has W, whatever it types.
    """

    def __init__(self, state: InputState) -> None:
        self._state = state

    def held(self, name: str) -> bool:
        """Whether the key is down."""
        modifiers, key = self._split(name)
        self._state.asked_if_held.add(key)
        if key not in self._state.keys.held and not (
            key := self._placed(key, self._state.keys.held)
        ):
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
            return any(state.is_chord(name, chord) for chord in chords)
        return any(state.means(key, split_chord(chord)[1]) for chord in chords)

    def released(self, name: str) -> bool:
        """Whether the key came up in this tick."""
        modifiers, key = self._split(name)
        keys = self._state.keys
        return (key in keys.released or bool(self._placed(key, keys.released))) and all(
            modifier in keys.held or modifier in keys.released for modifier in modifiers
        )

    def _placed(self, name: str, keys: Iterable[str]) -> str:
        """Which of these keys is in the place that the name gives, if it gives one."""
        if keys and name.startswith(PLACE):
            return next((key for key in keys if self._state.means(name, key)), "")
        return ""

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

    @property
    def wheel_x(self) -> float:
        """The notches scrolled sideways in this tick; positive is to the right."""
        return self._state.wheel_x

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
