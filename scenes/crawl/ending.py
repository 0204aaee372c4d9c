"""The banner over the map of a dungeon that is cleared or lost. The game goes on around it."""

from tickwright import Box, SimulationEngine

from ..fitting import elided
from ..side_buttons import SideButtons
from .look import KIND_COLORS, THEME

CONFETTI, CONFETTI_TICKS = 70, 170
COLORS = "#ffd25e", "#7ff0e0", "#ff9db4", "#fff3d6"


class Ending:
    def __init__(self, engine: SimulationEngine, is_won: bool, worth: str) -> None:
        self.is_won, self._worth, self._began = is_won, worth, engine.tick
        self.box: Box | None = None
        self._buttons = SideButtons(as_buttons=False)

    def update(self, engine: SimulationEngine, area: Box, hero_y: float, size: int) -> str | None:
        """It keeps clear of the hero. Returns "again" or "leave" if that is clicked."""
        if self.is_won and (age := engine.tick - self._began) < CONFETTI_TICKS:
            with engine.clip(area):
                _draw_confetti(engine, area, age / CONFETTI_TICKS, size)
        unit = min(size, (area.w - 16) / 26) * (1.15 if area.h > size * 30 else 1)
        width, height = min(area.w - 16, unit * 28), unit * 7.2
        y = area.y + 8 if hero_y > area.center[1] - size else area.bottom - height - 8
        box = self.box = Box(area.center[0] - width / 2, y, width, height)
        color = KIND_COLORS["treasure" if self.is_won else "critter"]
        engine.draw_rect(box, "#1b1829f2", radius=12)
        engine.draw_rect(box, color, radius=12, thickness=2)
        picture = "treasures/chest" if self.is_won else "critters/skeleton"
        x = box.x + unit * 7
        engine.draw(f"images/crawl/{picture}.png", x - unit * 3.4, box.center[1], scale=unit / 18)
        heading = "Dungeon cleared!" if self.is_won else "You have fallen"
        engine.draw_text(heading, x, y + unit * 0.4, size=unit * 1.6, bold=True, color=color)
        worth = elided(engine, f"Worth carried: {self._worth}", box.right - x - unit, unit)
        engine.draw_text(worth, x, y + unit * 2.6, size=unit, color=THEME.text)
        again = Box(x, y + unit * 4.4, unit * 9, unit * 2.1)
        leave = again._replace(x=again.right + unit * 0.6, w=unit * 7.6)
        buttons = self._buttons
        buttons.begin(engine)
        is_again = buttons.button(engine, "Play again", again, cap="R", primary=True, size=unit)
        is_left = buttons.button(engine, "Leave", leave, cap="Esc", size=unit)
        return "again" if is_again else "leave" if is_left else None


def _draw_confetti(engine: SimulationEngine, area: Box, part: float, size: int) -> None:
    for index in range(CONFETTI):
        across, delay = index * 0.618 % 1, index * 0.377 % 1
        down = part * (1.7 + index % 5 / 8) - delay * 0.65
        sway = abs((down * 3 + delay) % 1 - 0.5)
        x, y = area.x + across * area.w + sway * size * 3, area.y + down * area.h
        engine.draw_rect((x, y, size * (0.15 + sway), size * 0.45), COLORS[index % len(COLORS)])
