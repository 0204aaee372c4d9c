"""From a map file's text to a dungeon. docs/formats.md describes the format."""

import re
from collections.abc import Callable
from typing import TypeVar

from sprites import Critter, Player, Thing, Treasure

from .dungeon import Dungeon, Room
from .java_numbers import parse_integer, parse_value

T = TypeVar("T")
MAX_FIELD_LENGTH = 100_000
SAVE_HEADER = "Tickwright save, version"
SAVE_VERSION = 1
_FORMS = {"$": "$;VALUE;NAME", "C": "C;VALUE;HEALTH;NAME;LONG", "E": "E;HEALTH;NAME;LONG"}


class MapError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def read_map(text: str) -> Dungeon:
    """`text` has "\\n" line ends. Raises MapError."""
    lines = text.removesuffix("\n").split("\n") if text else []
    reader = _Reader(lines)
    dungeon = reader.dungeon()
    if reader.saw_padded_count:
        # The original refuses this file, so the spaces around its names mean nothing either.
        return _Reader([line.strip() for line in lines], is_stripped=True).dungeon()
    return dungeon


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:40]}...")


class _Reader:
    def __init__(self, lines: list[str], is_stripped: bool = False) -> None:
        self._lines, self._number, self._is_stripped = lines, 0, is_stripped
        self.saw_padded_count = False

    def dungeon(self) -> Dungeon:
        count = self._count("the number of rooms")
        if count < 1:
            raise self._error(f"a map needs at least one room, not {count}")
        rooms = [Room(self._description(index)) for index in range(count)]
        for index, room in enumerate(rooms):
            for _ in range(self._count(f"the number of room {index}'s exits")):
                self._exit(room, index, count)
        player = None
        for index, room in enumerate(rooms):
            for _ in range(self._count(f"the number of room {index}'s things")):
                thing = self._thing(f"a thing in room {index}")
                if isinstance(thing, Player):
                    player = thing
                else:
                    room.things.append(thing)
        if player is None:
            raise self._error(f"the map has no player: no thing is {_FORMS['E']}")
        dungeon = Dungeon(rooms, player, full_health=player.health)
        if self._has_save():
            self._resume(dungeon)
        else:
            rooms[0].add(player)
        return dungeon

    def _error(self, cause: str) -> MapError:
        return MapError(self._number, cause)

    def _line(self, due: str, skip_blanks: bool = True) -> str:
        while True:
            self._number += 1
            if self._number > len(self._lines):
                raise self._error(f"the file ends early, where {due} is due")
            line = self._lines[self._number - 1]
            if line.strip() or not skip_blanks:
                return line

    def _limited(self, text: str) -> str:
        if len(text) > MAX_FIELD_LENGTH:
            raise self._error(f"a field is past the limit of {MAX_FIELD_LENGTH:,} characters")
        return text

    def _parsed(self, parse: Callable[[str], T], text: str, what: str) -> T:
        try:
            return parse(self._limited(text))
        except ValueError as error:
            raise self._error(f"{what}, {_quoted(text)}, {error}") from None

    def _count(self, what: str) -> int:
        line = self._line(what)
        self.saw_padded_count |= line != line.strip()
        return self._parsed(parse_integer, line, what)

    def _description(self, index: int) -> str:
        return self._limited(self._line(f"the description of room {index}", skip_blanks=False))

    def _index(self, text: str, what: str, count: int) -> int:
        index = self._parsed(parse_integer, text, what)
        if not 0 <= index < count:
            raise self._error(f"{what} is {index}, but only 0 to {count - 1} exist")
        return index

    def _exit(self, room: Room, index: int, count: int) -> None:
        line = self._line(f"an exit of room {index}")
        target, space, label = line.lstrip().partition(" ")
        if not space and not self._is_stripped:
            raise self._error(f"an exit is INDEX LABEL with a space between, not {_quoted(line)}")
        if self._limited(label) in room.exits:
            raise self._error(f"room {index} has the exit {_quoted(label)} twice")
        room.exits[label] = self._index(target, "the room that this exit leads to", count)

    def _thing(self, due: str) -> Thing:
        line = self._line(due).lstrip()
        tag, *fields = (self._limited(field) for field in line.rstrip(";").split(";", 6))
        if (form := _FORMS.get(tag[:1])) is None:
            raise self._error(f"{_quoted(line)} is no known thing: one starts with $, C or E")
        if len(fields) != form.count(";"):
            raise self._error(f"this thing must be {form}, not {_quoted(line)}")
        if self._is_stripped:
            fields = [field.strip() or field for field in fields]
        if tag[0] == "E":
            return Player(
                fields[1], fields[2], self._parsed(parse_integer, fields[0], "the health")
            )
        value = self._parsed(parse_value, fields[0], "the value")
        if tag[0] == "$":
            return Treasure(fields[1], value)
        return Critter(
            fields[2], fields[3], self._parsed(parse_integer, fields[1], "the health"), value
        )

    def _has_save(self) -> bool:
        following = (self._lines[i].strip() for i in range(self._number, len(self._lines)))
        return next(filter(None, following), "").startswith(SAVE_HEADER)

    def _entry(self, form: str) -> list[str]:
        """The words of a line such as "player ROOM PLACE" that stand for the capitals."""
        words, wanted = self._line(f"'{form}'").split(), form.split()
        if len(words) != len(wanted) or (wanted[0].islower() and words[0] != wanted[0]):
            raise self._error(f"the saved game is damaged: '{form}' is due")
        return words[wanted[0].islower() :]

    def _resume(self, dungeon: Dungeon) -> None:
        version = re.sub(r"^\s*" + SAVE_HEADER, "", self._line("the save's header"))
        if self._parsed(parse_integer, version, "the save's version") != SAVE_VERSION:
            raise self._error(f"this save has version{version}; it needs a newer Tickwright")
        room, place = self._entry("player ROOM PLACE")
        dungeon.position = self._index(room, "the player's room", len(dungeon.rooms))
        places = len(dungeon.room.things) + 1
        dungeon.room.add(dungeon.player, self._index(place, "the player's place", places))
        for _ in range(self._parsed(parse_integer, self._entry("carrying N")[0], "the count")):
            thing = self._thing("a carried thing")
            if isinstance(thing, Player):
                raise self._error("a player can't be carried")
            dungeon.inventory.append(thing)
        for _ in range(self._parsed(parse_integer, self._entry("exact N")[0], "the count")):
            room, place, value = self._entry("ROOM PLACE VALUE")
            things = dungeon.rooms[self._index(room, "the room", len(dungeon.rooms))].things
            valued = things[self._index(place, "the place", len(things))]
            if isinstance(valued, Player):
                raise self._error("a player has no value")
            valued.value = self._parsed(parse_value, value, "the value")
        dungeon.full_health = self._parsed(parse_integer, self._entry("full N")[0], "the health")
        visited = self._entry("visited ROOMS")[0].split(",")
        dungeon.visited |= {self._index(room, "the room", len(dungeon.rooms)) for room in visited}
        self._entry("end")
