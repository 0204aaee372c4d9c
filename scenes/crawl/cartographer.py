"""Drawing the map."""

from itertools import islice

from sprites import Thing
from tickwright import Box, SimulationEngine

from ..flicker import Flicker, is_kindling
from .duel import Duel
from .dungeon import Dungeon, kind_of
from .hero import Hero
from .look import KIND_COLORS, NIGHT, THEME
from .pictures import draw_thing
from .torchlight import DARK, DAYLIGHT, DEATHLY, draw_torchlight

SMALLEST_ROOM, USUAL_ROOM = 40, 52
FURNISHED_ROOM = 64
"""A smaller room shows its glyphs alone."""
MARGIN = 26
FLOOR, FLOOR_SIZE = "images/crawl/floor.png", 192
GLYPHS = {
    "hero": ("@", -1, -1),
    "treasure": ("$", 1, -1),
    "critter": ("M", -1, 1),
    "fainted": ("m", 1, 1),
}
LEGEND = "     ".join(
    f"[color={KIND_COLORS[kind]}][b]{glyph}[/b][/color] {'you' if kind == 'hero' else kind}"
    for kind, (glyph, _, _) in GLYPHS.items()
)
SPOTS = ((0.21, 0.03), (0.02, 0.27), (0.04, -0.25))
"""Where a room's first things lie, in rooms from its middle."""
HERO_SPOT = -0.12
PICKUP_TICKS = 24


class Cartographer:
    """Lays the rooms out once, north up, and draws those that are in view."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.box = Box(0, 0, 1, 1)
        self.text_size = 12
        self.is_lit = False
        """Whether the dark has lifted."""
        self.duel: Duel | None = None
        self.covered: Box | None = None
        """What lies over the map. The hero's room slides out from under it."""
        self._nudge = 0
        self._dungeon = dungeon
        self._cells, self._doors = dungeon.chart
        self._room_at = {cell: index for index, cell in reversed(self._cells.items())}
        xs, ys = zip(*self._cells.values(), strict=True)
        self._first = min(xs), min(ys)
        self.span = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        """The map's columns and rows."""
        self.hero = Hero(self._cells[dungeon.position])
        self.hero_place = 0.0, 0.0
        """On the screen."""
        self._flicker = Flicker()
        self._pickup: tuple[Thing, int] | None = None

    @property
    def size_needed(self) -> tuple[int, int]:
        columns, rows = self.span
        return columns * USUAL_ROOM + 2 * MARGIN, rows * USUAL_ROOM + 2 * MARGIN

    def show_pickup(self, engine: SimulationEngine, thing: Thing) -> None:
        self._pickup = thing, engine.tick

    def end_duel(self, engine: SimulationEngine) -> None:
        if self.duel:
            self.duel.finish(engine)
        self.duel = None

    def update(self, engine: SimulationEngine) -> None:
        box, position = self.box, self._dungeon.position
        # Of rooms that overlap, the one last entered shows, so the player always does.
        self._room_at[self._cells[position]] = position
        self.hero.head_for(self._cells[position])
        self._flicker.update(engine)
        if self.duel:
            self.duel.advance(engine)
            self.duel = None if self.duel.is_done else self.duel
        area, side = self._fit()
        (left, columns), (top, rows) = self._along(0, area, side), self._along(1, area, side)
        top += self._nudged(top + self.hero.y * side, side)
        if self._nudge:
            rows = range(rows.start - 3, rows.stop + 3)
        rooms = [
            (index, Box(left + x * side, top + y * side, side, side))
            for y in rows
            for x in columns
            if (index := self._room_at.get((x, y))) is not None
        ]
        self.hero_place = left + (self.hero.x + 0.5) * side, top + (self.hero.y + 0.5) * side
        with engine.clip(box):
            for index, square in rooms:
                self._draw_room(engine, index, square)
            if not is_kindling(engine, box):
                self._draw_light(engine, left, top, side)
            for index, square in rooms:
                self._draw_doors(engine, index, square)
            if self.duel:
                self.duel.draw(engine, self.hero, *self.hero_place, max(48, round(side * 0.46)))
            else:
                self._draw_hero(engine, side)
            for index, square in rooms:
                self._draw_glyphs(engine, index, square)
        if area != box:
            corner, size = (box.x + 12, box.bottom - 5), self.text_size
            engine.draw_text(
                LEGEND, *corner, anchor="bottomleft", size=size, color=THEME.muted, markup=True
            )
        engine.draw_rect(box, THEME.border, radius=10, thickness=1)

    def _fit(self) -> tuple[Box, int]:
        """Where the rooms go, and their side. The margins and the legend give way before the map."""
        box = self.box
        largest = max(132, min(box.w, box.h) * 0.52)
        for area in (box._replace(h=box.h - self.text_size * 1.3).inset(self.text_size * 0.7), box):
            fitting = area.w // self.span[0], area.h // self.span[1]
            if min(fitting) >= SMALLEST_ROOM:
                return area, int(min(*fitting, largest))
        return box, int(max(SMALLEST_ROOM, min(USUAL_ROOM, max(fitting))))

    def _nudged(self, room_top: float, side: int) -> int:
        goal = 0.0
        if cover := self.covered:
            is_above = cover.center[1] < self.box.center[1]
            down, up = cover.bottom + 4 - room_top, cover.y - 4 - room_top - side
            goal = max(0, down) if is_above else min(0, up)
        self._nudge += max(-6, min(6, round(goal) - self._nudge))
        return self._nudge

    def _along(self, axis: int, area: Box, side: int) -> tuple[int, range]:
        """Where cell 0 starts on one axis, and the cells in view. Too long a map follows the hero."""
        start, length = area[axis], area[2 + axis]
        first, span = self._first[axis], self.span[axis]
        spare = length - span * side
        hero = ((self.hero.x, self.hero.y)[axis] - first + 0.5) * side
        shift = spare / 2 if spare >= 0 else min(MARGIN, max(spare - MARGIN, length / 2 - hero))
        origin = round(start + shift) - first * side
        low, high = (int((edge - origin) // side) for edge in (start, start + length))
        return origin, range(max(low, first), min(high + 1, first + span))

    def _draw_room(self, engine: SimulationEngine, index: int, square: Box) -> None:
        dungeon, side, (x, y) = self._dungeon, square.w, square.center
        shade = None if index in dungeon.visited else "#b4b4d4"
        engine.draw(FLOOR, x, y, scale=side / FLOOR_SIZE, tint=shade)
        if side < FURNISHED_ROOM:
            return
        hidden = dungeon.player, self.duel and self.duel.critter
        things = (thing for thing in dungeon.rooms[index].things if thing not in hidden)
        # A critter stands in the first spot, facing the hero.
        shown = sorted(islice(things, 30), key=lambda thing: kind_of(thing) != "critter")
        is_stage = self.duel and index == dungeon.position
        for thing, (across, down) in zip(shown, SPOTS[1:] if is_stage else SPOTS, strict=False):
            is_large = kind_of(thing) == "critter" and (across, down) == SPOTS[0]
            size = round(side * (0.4 if is_large else 0.28))
            draw_thing(engine, thing, x + across * side, y + down * side, size)

    def _draw_light(self, engine: SimulationEngine, left: int, top: int, side: int) -> None:
        x, y = round(self.hero.x), round(self.hero.y)
        room = Box(left + x * side, top + y * side, side, side)
        has_fallen = not (self._dungeon.player.is_alive or self.duel)
        ambient = DEATHLY if has_fallen else DAYLIGHT if self.is_lit else DARK
        doors, waver = self._doors[self._room_at[x, y]], self._flicker.waver()
        draw_torchlight(engine, self.hero_place, room, doors, ambient, waver)

    def _draw_doors(self, engine: SimulationEngine, index: int, square: Box) -> None:
        side, (x, y) = square.w, square.center
        is_here = index == self._dungeon.position
        wall = "#ffc878" if is_here else "#6f6790" if index in self._dungeon.visited else "#4f4970"
        engine.draw_rect(square, wall, thickness=max(2, side // 80) if is_here else 1)
        for dx, dy in self._doors[index]:
            edge = x + dx * side / 2, y + dy * side / 2
            inward = edge[0] - dx * side * 0.12, edge[1] - dy * side * 0.12
            door = "#ffe9c4" if is_here else "#c9a878"
            engine.draw_line(edge, inward, door, thickness=max(3, side // 18))

    def _draw_hero(self, engine: SimulationEngine, side: int) -> None:
        (x, y), size = self.hero_place, round(side * 0.46)
        x += HERO_SPOT * side if side >= FURNISHED_ROOM else 0
        if self._dungeon.room.count("critter") and not self.hero.is_walking:
            self.hero.is_facing_right = True
        if self._dungeon.player.is_alive:
            self.hero.draw(engine, x, y, size)
        else:
            self.hero.draw(engine, x, y + size / 6, size, angle=-90, tint="#b9b0e0")
        if self._pickup and (part := (engine.tick - self._pickup[1]) / PICKUP_TICKS) < 1:
            y, size = y - size * (0.5 + 0.5 * part), max(28, round(side * 0.3))
            draw_thing(engine, self._pickup[0], x, y, size, opacity=min(1, 3 - 3 * part))

    def _draw_glyphs(self, engine: SimulationEngine, index: int, square: Box) -> None:
        room, side, (x, y) = self._dungeon.rooms[index], square.w, square.center
        size = round(10 + side / 9)
        reach = side * 0.44 - size * 0.5
        for kind, (glyph, across, down) in GLYPHS.items():
            if room.count(kind):
                engine.draw_text(
                    glyph,
                    x + across * reach,
                    y + down * reach - 1,
                    anchor="center",
                    size=size,
                    color=KIND_COLORS[kind],
                    outline=NIGHT,
                    bold=True,
                )
