"""The showcase's entities."""

from .dance_step import DanceStep
from .dancing_badger import DancingBadger
from .frozen_statue import FrozenStatue
from .starship_robot import StarshipRobot

__all__ = ["DanceStep", "DancingBadger", "FrozenStatue", "StarshipRobot"]
