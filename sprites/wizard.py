import math

from tickwright import Entity, SimulationEngine

CELL_SIZE_X = CELL_SIZE_Y = 80
GLIDE_SECONDS = 0.1
SPARK_TICKS = 30


class Persona(Entity):
    """What the audience sees of a wizard. (x, y) is the top left of its cell."""

    def __init__(self, x: float, y: float, image_name: str) -> None:
        super().__init__(x, y, image_name)
        self._image, self._goal = image_name, (x, y)
        self._sparks: list[tuple[float, float, int]] = []

    def glide_to(self, engine: SimulationEngine, x: float, y: float) -> None:
        if (x, y) == self._goal:
            return
        if x != self._goal[0]:
            self.is_facing_right = x > self._goal[0]
        if abs(x - self._goal[0]) > CELL_SIZE_X:
            engine.audio.play("sounds/magic.wav", volume=0.6)
            trail = range(int(min(x, self.x)), int(max(x, self.x)), 22)
            self._sparks = [(at + 40, y + 44 + 16 * math.sin(at), engine.tick) for at in trail]
        self._goal = x, y
        engine.tween(self, GLIDE_SECONDS, x=x, y=y)

    def update(self, engine: SimulationEngine) -> None:
        for x, y, born in self._sparks:
            if (left := 1 - (engine.tick - born) / SPARK_TICKS) > 0:
                engine.draw_circle((x, y + 14 * (1 - left)), 5 * left, "#ffe89a")
        engine.draw(self._image, self.x, self.y, self.is_facing_right, anchor="topleft")


class Wizard:
    """Stands on a cell of a grid. Its persona follows it there."""

    def __init__(self, start_cell_y: int, *, costume: str = "violet") -> None:
        self.start_cell_x, self.start_cell_y = 0, start_cell_y
        self.return_to_start()
        self.persona = Persona(*self._place(), f"images/wizards/{costume}.png")

    def return_to_start(self) -> None:
        self.cell_x, self.cell_y = self.start_cell_x, self.start_cell_y

    def update(self, engine: SimulationEngine) -> None:
        self.persona.glide_to(engine, *self._place())
        self.persona.update(engine)

    def _place(self) -> tuple[int, int]:
        return self.cell_x * CELL_SIZE_X, self.cell_y * CELL_SIZE_Y
