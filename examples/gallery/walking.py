"""Walk with the arrows, WASD or a gamepad, behind the trees and in front of them."""

from tickwright import Entity, Scene, SimulationEngine

TREES = [(110, 190), (250, 350), (430, 230), (600, 150), (670, 370)]


class Hero(Entity):
    def update(self, engine: SimulationEngine) -> None:
        dx, dy = engine.actions.vector("left", "right", "up", "down")
        self.x += 4 * dx
        self.y += 4 * dy
        if dx:
            self.is_facing_right = dx > 0
        # Things are drawn in order of depth, so whatever stands lower down is in front.
        engine.draw(
            "images/hero.png", self.x, self.y, self.is_facing_right, anchor="bottom", depth=self.y
        )


class Walking(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        for way, key in {"left": "a", "right": "d", "up": "w", "down": "s"}.items():
            engine.actions.bind(way, way, f"pos:{key}", f"pad:{way}", f"pad:left_stick_{way}")
        self.hero = Hero(300, 200)
        self.objects.append(self.hero)

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/lawn.png", 384, 216, layer=-1)
        for x, y in TREES:
            engine.draw("images/tree.png", x, y, anchor="bottom", depth=y)
        super().update(engine)
