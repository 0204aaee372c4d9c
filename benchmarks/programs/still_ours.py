"""A still scene. It prints its CPU seconds for the ticks asked."""

import os
import sys
import time

from tickwright import Scene, SimulationEngine, run


class Still(Scene):
    background = "navy"

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("benchmarks/images/ball.png", 400, 300)
        if engine.tick == 2:
            self.used = time.process_time()
        if engine.tick == 2 + int(sys.argv[1]):
            print(time.process_time() - self.used, flush=True)
            os._exit(0)


run(Still)
