"""Explore with the arrows. What is in sight is bright, and what you remember is dim."""

from tickwright import Scene, SimulationEngine
from tickwright.paths import Grid

MAP = [
    "################",
    "#    #     #   #",
    "#    #         #",
    "#    #  #  #   #",
    "#          ## ##",
    "## ###  #  #   #",
    "#    #     #   #",
    "#    #         #",
    "################",
]
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class FogOfWar(Scene):
    size, background = (768, 432), "#0d0b16"

    def start(self, engine: SimulationEngine) -> None:
        self.grid = Grid([[letter == "#" for letter in row] for row in MAP], cell_size=48)
        self.here = (2, 4)
        self.explored: set[tuple[int, int]] = set()

    def update(self, engine: SimulationEngine) -> None:
        for key, (dx, dy) in WAYS.items():
            ahead = self.here[0] + dx, self.here[1] + dy
            if engine.keys.pressed(key, repeat=True) and not self.grid.is_blocked(ahead):
                self.here = ahead
        in_sight = self.grid.field_of_view(self.here, 4)
        self.explored |= in_sight

        for cell in sorted(self.explored):
            image = "images/wall.png" if self.grid.is_blocked(cell) else "images/dirt.png"
            engine.draw(image, *self.grid.center_of(cell), opacity=1 if cell in in_sight else 0.3)
        engine.draw("images/hero.png", *self.grid.center_of(self.here))
