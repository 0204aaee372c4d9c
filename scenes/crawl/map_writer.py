"""From a dungeon to a save: the original's three parts, then a section that it ignores."""

from sprites import Critter, Player, Thing

from .dungeon import Dungeon, Room
from .java_numbers import format_value
from .map_reader import SAVE_HEADER, SAVE_VERSION

DECIMALS = 5


def write_map(dungeon: Dungeon) -> str:
    numbers = _renumbered(dungeon)
    rooms = [dungeon.rooms[index] for index in numbers]
    lines = [str(len(rooms)), *(room.description for room in rooms)]
    for room in rooms:
        lines.append(str(len(room.exits)))
        lines += (f"{numbers[index]} {label}" for label, index in _sorted_exits(room))
    for room in rooms:
        lines.append(str(len(room.things)))
        lines += (_line_for(thing, DECIMALS) for thing in room.things)
    exact = [
        f"{number} {place} {format_value(thing.value)}"
        for number, room in enumerate(rooms)
        for place, thing in enumerate(room.things)
        if not isinstance(thing, Player) and abs(round(thing.value, DECIMALS) - thing.value) > 0
    ]
    visited = (str(new) for old, new in numbers.items() if old in dungeon.visited)
    lines += [
        f"{SAVE_HEADER} {SAVE_VERSION}",
        f"player {numbers[dungeon.position]} {dungeon.room.things.index(dungeon.player)}",
        f"carrying {len(dungeon.inventory)}",
        *(_line_for(thing, None) for thing in dungeon.inventory),
        f"exact {len(exact)}",
        *exact,
        f"full {dungeon.full_health}",
        f"visited {','.join(visited)}",
        "end",
    ]
    return "\n".join(lines) + "\n"


def _renumbered(dungeon: Dungeon) -> dict[int, int]:
    """Each saved room's new index, breadth first from the start."""
    numbers: dict[int, int] = {}
    for root in (0, dungeon.position):  # Only an edited save can cut the player off.
        queue = [root]
        numbers.setdefault(root, len(numbers))
        for index in queue:
            for _, target in _sorted_exits(dungeon.rooms[index]):
                if target not in numbers:
                    numbers[target] = len(numbers)
                    queue.append(target)
    return numbers


def _sorted_exits(room: Room) -> list[tuple[str, int]]:
    # Java compares UTF-16 units, which puts emoji before the last letters of the first plane.
    return sorted(room.exits.items(), key=lambda door: door[0].encode("utf-16-be"))


def _line_for(thing: Thing, decimals: int | None) -> str:
    if isinstance(thing, Player):
        return f"E;{thing.health};{thing.name};{thing.description}"
    value = format_value(thing.value, decimals)
    if isinstance(thing, Critter):
        return f"C;{value};{thing.health};{thing.name};{thing.description}"
    return f"$;{value};{thing.name}"
