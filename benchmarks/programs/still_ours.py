"""A still scene. It prints its CPU seconds for the ticks asked."""

import os
import sys
import time

from tickwright import Scene, SimulationEngine, run

SETTLED = 70
"""After the one search for mistakes, which comes at the first second."""


class Still(Scene):
    background = "navy"

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("benchmarks/images/ball.png", 400, 300)
        if engine.tick == SETTLED:
            self.used = time.process_time()
        if engine.tick == SETTLED + int(sys.argv[1]):
            print(time.process_time() - self.used, flush=True)
            os._exit(0)


run(Still)
