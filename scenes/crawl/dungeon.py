"""Rooms, and the state of a dungeon."""

from collections import Counter
from dataclasses import dataclass, field

from sprites import Critter, Player, Thing, Treasure

Cell = tuple[int, int]
Chart = tuple[dict[int, Cell], dict[int, list[Cell]]]
DIRECTIONS = {"North": (0, -1), "South": (0, 1), "East": (1, 0), "West": (-1, 0)}


def kind_of(thing: Thing) -> str:
    if isinstance(thing, Critter):
        return "critter" if thing.is_alive else "fainted"
    return "treasure" if isinstance(thing, Treasure) else "hero"


@dataclass(slots=True)
class Room:
    description: str
    exits: dict[str, int] = field(default_factory=dict)
    """Labels as they were written, and the indices of the rooms that they lead to."""
    things: list[Thing] = field(default_factory=list)
    """In order of arrival."""
    _kinds: Counter[str] | None = field(default=None, compare=False)

    def add(self, thing: Thing, at: int | None = None) -> None:
        self.things.insert(len(self.things) if at is None else at, thing)
        self.changed()

    def remove(self, thing: Thing) -> None:
        self.things.remove(thing)
        self.changed()

    def changed(self) -> None:
        self._kinds = None

    def count(self, kind: str) -> int:
        """How many things of a `kind_of` are here, without counting them for every frame."""
        if self._kinds is None:
            self._kinds = Counter(map(kind_of, self.things))
        return self._kinds[kind]

    def exit_toward(self, direction: str) -> int | None:
        """By the exact label, else one in another letter case, else one with stray spaces too."""
        if direction in self.exits:
            return self.exits[direction]
        alike = [label for label in self.exits if label.strip().lower() == direction.lower()]
        return self.exits[min(alike, key=lambda label: (len(label), label))] if alike else None


@dataclass
class Dungeon:
    rooms: list[Room]
    """Room 0 is the start."""
    player: Player
    position: int = 0
    inventory: list[Treasure | Critter] = field(default_factory=list)
    full_health: int = 0
    """The player's at the start."""
    visited: set[int] = field(default_factory=lambda: {0})
    _chart: Chart | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def room(self) -> Room:
        """The player's."""
        return self.rooms[self.position]

    @property
    def chart(self) -> Chart:
        """Of each room that can be walked to: its cell, and the sides on which it has exits."""
        self._chart = self._chart or self._survey()
        return self._chart

    def _survey(self) -> Chart:
        cells: dict[int, Cell] = {}
        doors: dict[int, list[Cell]] = {}
        for root in (0, self.position):
            queue = [] if root in cells else [root]
            cells.setdefault(root, (0, 0))
            for index in queue:
                (x, y), doors[index] = cells[index], []
                for direction, (dx, dy) in DIRECTIONS.items():
                    if (target := self.rooms[index].exit_toward(direction)) is not None:
                        doors[index].append((dx, dy))
                        if target not in cells:
                            cells[target] = x + dx, y + dy
                            queue.append(target)
        return cells, doors
