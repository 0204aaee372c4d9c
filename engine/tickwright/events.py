"""Input events: what the window makes, `Game.send` takes and `engine.events` holds."""

from ._core.events import (
    Composition,
    Event,
    FocusLost,
    KeyDown,
    KeyUp,
    MouseDown,
    MouseMove,
    MouseUp,
    Paste,
    Resize,
    TextInput,
    Wheel,
)

__all__ = [
    "Composition",
    "Event",
    "FocusLost",
    "KeyDown",
    "KeyUp",
    "MouseDown",
    "MouseMove",
    "MouseUp",
    "Paste",
    "Resize",
    "TextInput",
    "Wheel",
]
