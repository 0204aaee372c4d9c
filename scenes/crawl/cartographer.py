"""Drawing the map."""

from tickwright import Box, SimulationEngine

from .dungeon import DIRECTIONS, Dungeon
from .look import KIND_COLORS, THEME

Cell = tuple[int, int]
SMALLEST_ROOM, LARGEST_ROOM = 52, 132
MARGIN = 26
FLOOR, FLOOR_SIZE = "images/crawl/floor.png", 64
GLYPHS = {
    "hero": ("@", 0.28, 0.26),
    "treasure": ("$", 0.73, 0.28),
    "critter": ("M", 0.28, 0.73),
    "fainted": ("m", 0.72, 0.71),
}


class Cartographer:
    """Lays the rooms out once, north up, and draws those that are in view."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.box = Box(0, 0, 1, 1)
        self._dungeon = dungeon
        self._cells, self._doors = _chart(dungeon)
        self._room_at = {cell: index for index, cell in reversed(self._cells.items())}
        xs, ys = zip(*self._cells.values(), strict=True)
        self._first = min(xs), min(ys)
        self._span = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1

    @property
    def size_needed(self) -> tuple[int, int]:
        columns, rows = self._span
        return columns * SMALLEST_ROOM + 2 * MARGIN, rows * SMALLEST_ROOM + 2 * MARGIN

    def update(self, engine: SimulationEngine) -> None:
        box, position = self.box, self._dungeon.position
        # Of rooms that overlap, the one last entered shows, so the player always does.
        self._room_at[self._cells[position]] = position
        fitting = min((box[2 + axis] - 2 * MARGIN) // self._span[axis] for axis in (0, 1))
        side = int(min(max(fitting, SMALLEST_ROOM), LARGEST_ROOM))
        (left, columns), (top, rows) = self._along(0, side), self._along(1, side)
        engine.draw_rect(box, "#0c0b12", radius=10)
        with engine.clip(box._replace(h=box.h - MARGIN + 4).inset(2)):
            for y in rows:
                for x in columns:
                    if (index := self._room_at.get((x, y))) is not None:
                        self._draw_room(
                            engine, index, Box(left + x * side, top + y * side, side, side)
                        )
        legend = "@ you     $ treasure     M critter     m fainted"
        corner = box.x + 12, box.bottom - 5
        engine.draw_text(legend, *corner, anchor="bottomleft", size=12, color=THEME.muted, layer=2)
        engine.draw_rect(box, THEME.border, radius=10, thickness=1)

    def _along(self, axis: int, side: int) -> tuple[int, range]:
        """Where cell 0 starts on one axis, and the cells in view. Too long a map follows the player."""
        start, length = self.box[axis] + MARGIN, self.box[2 + axis] - 2 * MARGIN
        first, span = self._first[axis], self._span[axis]
        spare = length - span * side
        player = (self._cells[self._dungeon.position][axis] - first + 0.5) * side
        shift = spare / 2 if spare >= 0 else min(0, max(spare, length / 2 - player))
        origin = round(start + shift) - first * side
        low, high = (
            int((edge - origin) // side) for edge in (start - MARGIN, start + length + MARGIN)
        )
        return origin, range(max(low, first), min(high + 1, first + span))

    def _draw_room(self, engine: SimulationEngine, index: int, square: Box) -> None:
        room, side = self._dungeon.rooms[index], square.w
        is_here, is_known = index == self._dungeon.position, index in self._dungeon.visited
        x, y = square.center
        light = None if is_known else "#b0aad0"
        engine.draw(FLOOR, x, y, scale=side / FLOOR_SIZE, tint=light, flash=0.07 * is_here)
        wall = "#ffc878" if is_here else "#8b82ad" if is_known else "#4f4970"
        engine.draw_rect(square, wall, thickness=max(2, side // 30))
        door = "#ffe9c4" if is_here else "#d9b98a"
        for dx, dy in self._doors[index]:
            edge = x + dx * side / 2, y + dy * side / 2
            inward = edge[0] - dx * side * 0.15, edge[1] - dy * side * 0.15
            engine.draw_line(edge, inward, door, thickness=max(3, side // 16))
        for kind, (glyph, across, down) in GLYPHS.items():
            if room.count(kind):
                engine.draw_text(
                    glyph,
                    square.x + side * across,
                    square.y + side * down,
                    anchor="center",
                    size=side * 0.33,
                    color=KIND_COLORS[kind],
                    bold=True,
                )


def _chart(dungeon: Dungeon) -> tuple[dict[int, Cell], dict[int, list[Cell]]]:
    """Each room's cell, breadth first from the start, and the sides on which it has exits."""
    cells: dict[int, Cell] = {}
    doors: dict[int, list[Cell]] = {}
    for root in (0, dungeon.position):
        queue = [] if root in cells else [root]
        cells.setdefault(root, (0, 0))
        for index in queue:
            (x, y), doors[index] = cells[index], []
            for direction, (dx, dy) in DIRECTIONS.items():
                if (target := dungeon.rooms[index].exit_toward(direction)) is not None:
                    doors[index].append((dx, dy))
                    if target not in cells:
                        cells[target] = x + dx, y + dy
                        queue.append(target)
    return cells, doors
