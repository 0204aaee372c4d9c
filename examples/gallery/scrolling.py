"""The camera follows the hero, the hills scroll more slowly, and the HUD stays put."""

from tickwright import Entity, Scene, SimulationEngine

WORLD_WIDTH = 2304


class Scrolling(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        self.hero = Entity(200, 361, "images/hero.png")
        self.objects.append(self.hero)
        engine.camera.follow(self.hero, smoothing=0.15)
        engine.camera.bounds = (0, 0, WORLD_WIDTH, 432)

    def update(self, engine: SimulationEngine) -> None:
        dx = 6 * (engine.keys.held("right") - engine.keys.held("left"))
        self.hero.x = min(max(24, self.hero.x + dx), WORLD_WIDTH - 24)
        if dx:
            self.hero.is_facing_right = dx > 0

        with engine.parallax(0):
            engine.draw("images/sky.png", 384, 216)
        with engine.parallax(0.4):
            engine.draw("images/hills.png", 384, 216)
            engine.draw("images/hills.png", 384 + 768, 216)
        for x in range(100, WORLD_WIDTH, 290):
            engine.draw("images/tree.png", x, 392, anchor="bottom")
        for x in range(24, WORLD_WIDTH, 48):
            engine.draw("images/grass.png", x, 408)
        super().update(engine)

        with engine.view():  # In here, positions are the screen's and not the world's.
            engine.draw_rect((234, 20, 300, 12), "#2b2440", radius=6)
            engine.draw("images/hero.png", 234 + 300 * self.hero.x / WORLD_WIDTH, 24, scale=0.6)
