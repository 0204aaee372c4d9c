from tickwright import Entity, SimulationEngine

LENS = (70 / 140, 72 / 170)
"""The middle of the lens, as fractions of the image."""


class Planchette(Entity):
    """The pointer of a Ouija board. (x, y) is the middle of its lens."""

    angle = 0.0

    def glide_to(self, engine: SimulationEngine, x: float, y: float, angle: float) -> None:
        engine.tween(self, 0.45, x=x, y=y, angle=angle, ease="out")

    def update(self, engine: SimulationEngine) -> None:
        image = "images/ouija/planchette.png"
        engine.draw(image, self.x, self.y, anchor=LENS, angle=self.angle, scale=0.85)
