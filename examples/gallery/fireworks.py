"""Glowing particles. Rockets burst by themselves, and wherever you click."""

from tickwright import Scene, SimulationEngine
from tickwright.particles import Particles


class Fireworks(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        self.sparks = [
            Particles(color=color, life=(1, 2), speed=(20, 170), gravity=50, drag=0.6, blend="add")
            for color in ("gold", "hotpink", "deepskyblue")
        ]
        self.objects += self.sparks

    def update(self, engine: SimulationEngine) -> None:
        if engine.mouse.pressed():
            self.burst(engine, engine.mouse.x, engine.mouse.y)
        if engine.every(0.5):
            self.burst(engine, engine.random.uniform(100, 668), engine.random.uniform(70, 200))
        engine.draw("images/night.png", 384, 216)
        super().update(engine)

    def burst(self, engine: SimulationEngine, x: float, y: float) -> None:
        engine.random.choice(self.sparks).burst(engine, x, y, 250)
