"""What `import pgzero` gives: the built-ins again, under the names that programs import them by."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING, Any

from .actor import transform_anchor
from .animation import TWEENS, Animation
from .clock import Clock
from .inputs import Keyboard
from .modules import module_of
from .screen import Painter, Screen

if TYPE_CHECKING:
    from .program import Program

VERSION = "1.2.1"
_HOMES = {
    "actor": ("Actor",),
    "animation": ("animate",),
    "constants": ("keys", "keymods", "mouse"),
    "game": ("screen",),
    "keyboard": ("keyboard", "keys"),
    "loaders": ("images", "sounds"),
    "rect": ("Rect", "ZRect"),
    "screen": (),
    "storage": ("storage",),
}


def methods_of(thing: object) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in dir(type(thing)) if not name.startswith("_")}


def pgzero_package(program: Program) -> ModuleType:
    built_ins = program.built_ins
    others: dict[str, dict[str, Any]] = {
        "actor": {"transform_anchor": transform_anchor, "POS_TOPLEFT": None, "ANCHOR_CENTER": None},
        "animation": {"Animation": Animation, "TWEEN_FUNCTIONS": TWEENS},
        "game": {"exit": built_ins["exit"]},
        "keyboard": {"Keyboard": Keyboard},
        "loaders": {"root": str(program.path.parent)},
        "screen": {"Screen": Screen, "SurfacePainter": Painter},
    }
    members: dict[str, dict[str, Any]] = {
        home: {name: built_ins[name] for name in names} | others.get(home, {})
        for home, names in _HOMES.items()
    }
    text: dict[str, Any] = {
        "draw": program.screen.draw.text,
        "drawbox": program.screen.draw.textbox,
    }
    members |= {
        "builtins": built_ins,
        "clock": methods_of(program.clock) | {"clock": program.clock, "Clock": Clock},
        "music": methods_of(program.music),
        "tone": methods_of(built_ins["tone"]),
        "ptext": text,
    }
    modules = {name: module_of(f"pgzero.{name}", **inside) for name, inside in members.items()}
    return module_of("pgzero", __version__=VERSION, **modules)
