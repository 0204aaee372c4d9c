"""Named actions, bound to keys, mouse buttons and gamepads."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import sqrt

from .._base.errors import unknown
from .events import PadAxis, PadDown, PadEvent, PadUp
from .keynames import PAD_AXES, PAD_CONTROLS, check_button, split_chord
from .pads import AS_KEYS
from .state import InputState, Keys, Mouse


class Bindings:
    """What all of a game's scenes share."""

    def __init__(self) -> None:
        self.controls: dict[str, tuple[str, ...]] = {}
        self.dead_zone = 0.25


@lru_cache(maxsize=512)
def split_control(control: str) -> tuple[str, int, str]:
    """The device, the pad's number (0 for any) and the name."""
    match = (
        re.fullmatch(r"(mouse|pad)([1-9][0-9]?)?:(.+)", control)
        if isinstance(control, str)
        else None
    )
    return (match[1], int(match[2] or 0), match[3]) if match else ("key", 0, control)


def pad_event(control: str, is_down: bool) -> PadEvent | None:
    """What works a control such as "pad:a" fully, or lets it go. None for any other device's."""
    device, pad, name = split_control(control)
    if device != "pad":
        return None
    for axis, directions in PAD_AXES.items():
        for direction, named in directions.items():
            if named == name:
                return PadAxis(axis, direction * is_down, pad or 1)
    return (PadDown if is_down else PadUp)(name, pad or 1)


class Actions:
    """Input by meaning: `engine.actions`. Bindings belong to the whole game.

    A control is a key ("space", "pos:w"), a mouse button ("mouse:left"), or a control of any gamepad
    ("pad:a", "pad:left_stick_up") or of one ("pad2:a").
    """

    def __init__(self, bindings: Bindings, state: InputState) -> None:
        self._bindings, self._state = bindings, state
        self._keys, self._mouse = Keys(state), Mouse(state)
        self._known: set[str] = set()
        self._offered: tuple[str | None, object] = None, None
        """What `any_pressed` last gave, and the strokes of the tick that it gave it in."""

    @property
    def dead_zone(self) -> float:
        """How far, from 0 to 1, a stick or a trigger moves before it counts."""
        return self._bindings.dead_zone

    @dead_zone.setter
    def dead_zone(self, share: float) -> None:
        if not 0 <= share < 1:
            raise ValueError(f"A dead zone is from 0 up to 1, not {share!r}.")
        self._bindings.dead_zone = share

    @property
    def pads(self) -> list[int]:
        """The numbers of the gamepads that are plugged in, from 1."""
        return sorted(self._state.pads.plugged)

    @property
    def bindings(self) -> dict[str, list[str]]:
        """A copy of every action's controls, fit for `storage.save`."""
        return {action: list(controls) for action, controls in self._bindings.controls.items()}

    def bind(self, action: str, *controls: str) -> None:
        """Give the action these controls, in place of any that it had.

        If one is what `any_pressed` has just given, that press does nothing else.
        """
        if controls and isinstance(first := controls[0], list | tuple | set):
            raise TypeError(f"bind takes controls one by one, so write *{first!r}, with a star.")
        for device, _, name in map(split_control, controls):
            if device == "pad" and name not in PAD_CONTROLS:
                raise ValueError(unknown("gamepad control", name, PAD_CONTROLS))
            if device != "pad":
                (check_button if device == "mouse" else split_chord)(name)
        self._bindings.controls[action] = controls
        self._known.discard(action)
        offered, strokes = self._offered
        is_fresh = strokes is self._state.strokes and self._state.allows_capture_by_binding
        if is_fresh and offered in controls:
            self._state.capture()

    def value(self, action: str) -> float:
        """From 0 to 1: how far its furthest control is pushed, past the dead zone."""
        most: float = 0
        for device, pad, name in self._controls(action):
            if (level := self._value(device, pad, name)) > most:
                most = level
        return most

    def axis(self, negative: str, positive: str) -> float:
        """From -1 to 1, as in `axis("left", "right")`."""
        return self.value(positive) - self.value(negative)

    def vector(self, left: str, right: str, up: str, down: str) -> tuple[float, float]:
        """Both axes, with a length of 1 at most, so that a diagonal is no faster."""
        x, y = self.axis(left, right), self.axis(up, down)
        length = max(1.0, sqrt(x * x + y * y))
        return x / length, y / length

    def held(self, action: str) -> bool:
        """Whether any of its controls is down."""
        return self.value(action) > 0

    def pressed(self, action: str) -> bool:
        """Whether one of its controls went down in this tick."""
        if action in self._known and not self._state.events:
            return False
        return any(self._changed(*control, True) for control in self._controls(action))

    def released(self, action: str) -> bool:
        """Whether the last of its controls came up in this tick."""
        return any(self._changed(*c, False) for c in self._controls(action)) and not self.held(
            action
        )

    def any_pressed(self) -> str | None:
        """The control that went down in this tick, if any.

        With several gamepads plugged in, the name has the pad's number.
        """
        self._offered = self._state.first_press(), self._state.strokes
        return self._offered[0]

    def capture(self) -> str | None:
        """As `any_pressed`, but the press then does nothing else: await `until` it, to rebind."""
        return self._state.capture()

    def _controls(self, action: str) -> Iterator[tuple[str, int, str]]:
        if action not in self._bindings.controls:
            problem = unknown("action", action, self._bindings.controls)
            raise ValueError(f"{problem} Make one with engine.actions.bind(name, *controls).")
        self._known.add(action)
        return map(split_control, self._bindings.controls[action])

    def _value(self, device: str, pad: int, name: str) -> float:
        if device != "pad":
            return int((self._keys if device == "key" else self._mouse).held(name))
        if not (levels := self._state.pads.levels.items()):
            return 0
        level = max((v for (number, n), v in levels if n == name and pad in (0, number)), default=0)
        return max(0, (level - self.dead_zone) / (1 - self.dead_zone))

    def _changed(self, device: str, pad: int, name: str, is_down: bool) -> bool:
        if device != "pad":
            source = self._keys if device == "key" else self._mouse
            return source.pressed(name) if is_down else source.released(name)
        return any(
            (old > self.dead_zone) != is_down == (new > self.dead_zone)
            for number, moved, old, new in self._state.pads.moves
            if moved == name and pad in (0, number)
        )


def pad_controls_read(actions: Actions) -> list[str]:
    controls = (c for action in actions._known for c in actions._bindings.controls[action])
    return [control for control in controls if split_control(control)[0] == "pad"]


def keys_asked(actions: Actions) -> set[str]:
    """What the scene has read, with a gamepad's controls as the keys that widgets take them for."""
    pads = {AS_KEYS.get(split_control(control)[2], "") for control in pad_controls_read(actions)}
    return pads | {key for _, key in actions._state.asked.values()}
