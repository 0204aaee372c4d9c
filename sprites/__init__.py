"""The showcase's entities."""

from .dance_step import DanceStep
from .dancing_badger import DancingBadger
from .dungeon_things import Critter, Player, Thing, Treasure
from .frozen_statue import FrozenStatue
from .planchette import Planchette
from .starship_robot import StarshipRobot
from .wizard import Wizard

__all__ = [
    "Critter",
    "DanceStep",
    "DancingBadger",
    "FrozenStatue",
    "Planchette",
    "Player",
    "StarshipRobot",
    "Thing",
    "Treasure",
    "Wizard",
]
