"""A sprite sheet of four frames, which plays while an arrow key is held."""

from tickwright import Scene, SimulationEngine
from tickwright.animation import Animation

SHEET = "images/hero_walk.png"


class WalkCycle(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        clips = {"stand": [0], "walk": [1, 2, 3, 0]}
        self.animation = Animation.grid(engine, SHEET, (48, 48), clips, fps=10)
        self.x, self.facing_right = 300, True

    def update(self, engine: SimulationEngine) -> None:
        dx = 3 * (engine.keys.held("right") - engine.keys.held("left"))
        self.x += dx
        if dx:
            self.facing_right = dx > 0
        self.animation.play("walk" if dx else "stand")

        engine.draw("images/day.png", 384, 216)
        engine.draw(self.animation.image, self.x, 385, self.facing_right, anchor="bottom")

        engine.draw_rect((272, 110, 224, 104), "#2b2440", radius=12)
        engine.draw(SHEET, 384, 150)
        for cell in range(4):
            engine.draw_text(cell, 312 + 48 * cell, 194, anchor="center")
