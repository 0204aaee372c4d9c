"""Cloning a game with 400 sprites. Run it from the root: python benchmarks/rerun.py

With the path of another checkout's `engine` in PYTHONPATH, it measures that one.
"""

import time

from common import BALL, movers

from tickwright import Entity, Game, Scene, SimulationEngine

TICKS, REPEATS = 240, 15


class Plain(Entity):
    def __init__(self, x: float, y: float, dx: float, dy: float) -> None:
        super().__init__(x, y, BALL)
        self.dx, self.dy = dx, dy

    def update(self, engine: SimulationEngine) -> None:
        self.x, self.y = (self.x + self.dx) % 800, (self.y + self.dy) % 600
        super().update(engine)


class Styled(Plain):
    def update(self, engine: SimulationEngine) -> None:
        self.x, self.y = (self.x + self.dx) % 800, (self.y + self.dy) % 600
        engine.draw(BALL, self.x, self.y, angle=self.x, depth=self.y)


class Crowd(Scene):
    def __init__(self, kind: str) -> None:
        self.rows = [list(row) for row in movers(400)] if kind == "rows" else []
        if kind != "rows":
            self.objects = [(Plain if kind == "plain" else Styled)(*row) for row in movers(400)]

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        for row in self.rows:
            row[0] = (row[0] + row[2]) % 800
            engine.draw(BALL, row[0], row[1])


for kind in ("rows", "styled", "plain"):
    steps, clones = [], []
    for _ in range(REPEATS):
        game, start = Game(Crowd, kind), time.process_time()
        game.step(TICKS)
        middle = time.process_time()
        game.clone()
        steps.append(middle - start)
        clones.append(time.process_time() - middle)
    step, clone = (min(times) / TICKS * 1e6 for times in (steps, clones))
    print(f"{kind}: {step:.0f} us a tick to step, and {clone:.0f} to clone")
