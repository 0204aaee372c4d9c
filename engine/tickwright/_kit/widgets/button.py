"""Buttons."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

from ..._base.geometry import Point
from ..._input.events import Event, MouseUp
from ..._input.keynames import split_chord
from ..._input.state import Stroke
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from .base import (
    InputWidget,
    Placement,
    check_callback,
    draw_plate,
    draw_ring,
    draw_themed,
    elided,
    notify,
    row_height,
    themed_layout,
)
from .focus import focus_of

_KEY_CAPS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}
_FLASH_TICKS = 6


def key_cap(engine: SimulationEngine, chord: str) -> str:
    """What is printed on the key."""
    modifiers, key = split_chord(chord)
    chord = "+".join([*modifiers, context_of(engine).input.key_at(key)])
    titled = chord.title()
    return _KEY_CAPS.get(chord, titled if len(titled) == len(chord) else chord)  # Not "Ss" for "ß".


class Button(InputWidget):
    """Calls `on_click()` on a click, on Enter or Space while it has the focus, or on its `key`.

    `on_click` may be an `async def`. `key` is one name or several, and the first is shown.
    A `primary` button stands out in the accent colour.
    """

    _kind = "button"
    # Or a click on a game's own button would take Space and Enter from the game.
    _takes_focus_on_click = False

    def __init__(
        self,
        label: str,
        on_click: Callable[[], Any] | None = None,
        *,
        key: str | Sequence[str] = (),
        primary: bool = False,
        enabled: bool = True,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, enabled, **placement)
        self.on_click = check_callback(on_click, "on_click")
        chords = [split_chord(name) for name in ([key] if isinstance(key, str) else key)]
        self._keys = ["+".join([*modifiers, name]) for modifiers, name in chords]
        self._cap = ""
        self._is_primary = primary
        self._lit_until = 0

    def _click(self, engine: SimulationEngine) -> None:
        self._lit_until = engine.tick + _FLASH_TICKS
        notify(engine, self.on_click)

    def _on_key(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        if stroke.chord in ("enter", "space") and not stroke.is_repeat:
            self._click(engine)
        return stroke.chord in ("enter", "space")

    def _on_shortcut(self, engine: SimulationEngine, stroke: Stroke) -> bool:
        is_its_key = any(context_of(engine).input.is_chord(key, stroke.chord) for key in self._keys)
        if is_its_key and not stroke.is_repeat:
            self._click(engine)
        return is_its_key

    def _on_event(self, engine: SimulationEngine, event: Event) -> None:
        if isinstance(event, MouseUp) and self._box.contains(event.x, event.y):
            self._click(engine)

    def _cap_width(self, engine: SimulationEngine) -> float:
        theme = engine.theme
        self._cap = key_cap(engine, self._keys[0]) if self._keys else ""
        layout = context_of(engine).assets.lay_out(
            self._cap, theme.text_size * 0.75, None, False, theme.font
        )
        return float(max(layout.width + theme.gap, theme.text_size + 2)) if self._cap else 0

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        gap, label = engine.theme.gap, themed_layout(engine, str(self.label))
        cap = self._cap_width(engine) + gap if self._keys else 0
        return max(label.width + cap + 4 * gap, 8 * gap), label.height + 1.5 * gap

    def _draw(self, engine: SimulationEngine) -> None:
        if self._announce(engine):
            draw_ring(engine, self._box)
        self.draw_face(engine)

    def draw_face(self, engine: SimulationEngine) -> None:
        """Draw the button in its `box`, all but the focus ring. Override it for a look of your own."""
        theme, box = engine.theme, self._box
        is_hovered = self.enabled and engine.mouse.over(box)
        is_down = engine.tick < self._lit_until or (is_hovered and focus_of(engine).dragged is self)
        ink = draw_plate(
            engine,
            box,
            enabled=self.enabled,
            is_hovered=is_hovered,
            is_accented=self._is_primary,
            is_down=is_down,
        )
        opacity = 1 if self.enabled else 0.35
        middle, y, room = box.center[0], box.center[1] + is_down, box.w
        if self._keys:
            width, height = self._cap_width(engine), row_height(engine) - 4
            left = box.right - theme.gap - width
            engine.draw_rect((left, y - height // 2, width, height), (0, 0, 0, 70), radius=4)
            size, is_arrow = theme.text_size * 0.75, not self._cap.isascii()
            x = left + width / 2
            draw_themed(
                engine,
                self._cap,
                x,
                y,
                anchor="center",
                size=size,
                color=ink,
                bold=is_arrow,
                opacity=opacity * 0.85,
            )
            middle, room = (box.x + left) / 2, left - box.x
        label = elided(engine, str(self.label), room - theme.gap)
        draw_themed(engine, label, middle, y, anchor="center", color=ink, opacity=opacity)
