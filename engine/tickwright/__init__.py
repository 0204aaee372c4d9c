"""A 2D game engine in which a game is a function of its seed and its input."""

from . import _pygame, events  # noqa: F401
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

__all__ = [
    "Box",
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
