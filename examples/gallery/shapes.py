"""A picture made of rectangles, circles, ellipses, lines and polygons."""

import math

from tickwright import Scene, SimulationEngine


class Shapes(Scene):
    size, background = (768, 432), "#8fd3f4"

    def update(self, engine: SimulationEngine) -> None:
        # What is drawn later covers what was drawn earlier.
        engine.draw_circle((120, 90), 44, "#fff3b0")
        engine.draw_circle((120, 90), 58, (255, 243, 176, 130), thickness=6)
        engine.draw_ellipse((-160, 270, 620, 340), "#7cc49f")
        engine.draw_ellipse((220, 300, 760, 340), "#4fae6a")

        engine.draw_rect((150, 250, 130, 90), "#fff3dc", radius=4)
        engine.draw_polygon([(134, 254), (215, 190), (296, 254)], "#e2574c")
        engine.draw_rect((170, 286, 30, 54), "#8a5a3c", radius=4)
        engine.draw_rect((224, 276, 36, 32), "#2b2440", thickness=4, radius=4)

        engine.draw_polygon([(500, 330), (522, 160), (558, 160), (580, 330)], "#fff3dc")
        for sail in range(4):
            angle = math.radians(engine.tick + 90 * sail)
            tip = 540 + 110 * math.cos(angle), 165 + 110 * math.sin(angle)
            engine.draw_line((540, 165), tip, "#8a5a3c", thickness=14)
        engine.draw_circle((540, 165), 13, "#e2574c")
