"""A 2D game engine in which a game is a function of its seed and its input."""

import typing as _typing
from importlib import import_module as _import_module

# Names load when they are first used, because pytest imports this package in every project.
_HOMES = {
    "Box": "_base.geometry",
    "Camera": "_sim.camera",
    "Entity": "_sim.entity",
    "Frame": "_frame.frame",
    "Game": "_game.game",
    "Scene": "_sim.scene",
    "Script": "_sim.scripts",
    "SimulationEngine": "_sim.engine",
    "UsageError": "_base.errors",
    "escape_markup": "_base.markup",
    "graphemes": "_base.strings",
    "run": "_hosts.launch",
}
_SUBMODULES = (
    "events",
    "widgets",
    "animation",
    "collide",
    "particles",
    "paths",
    "physics",
    "tiled",
    "monkey",
    "gym",
)

__all__ = [
    "Box",
    "Camera",
    "Entity",
    "Frame",
    "Game",
    "Scene",
    "Script",
    "SimulationEngine",
    "UsageError",
    "escape_markup",
    "graphemes",
    "run",
]

if _typing.TYPE_CHECKING:
    from ._base.errors import UsageError
    from ._base.geometry import Box
    from ._base.markup import escape_markup
    from ._base.strings import graphemes
    from ._frame.frame import Frame
    from ._game.game import Game
    from ._hosts.launch import run
    from ._sim.camera import Camera
    from ._sim.engine import SimulationEngine
    from ._sim.entity import Entity
    from ._sim.scene import Scene
    from ._sim.scripts import Script
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module 'tickwright' has no attribute {name!r}")
        from ._base.garbage import made_to_last

        with made_to_last():
            globals()[name] = getattr(_import_module(f".{_HOMES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
