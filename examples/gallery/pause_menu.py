"""Escape pauses the game, and asks what to do."""

import math

from tickwright import Scene, SimulationEngine
from tickwright.widgets import Dialog


class PauseMenu(Scene):
    size = (768, 432)

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/day.png", 384, 216)
        for slime in range(6):
            hop = 70 * abs(math.sin(engine.tick / 15 + slime))
            engine.draw("images/slime.png", 84 + 120 * slime, 366 - hop)
        engine.draw_text(f"Time {engine.tick / 60:.1f}", 16, 10, size=28, color="#2b2440")
        if engine.keys.pressed("escape"):
            engine.spawn(self.pause(engine))

    async def pause(self, engine: SimulationEngine) -> None:
        menu = Dialog("Paused", "The slimes will wait.", buttons=["Resume", "Restart", "Quit"])
        choice = await engine.push(menu, below="paused")
        if choice == "Restart":
            engine.replace(PauseMenu())
        elif choice == "Quit":
            engine.pop()
