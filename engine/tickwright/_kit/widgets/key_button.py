"""The button that rebinds an action."""

from collections.abc import Callable
from typing import Any, Unpack

from ..._base.errors import unknown
from ..._base.geometry import Box
from ..._base.ticks import TICKS_PER_SECOND
from ..._input.actions import split_control
from ..._input.events import Event, MouseUp
from ..._input.keynames import check_key, split_chord
from ..._input.state import Stroke
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from .base import Placement, draw_plate, draw_themed, elided, notify
from .button import key_cap
from .focus import focus_of
from .settings import Setting

_LISTENING_TICKS = 5 * TICKS_PER_SECOND
"""A gamepad has no Escape, so waiting is the way to cancel."""


class KeyButton(Setting):
    """Shows an action's controls. Pressed, it binds the next one, which does nothing else.

    A key or a mouse button replaces the action's keys and mouse buttons, and a gamepad's control
    its gamepad controls. The `cancel` key, or five seconds, leaves them as they are. If another
    KeyButton's action had the control, the two swap. Then `on_change(controls)` is called.
    """

    _kind = "key"

    def __init__(
        self,
        label: str,
        action: str,
        *,
        cancel: str | None = "escape",
        on_change: Callable[[list[str]], Any] | None = None,
        enabled: bool = True,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, on_change, enabled, **placement)
        self._action, self._cancel = action, cancel and check_key(cancel)
        self._listens_until = self._listened_at = 0
        self.value: list[str] = []
        """The action's controls, as last shown. Change them with `engine.actions.bind`."""

    def _recorded_value(self) -> tuple[str, ...]:
        return tuple(self.value)

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        if stroke.chord in ("enter", "space") and not stroke.is_repeat:
            self._listen(engine)
        return stroke.chord in ("enter", "space")

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        if isinstance(event, MouseUp) and self._box.contains(event.x, event.y):
            self._listen(engine)

    def _listen(self, engine: SimulationEngine) -> None:
        self._listens_until, self._listened_at = engine.tick + _LISTENING_TICKS, engine.tick

    def _controls(self, engine: SimulationEngine) -> list[str]:
        bindings = engine.actions.bindings
        if self._action not in bindings:
            problem = unknown("action", self._action, bindings)
            raise ValueError(f"{problem} Bind it before its KeyButton is shown.")
        return bindings[self._action]

    def _hear(self, engine: SimulationEngine) -> None:
        state = context_of(engine).input
        was_shown = self._listened_at >= engine.tick - 1
        if not (was_shown and state.on_top and self.enabled):
            self._listens_until = 0
        elif state.captured and self._listened_at < engine.tick:
            self._listens_until = 0
            if not (self._cancel and state.means(self._cancel, state.captured)):
                self._rebind(engine, state.captured)
        elif engine.tick < self._listens_until:
            self._listened_at = engine.tick
            state.capture_next()

    def _rebind(self, engine: SimulationEngine, new: str) -> None:
        controls = self._controls(engine)
        replaced = [old for old in controls if _is_pad(old) == _is_pad(new)]
        given_up = [old for old in replaced if not _is_same(engine, old, new)]
        kept = [old for old in controls if old not in replaced]
        engine.actions.bind(self._action, *([*kept, new] if _is_pad(new) else [new, *kept]))
        others = [
            other
            for other in focus_of(engine).enabled()
            if isinstance(other, KeyButton)
            and other._action != self._action
            and other._give_up(engine, new, given_up[:1])
        ]
        for button in (self, *others):
            button.value = button._controls(engine)
            notify(engine, button.on_change, button.value.copy())

    def _give_up(self, engine: SimulationEngine, control: str, spare: list[str]) -> bool:
        """If it had the control. It takes the spare only if it would be left with none of the kind."""
        controls = self._controls(engine)
        kept = [old for old in controls if not _is_same(engine, old, control)]
        if kept != controls:
            has_another = any(_is_pad(old) == _is_pad(control) for old in kept)
            engine.actions.bind(self._action, *([] if has_another else spare), *kept)
        return kept != controls

    def _draw_part(self, engine: SimulationEngine, part: Box) -> None:
        if engine.tick <= self._listens_until:
            self._hear(engine)
        theme, self.value = engine.theme, self._controls(engine)
        if engine.tick < self._listens_until:
            ink = draw_plate(engine, part, enabled=True, is_hovered=False, is_accented=True)
            text = "Press a key…"
        else:
            self._draw_plate(engine, part)
            text = ", ".join(_shown(engine, control) for control in self.value) or "None"
            ink = theme.text if self.enabled else theme.muted
        text = elided(engine, text, part.w - 2 * theme.gap)
        draw_themed(engine, text, *part.center, anchor="center", color=ink)


def _is_pad(control: str) -> bool:
    return split_control(control)[0] == "pad"


def _is_same(engine: SimulationEngine, bound: str, pressed: str) -> bool:
    (device, pad, name), (its_device, its_pad, its_name) = map(split_control, (bound, pressed))
    if device == its_device == "key":
        modifiers, key = split_chord(name)
        return not modifiers and context_of(engine).input.means(key, its_name)
    return (device, name) == (its_device, its_name) and (pad == its_pad or 0 in (pad, its_pad))


def _shown(engine: SimulationEngine, control: str) -> str:
    device, pad, name = split_control(control)
    if device == "key":
        return key_cap(engine, name)
    words = name.upper() if len(name) == 1 else name.replace("_", " ")
    return f"{device.title()}{f' {pad}' if pad else ''} {words}"
