"""Click anywhere, and the hero takes the shortest way round the walls."""

from tickwright import Entity, Scene, Script, SimulationEngine
from tickwright.paths import Grid

MAP = [
    "################",
    "#    #     #   #",
    "#    #     #   #",
    "#    #  #  #   #",
    "#    #  #  ##  #",
    "#  ###  #      #",
    "#       #      #",
    "#       #      #",
    "################",
]


class Pathfinding(Scene):
    size = (768, 432)
    walker: Script | None = None

    def start(self, engine: SimulationEngine) -> None:
        self.grid = Grid([[letter == "#" for letter in row] for row in MAP], cell_size=48)
        self.hero = Entity(*self.grid.center_of((3, 2)), "images/hero.png")
        self.objects.append(self.hero)
        self.path: list[tuple[int, int]] = []

    def update(self, engine: SimulationEngine) -> None:
        if engine.mouse.pressed():
            here = self.grid.cell_at(self.hero.x, self.hero.y)
            goal = self.grid.cell_at(engine.mouse.x, engine.mouse.y)
            if path := self.grid.find_path(here, goal, diagonal=True):
                self.path = path
                if self.walker:
                    self.walker.cancel()
                self.walker = engine.spawn(self.walk(engine))

        engine.draw("images/cellar.png", 384, 216)
        for wall in self.grid.boxes_in((0, 0, 768, 432)):
            engine.draw("images/wall.png", *wall.center)
        for cell in self.path:
            engine.draw_circle(self.grid.center_of(cell), 7, "gold")
        super().update(engine)

    async def walk(self, engine: SimulationEngine) -> None:
        while self.path:
            x, y = self.grid.center_of(self.path.pop(0))
            await engine.tween(self.hero, 0.15, x=x, y=y)
