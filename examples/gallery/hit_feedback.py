"""Click the slime. A flash, a shake, a short freeze and a splash make the hit felt."""

from tickwright import Entity, Scene, SimulationEngine
from tickwright.particles import Particles
from tickwright.widgets import ProgressBar


class Slime(Entity):
    flash, squash = 0.0, 0.0

    def update(self, engine: SimulationEngine) -> None:
        scale = 2 + self.squash, 2 - self.squash
        engine.draw("images/slime.png", self.x, 386, anchor="bottom", scale=scale, flash=self.flash)


class HitFeedback(Scene):
    size, background = (768, 432), "#2b2440"

    def start(self, engine: SimulationEngine) -> None:
        self.slime = Slime(384, 345)
        self.slime.box = (96, 80)
        self.drops = Particles(color="#b57bee", size=12, speed=(200, 520), gravity=900, shrink=True)
        self.health = ProgressBar(value=5, high=5, color="#e2574c", box=(284, 150, 200, 28))
        self.objects = [self.drops, self.slime, self.health]

    def update(self, engine: SimulationEngine) -> None:
        if engine.mouse.pressed() and engine.mouse.over(self.slime.box):
            self.hit(engine)
        engine.draw(
            "images/day.png", 384, 216, scale=1.03
        )  # Larger, so that a shake shows no edge.
        super().update(engine)

    def hit(self, engine: SimulationEngine) -> None:
        self.health.value = self.health.value - 1 if self.health.value else 5
        self.slime.flash, self.slime.squash = 1, 0.6
        engine.tween(self.slime, 0.4, flash=0, squash=0, ease="out")
        self.drops.burst(engine, self.slime.x, self.slime.y, 50, angle=(200, 340))
        engine.audio.play("sounds/hurt.wav", pitch=engine.random.uniform(0.9, 1.2))
        engine.camera.shake(6, 0.25)
        engine.freeze(0.06)
