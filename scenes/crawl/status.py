"""The status area: health, what is here, what is carried, and a hint."""

from collections.abc import Iterable
from itertools import islice

from sprites import Thing
from tickwright import Box, SimulationEngine

from .dungeon import kind_of
from .look import KIND_COLORS, THEME
from .rules import Adventure

HEIGHT = 96
HEALTH_WIDTH = 190
LONGEST_NAME = 26


class Status:
    def __init__(self, adventure: Adventure) -> None:
        self.box = Box(0, 0, 1, HEIGHT)
        self._adventure = adventure
        dungeon = adventure.dungeon
        self._takeable = len(dungeon.inventory) + sum(len(r.things) for r in dungeon.rooms) - 1

    def update(self, engine: SimulationEngine) -> None:
        box, dungeon = self.box, self._adventure.dungeon
        engine.draw_rect(box, THEME.panel, radius=10)
        self._draw_health(engine)
        left = box.x + HEALTH_WIDTH + 16
        here = (thing for thing in dungeon.room.things if thing is not dungeon.player)
        with engine.clip(box.inset(4)):
            self._draw_things(engine, "Here", here, len(dungeon.room.things) - 1, left, box.y + 20)
            carried = dungeon.inventory
            self._draw_things(engine, "Pack", reversed(carried), len(carried), left, box.y + 48)
            hint, color = self._hint()
            engine.draw_text(hint, left, box.y + 76, anchor="left", size=14, color=color)

    def _draw_health(self, engine: SimulationEngine) -> None:
        box, player = self.box, self._adventure.dungeon.player
        tint = None if player.is_alive else "#777090"
        engine.draw("images/crawl/hero.png", box.x + 38, box.center[1], tint=tint)
        share = min(1, max(0, player.health / max(1, self._adventure.dungeon.full_health)))
        bar = Box(box.x + 72, box.center[1] + 6, HEALTH_WIDTH - 80, 10)
        engine.draw_rect(bar, THEME.well, radius=5)
        if share:
            color = KIND_COLORS["hero" if share > 0.3 else "critter"]
            engine.draw_rect(bar._replace(w=max(10, bar.w * share)), color, radius=5)
        size = 16 if abs(player.health) < 10**5 else 12
        engine.draw_text(
            f"Health {player.health}", bar.x, bar.y - 5, anchor="bottomleft", size=size
        )
        divider = box.x + HEALTH_WIDTH + 4
        engine.draw_line((divider, box.y + 12), (divider, box.bottom - 12), THEME.border)

    def _draw_things(
        self,
        engine: SimulationEngine,
        title: str,
        things: Iterable[Thing],
        count: int,
        x: float,
        y: float,
    ) -> None:
        engine.draw_text(title, x, y, anchor="left", size=13, color=THEME.muted)
        x, rest = x + 42, count
        for thing in islice(things, 30):
            name = thing.name[:LONGEST_NAME] + "…" * (len(thing.name) > LONGEST_NAME)
            width = 28 + engine.measure_text(name, size=15)[0]
            if x + width > self.box.right - 84:
                break
            engine.draw(f"images/crawl/{kind_of(thing)}.png", x + 12, y, scale=0.5)
            engine.draw_text(name, x + 28, y, anchor="left", size=15, color=THEME.text)
            x, rest = x + width + 14, rest - 1
        if rest or not count:
            note = f"+{rest} more" if rest else "nothing"
            engine.draw_text(note, x, y, anchor="left", size=14, color=THEME.muted)

    def _hint(self) -> tuple[str, str]:
        adventure, dungeon = self._adventure, self._adventure.dungeon
        if adventure.is_over:
            return "You have fallen. R starts again, and Esc leaves.", KIND_COLORS["critter"]
        if adventure.save_problem:
            return f"Not saved: {adventure.save_problem}.", KIND_COLORS["critter"]
        if dungeon.room.count("critter"):
            return "A critter bars the way. Fight it (F).", KIND_COLORS["critter"]
        if dungeon.room.count("fainted"):
            return "A fainted critter still bars the way. Take it (T).", KIND_COLORS["treasure"]
        found = len(dungeon.inventory)
        if found == self._takeable > 0:
            return "You have cleared the dungeon. Well done!", KIND_COLORS["hero"]
        return f"{found} of {self._takeable} things found. Arrows or WASD walk.", str(THEME.muted)
