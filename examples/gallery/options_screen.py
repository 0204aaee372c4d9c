"""Escape opens the options: a volume, a speed, a checkbox and a key. All are saved."""

from tickwright import Scene, SimulationEngine
from tickwright.widgets import Checkbox, Choice, Dialog, KeyButton, Slider

DEFAULTS = {"volume": 0.8, "speed": "Normal", "shake": True, "ring": ["space", "pad:a"]}
SPEEDS = {"Slow": 1, "Normal": 3, "Fast": 8}


class OptionsScreen(Scene):
    size = (768, 432)
    angle = 0

    def start(self, engine: SimulationEngine) -> None:
        self.options = engine.storage.load("options", DEFAULTS)
        engine.audio.volume = self.options["volume"]
        engine.actions.bind("ring", *self.options["ring"])

    def update(self, engine: SimulationEngine) -> None:
        if engine.keys.pressed("escape"):
            engine.spawn(self.choose(engine))
        if engine.actions.pressed("ring"):
            engine.audio.play("sounds/coin.wav")
            if self.options["shake"]:
                engine.camera.shake()
        self.angle += SPEEDS[self.options["speed"]]
        engine.draw("images/night.png", 384, 216)
        engine.draw("images/star.png", 384, 216, angle=self.angle)
        engine.draw_text("Escape opens the options", 16, 10)

    async def choose(self, engine: SimulationEngine) -> None:
        volume = Slider("Volume", self.options["volume"])
        speed = Choice("Speed", SPEEDS, value=self.options["speed"])
        shake = Checkbox("Screen shake", self.options["shake"])
        ring = KeyButton("Ring", "ring")  # It binds the action itself.
        dialog = Dialog("Options", volume, speed, shake, ring, buttons=["Done"])
        await engine.push(dialog, below="paused")
        engine.audio.volume = volume.value
        self.options = {
            "volume": volume.value,
            "speed": speed.value,
            "shake": shake.value,
            "ring": ring.value,
        }
        engine.storage.save("options", self.options)
