"""Walk over a hill with the arrows, and ride a lift. Space jumps."""

import math

from tickwright import Entity, Scene, SimulationEngine
from tickwright.collide import Slide, move_and_slide

HILL = [(60, 385), (220, 290), (300, 290), (460, 385)]
GROUND, LEDGE = (-1000, 384, 3000, 48), (624, 190, 144, 20)


class Lift(Entity):
    def update(self, engine: SimulationEngine) -> None:
        self.y = 300 + 100 * math.cos(engine.tick / 50)
        engine.draw_rect(self.box, "#f5b94f", radius=6)


class Slopes(Scene):
    size = (768, 432)
    slide: Slide | None = None

    def start(self, engine: SimulationEngine) -> None:
        self.lift = Lift(560, 400)
        self.lift.box = (110, 20)
        self.hero, self.fall = Entity(30, 361, "images/hero.png"), 0.0
        self.hero.box = (20, 46)

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/day.png", 384, 216)
        engine.draw_polygon(HILL, "#3f9a5a")
        engine.draw_rect(LEDGE, "#8a5a3c", radius=6)
        engine.draw("images/door.png", 720, 166)
        self.lift.update(engine)  # The lift moves first, and then its rider.

        dx = 3 * (engine.keys.held("right") - engine.keys.held("left"))
        self.fall += 0.6
        if self.slide and self.slide.on_floor and engine.keys.pressed("space"):
            self.fall = -11
        self.slide = move_and_slide(
            self.hero.box,
            dx,
            self.fall,
            [GROUND, HILL],
            one_way=[self.lift, LEDGE],  # You can jump up through these.
            snap=4,  # It keeps the feet on the ground on the way down a slope.
            previous=self.slide,  # It lets the lift carry the hero.
        )
        self.hero.x, self.hero.y = self.slide.box.center
        if self.slide.on_floor:
            self.fall = 0
        self.hero.update(engine)
