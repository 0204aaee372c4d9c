"""A script sends seven stars there and back, each with its own easing."""

from tickwright import Entity, Scene, SimulationEngine

EASINGS = ["linear", "in", "out", "in_out", "back", "bounce", "elastic"]


class Tweens(Scene):
    size, background = (768, 432), "#2b2440"

    def start(self, engine: SimulationEngine) -> None:
        for row, ease in enumerate(EASINGS):
            star = Entity(200, 48 + 56 * row, "images/star.png")
            self.objects.append(star)
            engine.spawn(self.shuttle(engine, star, ease))

    async def shuttle(self, engine: SimulationEngine, star: Entity, ease: str) -> None:
        while True:  # This is safe in a script, because each await lets the game go on.
            await engine.tween(star, 1.5, x=600, ease=ease)
            await engine.wait(0.5)
            await engine.tween(star, 1.5, x=200, ease=ease)
            await engine.wait(0.5)

    def update(self, engine: SimulationEngine) -> None:
        for row, ease in enumerate(EASINGS):
            y = 48 + 56 * row
            engine.draw_text(ease, 150, y, anchor="right", font="mono")
            engine.draw_rect((196, y - 4, 408, 8), "#48436a", radius=4)
        super().update(engine)
