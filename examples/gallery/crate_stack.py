"""Rigid-body physics. Space throws a rock at the crates, and the mouse drags them."""

from tickwright import Scene, SimulationEngine
from tickwright.physics import PhysicsEntity, Space


class CrateStack(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        self.space = Space(gravity=(0, 900))
        self.space.add_static((0, 384, 768, 100), (-100, -999, 100, 1400), (768, -999, 100, 1400))
        self.crates = [
            PhysicsEntity(440 + 25 * row + 50 * column, 360 - 48 * row, "images/crate.png")
            for row in range(4)
            for column in range(4 - row)
        ]
        for crate in self.crates:
            self.space.add_box(crate)
        self.objects = [self.space, *self.crates]  # The space moves them, so it comes first.

    def update(self, engine: SimulationEngine) -> None:
        if engine.keys.pressed("space"):
            rock = PhysicsEntity(80, 300, "images/rock.png")
            self.space.add_circle(rock, 22, mass=8).velocity = (900, -280)
            self.objects.append(rock)
        if engine.mouse.held():
            self.space.drag((engine.mouse.x, engine.mouse.y))
        engine.draw("images/day.png", 384, 216)
        engine.draw("images/hero.png", 60, 361)
        super().update(engine)
        if any(contact.is_new and contact.speed > 200 for contact in self.space.contacts()):
            engine.audio.play("sounds/step.wav")
