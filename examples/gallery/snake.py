"""A whole game on a grid. Steer with the arrows, and eat the stars."""

from tickwright import Scene, SimulationEngine

CELL, COLUMNS, ROWS = 48, 16, 9
CELLS = [(x, y) for x in range(COLUMNS) for y in range(ROWS)]
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def middle(cell: tuple[int, int]) -> tuple[float, float]:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


class Snake(Scene):
    size = (COLUMNS * CELL, ROWS * CELL)

    def start(self, engine: SimulationEngine) -> None:
        self.body = [(3, 4), (2, 4), (1, 4)]  # The head comes first.
        self.way, self.food = WAYS["right"], (8, 4)

    def update(self, engine: SimulationEngine) -> None:
        x, y = self.body[0]
        for key, (dx, dy) in WAYS.items():
            if engine.keys.pressed(key) and (x + dx, y + dy) != self.body[1]:
                self.way = dx, dy
        if engine.every(0.15):
            self.crawl(engine, (x + self.way[0], y + self.way[1]))

        engine.draw("images/lawn.png", 384, 216)
        engine.draw("images/star.png", *middle(self.food))
        for ahead, cell in zip(self.body, self.body[1:], strict=False):
            engine.draw_line(middle(ahead), middle(cell), "#7a4fc0", thickness=26)
            engine.draw_circle(middle(cell), 18, "#b57bee", layer=1)
        engine.draw("images/slime.png", *middle(self.body[0]), self.way[0] >= 0, layer=1)
        engine.draw_text(f"Length {len(self.body)}", 16, 10, size=28, outline="#2b2440", layer=2)

    def crawl(self, engine: SimulationEngine, head: tuple[int, int]) -> None:
        free = [cell for cell in CELLS if cell != head and cell not in self.body]
        if head not in CELLS or head in self.body[:-1] or not free:
            engine.replace(Snake(), transition="fade")
        elif head == self.food:
            self.body.insert(0, head)
            self.food = engine.random.choice(free)
            engine.audio.play("sounds/coin.wav")
        else:
            self.body = [head, *self.body[:-1]]
