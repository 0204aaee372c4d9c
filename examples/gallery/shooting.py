"""Click to throw a star at the slimes."""

import math

from tickwright import Entity, Scene, SimulationEngine


class Star(Entity):
    def __init__(self, x: float, y: float, angle: float) -> None:
        super().__init__(x, y)
        self.box = (24, 24)
        self.dx, self.dy = 9 * math.cos(angle), 9 * math.sin(angle)

    def update(self, engine: SimulationEngine) -> None:
        self.x += self.dx
        self.y += self.dy
        engine.draw("images/star.png", self.x, self.y, angle=engine.tick * 12, scale=0.6)
        if not self.overlaps((0, 0, engine.width, engine.height)):
            engine.remove(self)


class Shooting(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        self.hero = Entity(120, 216, "images/hero.png")
        self.slimes = [Entity(560 + n % 2 * 90, 66 + n * 75, "images/slime.png") for n in range(5)]
        self.objects = [self.hero, *self.slimes]
        engine.window.cursor = "crosshair"

    def update(self, engine: SimulationEngine) -> None:
        if engine.mouse.pressed():
            angle = math.atan2(engine.mouse.y - self.hero.y, engine.mouse.x - self.hero.x)
            self.objects.append(Star(self.hero.x, self.hero.y, angle))
        engine.draw("images/lawn.png", 384, 216)
        super().update(engine)
        for star in [thing for thing in self.objects if isinstance(thing, Star)]:
            for slime in self.slimes:
                if star.overlaps(slime):
                    self.slimes.remove(slime)
                    engine.remove(slime)
                    engine.remove(star)
                    break
        engine.draw_text(f"{len(self.slimes)} left", 16, 10, size=28, outline="#2b2440")
