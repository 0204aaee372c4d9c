"""A 2D game engine in which a game is a function of its seed and its input."""

import typing as _typing
from importlib import import_module as _import_module

# Names load when they are first used, because pytest imports this package in every project.
_HOMES = {
    "Box": "_core.geometry",
    "Camera": "_core.camera",
    "Entity": "_core.entity",
    "Frame": "_core.frame",
    "Game": "_game.game",
    "Scene": "_core.scene",
    "Script": "_core.scripts",
    "SimulationEngine": "_core.engine",
    "UsageError": "_core.errors",
    "graphemes": "_core.strings",
    "run": "_hosts.launch",
}
_SUBMODULES = ("events", "widgets", "animation", "collide", "particles", "tiled", "monkey", "gym")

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
    "graphemes",
    "run",
]

if _typing.TYPE_CHECKING:
    from ._core.camera import Camera
    from ._core.engine import SimulationEngine
    from ._core.entity import Entity
    from ._core.errors import UsageError
    from ._core.frame import Frame
    from ._core.geometry import Box
    from ._core.scene import Scene
    from ._core.scripts import Script
    from ._core.strings import graphemes
    from ._game.game import Game
    from ._hosts.launch import run
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module 'tickwright' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f".{_HOMES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
