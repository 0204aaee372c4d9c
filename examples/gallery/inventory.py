"""Drag things between a chest and a bag. The crate is too heavy to take."""

from dataclasses import dataclass

from tickwright import Scene, SimulationEngine
from tickwright.widgets import Column, GridBox, Label, Row


@dataclass
class Item:
    name: str
    weight: int

    @property
    def image(self) -> str:
        return f"images/{self.name}.png"


class Inventory(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        loot = [
            Item("key", 1),
            Item("star", 2),
            Item("heart", 1),
            Item("rock", 6),
            Item("crate", 40),
        ]
        self.chest: list[Item | None] = [*loot, *[None] * 7]
        self.bag: list[Item | None] = [None] * 6
        self.heading = Label(bold=True)
        self.bag_box = GridBox(
            self.bag, columns=2, cell=64, accepts=lambda item, index: item.weight < 10
        )
        chest_box = GridBox(self.chest, cell=64, tooltip=lambda item: f"{item.weight} kg")
        chest = Column(Label("Chest", bold=True), chest_box, panel=True)
        self.objects.append(Row(chest, Column(self.heading, self.bag_box, panel=True), gap=32))

    def update(self, engine: SimulationEngine) -> None:
        self.heading.text = f"Bag: {sum(item.weight for item in self.bag if item)} kg"
        engine.draw("images/lawn.png", 384, 216)
        super().update(engine)
