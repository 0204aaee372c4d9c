"""From SDL's game controllers to the engine's events."""

import os
from contextlib import suppress
from itertools import count
from typing import Any

import pygame

from ..._input.events import Event, PadAdded, PadAxis, PadDown, PadRemoved, PadUp
from ..._input.keynames import PAD_AXES, PAD_BUTTONS
from ..protocol import STICK_STEPS

_BUTTONS = dict(enumerate(PAD_BUTTONS))
_AXES = dict(enumerate(PAD_AXES))


def _controllers() -> Any:
    from pygame._sdl2 import controller  # The first frame does not wait for this.

    return controller


class Gamepads:
    """Each pad has the lowest number that was free when it was plugged in."""

    def __init__(self) -> None:
        self._open: dict[int, tuple[int, Any]] = {}
        self._axes: dict[tuple[int, int], float] = {}

    def start(self) -> None:
        """SDL then reports the pads that are there already, as if they had just been plugged in."""
        # Or else "a" would be the right-hand button of a Nintendo pad, and the bottom one of others.
        os.environ.setdefault("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")
        with suppress(pygame.error):
            _controllers().init()

    def close(self) -> None:
        self._open.clear()
        _controllers().quit()

    def plugged(self) -> list[Event]:
        return [PadAdded(number) for number, _ in self._open.values()]

    def translate(self, event: pygame.Event) -> Event | None:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            return self._add(event.device_index)
        if getattr(event, "instance_id", None) not in self._open:
            return None
        number = self._open[event.instance_id][0]
        match event.type:
            case pygame.CONTROLLERDEVICEREMOVED:
                del self._open[event.instance_id]
                return PadRemoved(number)
            case pygame.CONTROLLERBUTTONDOWN if event.button in _BUTTONS:
                return PadDown(_BUTTONS[event.button], number)
            case pygame.CONTROLLERBUTTONUP if event.button in _BUTTONS:
                return PadUp(_BUTTONS[event.button], number)
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                value = round(event.value / 32767 * STICK_STEPS) / STICK_STEPS
                if value != self._axes.get((event.instance_id, event.axis), 0):
                    self._axes[event.instance_id, event.axis] = value
                    return PadAxis(_AXES[event.axis], value, number)
        return None

    def _add(self, device_index: int) -> Event | None:
        try:
            device = _controllers().Controller(device_index)
            instance = device.as_joystick().get_instance_id()
        except pygame.error:
            return None
        if instance in self._open:
            return None
        taken = {number for number, _ in self._open.values()}
        self._open[instance] = next(n for n in count(1) if n not in taken), device
        return PadAdded(self._open[instance][0])
