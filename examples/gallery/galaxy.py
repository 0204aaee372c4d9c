"""Three thousand stars, moved by NumPy and drawn with one call."""

import numpy

from tickwright import Scene, SimulationEngine

COUNT = 3000
COLORS = numpy.array([(255, 255, 255), (255, 170, 220), (130, 190, 255)])


class Galaxy(Scene):
    size, background = (768, 432), "#120f26"

    def start(self, engine: SimulationEngine) -> None:
        # Seeded from the engine, so that a replay gets the same stars.
        random = numpy.random.default_rng(engine.random.getrandbits(64))
        self.distance = random.uniform(4, 370, COUNT)
        arm = random.integers(3, size=COUNT)
        self.angle = arm * 2 * numpy.pi / 3 + self.distance / 90 + random.normal(0, 0.16, COUNT)
        self.scale = random.choice([0.08, 0.12, 0.25], COUNT, p=[0.6, 0.35, 0.05])
        self.tint = COLORS[arm]

    def update(self, engine: SimulationEngine) -> None:
        self.angle -= 0.004
        x = 384 + self.distance * numpy.cos(self.angle)
        y = 216 + self.distance * numpy.sin(self.angle) * 0.55
        places = numpy.column_stack((x, y))
        with engine.blend("add"):
            engine.draw_many("images/star.png", places, scale=self.scale, tint=self.tint)
