"""Arguments that equal others but print differently, and ones that can be read only once."""

from tickwright import Scene

SHADE = 255.0, 200.5, 0


class OddValues(Scene):
    def update(self, engine):
        for box in (0, 0, 400, 300), (0, 0, engine.width / 2, engine.height / 2):
            with engine.clip(box):
                engine.draw_rect((0, 0, 9, 9), "red")
        engine.draw("gem.png", 50, 50, tint=map(int, SHADE))
        engine.draw_many("gem.png", [(5, 5), (9, 9)], tint=(int(each) for each in SHADE))
        engine.draw_text("hi there", 5, 5, color=map(int, SHADE), width=100)
