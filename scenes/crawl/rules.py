"""The rules. Each command returns the lines to show; the window and the terminal both use them."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar

from sprites import Critter, Player, Thing

from .dungeon import Dungeon, kind_of
from .java_numbers import format_value
from .map_writer import write_map

T = TypeVar("T", bound=Thing)
NOT_FOUND = "Nothing found with that name"
CRITTER_DAMAGE = 2


def _first(things: Iterable[T], name: str) -> T | None:
    return next((thing for thing in things if thing.name == name), None)


class Adventure:
    def __init__(self, dungeon: Dungeon, write_file: Callable[[str, str], None]) -> None:
        self.dungeon = dungeon
        self.is_over = False
        self.has_unsaved_changes = False
        self.save_problem = ""
        """Why the last save failed, if it did."""
        lying = sum(len(dungeon.rooms[index].things) for index in dungeon.chart[0]) - 1
        self.things_to_find = lying + len(dungeon.inventory)
        """All that is carried, or lies where the player can walk."""
        self._write_file = write_file

    @property
    def is_cleared(self) -> bool:
        return len(self.dungeon.inventory) == self.things_to_find > 0

    def opening(self) -> list[str]:
        return [f"You find yourself in {self.dungeon.room.description}"]

    def go(self, direction: str) -> list[str]:
        dungeon, room = self.dungeon, self.dungeon.room
        target = room.exit_toward(direction)
        if target is None:
            return ["No door that way"]
        if room.count("critter") or room.count("fainted"):
            return ["Something prevents you from leaving"]
        room.remove(dungeon.player)
        dungeon.position = target
        dungeon.visited.add(target)
        dungeon.room.add(dungeon.player)
        self.has_unsaved_changes = True
        return [f"You enter {dungeon.room.description}"]

    def look(self) -> list[str]:
        room, carried = self.dungeon.room, self.dungeon.inventory
        return [
            f"{room.description} - you see:",
            *(f" {thing.name}" for thing in room.things),
            "You are carrying:",
            *(f" {thing.name}" for thing in carried),
            f"worth {self.worth()} in total",
        ]

    def worth(self) -> str:
        """Of what is carried."""
        worth = 0.0
        for thing in self.dungeon.inventory:  # Not sum(): its rounding depends on the Python.
            worth += thing.value
        return format_value(worth, 1)

    def candidates(self, verb: str) -> Iterable[Thing]:
        """What a command looks through for a name, in order."""
        here, carried = self.dungeon.room.things, self.dungeon.inventory
        things: dict[str, Iterable[Thing]] = {
            "examine": chain(carried, here),
            "drop": carried,
            "take": (thing for thing in here if not isinstance(thing, Player)),
            "fight": (thing for thing in here if isinstance(thing, Critter)),
        }
        return things.get(verb, ())

    def find(self, verb: str, name: str) -> Thing | None:
        return _first(self.candidates(verb), name)

    def examine(self, name: str) -> list[str]:
        return self.apply("examine", self.find("examine", name))

    def drop(self, name: str) -> list[str]:
        return self.apply("drop", self.find("drop", name))

    def take(self, name: str) -> list[str]:
        return self.apply("take", self.find("take", name))

    def fight(self, name: str) -> list[str]:
        return self.apply("fight", self.find("fight", name))

    def apply(self, verb: str, thing: Thing | None) -> list[str]:
        """A command on one of its candidates, or on none."""
        room, carried = self.dungeon.room, self.dungeon.inventory
        if verb == "fight":
            return self._fight(thing) if isinstance(thing, Critter) and thing.is_alive else []
        if thing is None:
            return [NOT_FOUND]
        if verb == "examine" or isinstance(thing, Player):
            return [thing.describe()]
        if verb == "drop":
            carried.remove(thing)
            room.add(thing)
        elif kind_of(thing) == "critter":
            return []
        else:
            room.remove(thing)
            carried.append(thing)
        self.has_unsaved_changes = True
        return []

    def _fight(self, critter: Critter) -> list[str]:
        room, player = self.dungeon.room, self.dungeon.player
        # Worked out, not played out: a health can be two billion.
        blows_to_fall = max(0, -(-player.health // CRITTER_DAMAGE))
        strikes = min(critter.health, blows_to_fall)
        critter.health -= strikes
        player.health -= CRITTER_DAMAGE * (strikes if critter.is_alive else strikes - 1)
        room.changed()
        self.has_unsaved_changes, self.is_over = True, not player.is_alive
        return ["Game over" if self.is_over else "You won"]

    def save(self, file_name: str) -> list[str]:
        self.save_problem = "" if file_name else "A save needs a file name"
        if file_name:
            try:
                self._write_file(file_name, write_map(self.dungeon))
            except OSError as error:
                self.save_problem = str(error.strerror)
        self.has_unsaved_changes &= bool(self.save_problem)
        return ["Unable to save" if self.save_problem else "Saved"]

    def names_for(self, verb: str) -> list[str]:
        """The names that a command can usefully be given here."""
        here, carried = self.dungeon.room.things, self.dungeon.inventory
        live = [thing for thing in here if isinstance(thing, Critter) and thing.is_alive]
        fixed = {self.dungeon.player, *live}
        things: dict[str, Iterable[Thing]] = {
            "examine": chain(here, carried),
            "drop": carried,
            "take": (thing for thing in here if thing not in fixed),
            "fight": live,
        }
        return [thing.name for thing in things.get(verb, ())]

    def perform(self, verb: str, name: str) -> list[str]:
        """One of the commands in PROMPTS."""
        commands = self.examine, self.drop, self.take, self.fight, self.save
        return dict(zip(PROMPTS, commands, strict=True))[verb](name)


PROMPTS = {
    "examine": "Examine what?",
    "drop": "Item to drop?",
    "take": "Take what?",
    "fight": "Fight what?",
    "save": "Save filename?",
}
