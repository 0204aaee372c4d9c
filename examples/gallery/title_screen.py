"""A title screen with buttons, which fades into the game. Escape comes back."""

from tickwright import Scene, SimulationEngine
from tickwright.widgets import Button, Column


class Title(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        play = Button("Play", lambda: engine.push(Level(), transition="fade"), primary=True)
        play.focus()
        self.objects.append(Column(play, Button("Quit", engine.pop), box=(294, 220, 180, 100)))

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/night.png", 384, 216)
        engine.draw_text("Starfall", 384, 130, size=80, bold=True, color="gold", anchor="center")
        engine.draw("images/hero.png", 200, 361)
        super().update(engine)


class Level(Scene):
    size = (768, 432)

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/day.png", 384, 216)
        engine.draw("images/hero.png", 384, 361)
        engine.draw_text("Escape goes back", 16, 10, color="#2b2440")
        if engine.keys.pressed("escape"):
            engine.pop()
