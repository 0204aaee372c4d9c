"""The four built-in effects, each clipped to one strip of the picture."""

import math

from tickwright import Scene, SimulationEngine

EFFECTS = ["blur", "bloom", "palette", "crt"]


class ScreenEffects(Scene):
    size = (768, 432)

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/night.png", 384, 216)
        for x in range(96, 768, 192):
            engine.draw("images/tree.png", x + 36, 392, anchor="bottom")
            engine.draw("images/hero.png", x - 44, 361)
            engine.draw("images/star.png", x - 20, 190 + 20 * math.sin(engine.tick / 20))

        for strip, name in enumerate(EFFECTS):
            with engine.clip((192 * strip, 0, 192, 432)):
                engine.effect(name)
        # What is drawn after an effect is not changed by it.
        for strip, name in enumerate(EFFECTS):
            engine.draw_rect((192 * strip, 0, 192, 432), "#0d0b16", thickness=2)
            engine.draw_text(name, 96 + 192 * strip, 30, size=24, font="mono", anchor="center")
