"""The hero carries a light wherever the mouse goes, and the walls cast shadows."""

import math

from tickwright import Box, Scene, SimulationEngine

CELLS = [(4, 2), (4, 3), (5, 6), (9, 2), (10, 2), (10, 5), (10, 6), (13, 3)]
WALLS = [Box(48 * column, 48 * row, 48, 48) for column, row in CELLS]


class Torchlight(Scene):
    size = (768, 432)

    def update(self, engine: SimulationEngine) -> None:
        x, y = engine.mouse.x, engine.mouse.y
        engine.draw("images/cellar.png", 384, 216)
        engine.fill("#f0dcc0a0")  # Light can only darken, so the floor starts out pale.
        for wall in WALLS:
            engine.draw("images/wall.png", *wall.center)
        engine.draw("images/slime.png", 640, 340, facing_right=False)
        engine.draw("images/hero.png", x, y)

        flicker = 10 * math.sin(engine.tick / 4)
        with engine.lighting("#202038"):  # The colour of the places that no light reaches.
            engine.draw_light((x, y), 440 + flicker, "#dfc088", WALLS)
            engine.draw_light((640, 340), 220, "#b57bee", WALLS)
        engine.draw_text("Move the mouse", 16, 10)  # What comes after the block is not darkened.
