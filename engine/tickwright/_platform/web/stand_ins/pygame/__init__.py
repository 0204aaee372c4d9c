"""pygame in a browser. Games may use `Vector2`, `Rect`, `FRect` and `Color`; the rest is the engine's.

The export adds the real pygame's constants, and its names of colours.
"""

import sys
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from .color import Color as Color
from .math import Vector2 as Vector2
from .rect import FRect as FRect
from .rect import Rect as Rect

IS_CE = True
_ON_DEMAND = "colordict", "draw", "font", "image", "transform"


class error(RuntimeError):
    pass


def _module(name: str, **members: Any) -> ModuleType:
    module = sys.modules[f"{__name__}.{name}"] = ModuleType(f"{__name__}.{name}")
    vars(module).update(members)
    return module


def _mask_of(surface: Any, threshold: int = 127) -> Any:
    return SimpleNamespace(count=lambda: int((surface.pixels[..., 3] > threshold).sum()))


mask = _module("mask", from_surface=_mask_of)
surfarray = _module("surfarray", pixels2d=lambda surface: surface.pixels.view("u4")[..., 0].T)
# A Pygame Zero program gets the engine's own members in these.
display, key, mouse, joystick, time = map(_module, ("display", "key", "mouse", "joystick", "time"))
mixer = _module("mixer", music=_module("mixer.music"))
event = _module(
    "event",
    Event=lambda type, **fields: SimpleNamespace(type=type, **fields),
    custom_type=lambda: 0x8000,
)


def __getattr__(name: str) -> Any:
    """A game that is only being replayed never waits for NumPy."""
    if name in _ON_DEMAND:
        return import_module(f".{name}", __name__)
    if name == "Surface":
        return import_module(".surface", __name__).Surface
    raise AttributeError(f"In a browser, there is no pygame.{name}.")
