"""Run with the arrows and jump with Space. Hold it down to jump higher."""

from tickwright import Box, Entity, Scene, SimulationEngine
from tickwright.collide import move_and_slide

GROUND = Box(-1000, 384, 3000, 48)
CRATES = [Box(x, y, 48, 48) for x, y in [(336, 336), (480, 336), (480, 288), (528, 336)]]


class Hero(Entity):
    image_name = "images/hero.png"
    fall, on_floor = 0.0, False

    def update(self, engine: SimulationEngine) -> None:
        dx = 4 * (engine.keys.held("right") - engine.keys.held("left"))
        if dx:
            self.is_facing_right = dx > 0
        self.fall += 0.6  # Gravity.
        if self.on_floor and engine.keys.pressed("space"):
            self.fall = -13
        if self.fall < 0 and engine.keys.released("space"):
            self.fall /= 2

        slide = move_and_slide(self.box, dx, self.fall, [GROUND, *CRATES])
        self.x, self.y = slide.box.center
        self.on_floor = slide.on_floor
        if slide.on_floor or slide.on_ceiling:
            self.fall = 0
        super().update(engine)


class Jumping(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        self.hero = Hero(200, 361)
        self.hero.box = (36, 46)
        self.objects.append(self.hero)

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/day.png", 384, 216)
        for crate in CRATES:
            engine.draw("images/crate.png", *crate.center)
        super().update(engine)
