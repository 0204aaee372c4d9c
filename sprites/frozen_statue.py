from collections.abc import Sequence

from tickwright import Entity, SimulationEngine


class FrozenStatue(Entity):
    """Stands still and draws itself."""

    image_name: str

    def __init__(self, position: Sequence[float]) -> None:
        self.x, self.y = position
        self.is_facing_right = True
        self.image_name = "images/frozenStatue.png"

    def update(self, engine: SimulationEngine) -> None:
        engine.draw(self.image_name, self.x, self.y, self.is_facing_right)
