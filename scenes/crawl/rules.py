"""The rules. Each command returns the lines to show; the window and the terminal both use them."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar

from sprites import Critter, Player, Thing

from .dungeon import Dungeon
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
        self._write_file = write_file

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
        worth = 0.0
        for thing in carried:  # Not sum(), which rounds differently from one Python to the next.
            worth += thing.value
        return [
            f"{room.description} - you see:",
            *(f" {thing.name}" for thing in room.things),
            "You are carrying:",
            *(f" {thing.name}" for thing in carried),
            f"worth {format_value(worth, 1)} in total",
        ]

    def examine(self, name: str) -> list[str]:
        thing = _first(chain(self.dungeon.inventory, self.dungeon.room.things), name)
        return [thing.describe() if thing else NOT_FOUND]

    def drop(self, name: str) -> list[str]:
        thing = _first(self.dungeon.inventory, name)
        if thing is None:
            return [NOT_FOUND]
        self.dungeon.inventory.remove(thing)
        self.dungeon.room.add(thing)
        self.has_unsaved_changes = True
        return []

    def take(self, name: str) -> list[str]:
        room = self.dungeon.room
        thing = _first((thing for thing in room.things if not isinstance(thing, Player)), name)
        if thing is None:
            return [NOT_FOUND]
        if not (isinstance(thing, Critter) and thing.is_alive):
            room.remove(thing)
            self.dungeon.inventory.append(thing)
            self.has_unsaved_changes = True
        return []

    def fight(self, name: str) -> list[str]:
        room, player = self.dungeon.room, self.dungeon.player
        critter = _first((thing for thing in room.things if isinstance(thing, Critter)), name)
        if critter is None or not critter.is_alive:
            return []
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
