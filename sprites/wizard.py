from tickwright import Entity, SimulationEngine

from .magic_trail import MagicTrail

CELL_SIZE_X = CELL_SIZE_Y = 80
GLIDE_SECONDS = 0.1
GLOWS = {"violet": "#48b8ff", "ember": "#ff8a30"}
STAFF = 68, 31
"""The tip of the staff, in the picture."""


class Persona(Entity):
    """What the audience sees of a wizard. (x, y) is the top left of its cell."""

    def __init__(self, x: float, y: float, image_name: str, *, glow: str = GLOWS["violet"]) -> None:
        super().__init__(x, y, image_name)
        self._image, self._goal = image_name, (x, y)
        self._color = glow
        self._trail = MagicTrail(self._color)

    def glide_to(self, engine: SimulationEngine, x: float, y: float) -> None:
        if (x, y) == self._goal:
            return
        if x != self._goal[0]:
            self.is_facing_right = x > self._goal[0]
        is_magic = abs(x - self._goal[0]) > CELL_SIZE_X or abs(y - self._goal[1]) > CELL_SIZE_Y
        if is_magic:
            engine.audio.play("sounds/magic.wav", volume=0.6)
        self._trail.lay(
            engine.tick, (self.x + 40, self.y + 48), (x + 40, y + 48), is_bright=is_magic
        )
        self._goal = x, y
        engine.tween(self, GLIDE_SECONDS, x=x, y=y)

    def update(self, engine: SimulationEngine) -> None:
        self._trail.update(engine)
        engine.draw(self._image, self.x, self.y, self.is_facing_right, anchor="topleft")
        if engine.tick <= 6:
            return  # The first light loads NumPy, and the window should not wait for that to open.
        across = STAFF[0] if self.is_facing_right else CELL_SIZE_X - STAFF[0]
        engine.draw_light((self.x + across, self.y + STAFF[1]), 18, f"{self._color}90")


class Wizard:
    """Stands on a cell of a grid. Its persona follows it there."""

    def __init__(self, start_cell_y: int, *, costume: str = "violet") -> None:
        self.start_cell_x, self.start_cell_y = 0, start_cell_y
        self.return_to_start()
        glow = GLOWS.get(costume, GLOWS["violet"])
        self.persona = Persona(*self._place(), f"images/wizards/{costume}.png", glow=glow)

    def return_to_start(self) -> None:
        self.cell_x, self.cell_y = self.start_cell_x, self.start_cell_y

    def update(self, engine: SimulationEngine) -> None:
        self.persona.glide_to(engine, *self._place())
        self.persona.update(engine)

    def _place(self) -> tuple[int, int]:
        return self.cell_x * CELL_SIZE_X, self.cell_y * CELL_SIZE_Y
