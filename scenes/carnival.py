"""The Winter Carnival: statues, robots and dancing badgers."""

from sprites import DanceStep, DancingBadger, FrozenStatue, StarshipRobot
from tickwright import Scene, SimulationEngine

from .controls import bind_controls

UP, DOWN, LEFT, RIGHT = DanceStep.UP, DanceStep.DOWN, DanceStep.LEFT, DanceStep.RIGHT
DANCE = (LEFT, RIGHT, RIGHT, LEFT, DOWN, LEFT, RIGHT, RIGHT, LEFT, UP)


class WinterCarnival(Scene):
    title = "P05 Winter Carnival"
    size = (800, 600)
    background = (150, 225, 225)

    def start(self, engine: SimulationEngine) -> None:
        bind_controls(engine)
        self.objects = [
            FrozenStatue((600, 100)),
            FrozenStatue((200, 500)),
            StarshipRobot(((0, 0), (600, 100))),
            StarshipRobot(((800, 300), (200, 500))),
            *(DancingBadger((x, 268), DANCE) for x in (304, 368, 432, 496)),
        ]

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        if engine.actions.pressed("back"):
            engine.pop()
