"""The hero's part of the status area: health, worth and progress."""

from tickwright import Box, SimulationEngine

from ..fitting import elided
from .look import KIND_COLORS, THEME
from .rules import Adventure


class HeroCard:
    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._trail = self._health_left()
        """The bar's end, which follows a wound slowly."""
        self._worth, self._weighed = "", (-1, [object()])

    @property
    def worth(self) -> str:
        """Added up again only when the pack has changed."""
        carried = self._adventure.dungeon.inventory
        if self._weighed != (len(carried), carried[-1:]):
            self._worth, self._weighed = self._adventure.worth(), (len(carried), [*carried[-1:]])
        return self._worth

    def draw(self, engine: SimulationEngine, box: Box, size: int) -> None:
        adventure, player = self._adventure, self._adventure.dungeon.player
        engine.draw_rect(box, THEME.panel, radius=10)
        tall = size * 4.5
        if box.h > box.w:
            face = min(box.w * 0.6, box.h - tall - size * 3.5)
            middle = box.center[0], box.y + (box.h - tall - size) / 2
            lines = Box(box.x + size, box.bottom - tall - size, box.w - 2 * size, tall)
        else:
            face, middle = size * 3.4, (box.x + size * 2.4, box.center[1])
            lines = Box(box.x + size * 4.8, box.center[1] - tall / 2, box.w - size * 5.5, tall)
        engine.draw_circle(middle, face * 0.6, THEME.well)
        tint = None if player.is_alive else "#777090"
        engine.draw("images/crawl/hero.png", *middle, scale=face * 0.9 / 96, tint=tint)
        health = f"Health {max(0, player.health)}"
        fitting = min(size, size * (lines.w - 8) / engine.measure_text(health, size=size)[0])
        engine.draw_text(health, lines.x, lines.y - 2, size=fitting, bold=True, color=THEME.text)
        self._draw_bar(engine, Box(lines.x, lines.y + size * 1.4, lines.w, round(size * 0.6)))
        found = f"{len(adventure.dungeon.inventory)} of {adventure.things_to_find} found"
        for text, down, color in (
            (f"Worth {self.worth}", 2.3, KIND_COLORS["treasure"]),
            (found, 3.45, THEME.muted),
        ):
            text = elided(engine, text, lines.w, size * 0.9)
            engine.draw_text(text, lines.x, lines.y + size * down, size=size * 0.9, color=color)

    def _health_left(self) -> float:
        dungeon = self._adventure.dungeon
        return min(1, max(0, dungeon.player.health / max(1, dungeon.full_health)))

    def _draw_bar(self, engine: SimulationEngine, bar: Box) -> None:
        left = self._health_left()
        self._trail = max(left, self._trail - 1 / 128)
        engine.draw_rect(bar, THEME.well, radius=bar.h / 2)
        color = KIND_COLORS["hero" if left > 0.3 else "critter"]
        for part, ink in ((self._trail, "#fff0b0"), (left, color)):
            if part and (part > left or ink == color):
                engine.draw_rect(bar._replace(w=max(bar.h, bar.w * part)), ink, radius=bar.h / 2)
