"""The showcase's entities."""

from .dance_step import DanceStep
from .dancing_badger import DancingBadger
from .dungeon_things import Critter, Player, Thing, Treasure
from .frozen_statue import FrozenStatue
from .starship_robot import StarshipRobot

__all__ = [
    "Critter",
    "DanceStep",
    "DancingBadger",
    "FrozenStatue",
    "Player",
    "StarshipRobot",
    "Thing",
    "Treasure",
]
