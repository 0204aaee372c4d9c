"""One image, mirrored, turned, scaled, faded, tinted and flashed."""

import math

from tickwright import Scene, SimulationEngine

HERO = "images/hero.png"


class ImageStyles(Scene):
    size, background = (768, 432), "#2b2440"

    def update(self, engine: SimulationEngine) -> None:
        names = ["as it is", "facing_right", "angle", "scale", "opacity", "tint", "flash", "anchor"]
        for index, name in enumerate(names):
            x, y = 114 + 180 * (index % 4), 100 + 196 * (index // 4)
            engine.draw_rect((x - 82, y - 72, 164, 180), "#48436a", radius=14)
            engine.draw_text(name, x, y + 76, anchor="center", font="mono")

        wave = (1 + math.sin(engine.tick / 20)) / 2  # It swings between 0 and 1.
        engine.draw(HERO, 114, 100)
        engine.draw(HERO, 294, 100, facing_right=False)
        engine.draw(HERO, 474, 100, angle=engine.tick * 2)
        engine.draw(HERO, 654, 100, scale=1 + wave)
        engine.draw(HERO, 114, 296, opacity=1 - wave)
        engine.draw(HERO, 294, 296, tint="skyblue")
        engine.draw(HERO, 474, 296, flash=wave)
        engine.draw(HERO, 654, 296, anchor="bottom", angle=80 * wave - 40)
        engine.draw_circle((654, 296), 4, "gold")
