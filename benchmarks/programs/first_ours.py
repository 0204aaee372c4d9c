"""A one-image game. It prints the time when its first frame has been shown, and ends."""

import os
import time

from tickwright import Scene, SimulationEngine, run
from tickwright._platform.sdl.display import Display


class Still(Scene):
    background = "navy"

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("benchmarks/images/ball.png", 400, 300)


def show_and_end(*args: object, show: object = Display.show) -> bool:
    show(*args)  # type: ignore[operator]
    print(time.time(), flush=True)
    os._exit(0)


Display.show = show_and_end  # type: ignore[assignment, method-assign]
run(Still)
