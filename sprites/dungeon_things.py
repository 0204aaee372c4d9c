"""What can be in a dungeon's room. Two things with equal fields are still two things."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(eq=False, slots=True)
class Treasure:
    name: str
    value: float

    def describe(self) -> str:
        return self.name


@dataclass(eq=False, slots=True)
class Creature:
    name: str
    description: str
    health: int

    @property
    def is_alive(self) -> bool:
        return self.health > 0


@dataclass(eq=False, slots=True)
class Critter(Creature):
    value: float

    def describe(self) -> str:
        return self.description if self.is_alive else f"{self.description}(fainted)"


class Player(Creature):
    __slots__ = ()

    def describe(self) -> str:
        state = f" with {self.health} health" if self.is_alive else "(fainted)"
        return self.description + state


Thing: TypeAlias = Treasure | Critter | Player
