"""The volume and full screen, which are remembered from one game to the next."""

from contextlib import suppress

from tickwright import SimulationEngine
from tickwright.widgets import Checkbox, Dialog, Label, Slider

NAME = "settings"


def apply_settings(engine: SimulationEngine) -> None:
    """Once in a game, so that it undoes nothing that the player has done since."""
    if NAME in engine.shared:
        return
    engine.shared[NAME] = True
    with suppress(OSError):
        match engine.storage.load(NAME):
            case {"volume": int(volume) | float(volume), "fullscreen": bool(is_full)}:
                engine.audio.volume = volume if 0 <= volume <= 1 else 1
                if is_full:
                    engine.window.fullscreen = True


def apply_settings_soon(engine: SimulationEngine) -> None:
    """For a scene that may have been started by name. Its window doesn't wait for the disk."""
    engine.after(0.1, lambda: apply_settings(engine))


class Settings(Dialog):
    """Each change takes effect at once, and is saved as soon as the mouse lets go."""

    def __init__(self) -> None:
        self._volume, self._full = Slider("Volume"), Checkbox("Full screen")
        self._problem = Label(size=14)
        self._problem.visible = False
        super().__init__("Settings", self._volume, self._full, self._problem, buttons=["Done"])
        self._is_unsaved = False

    def start(self, engine: SimulationEngine) -> None:
        super().start(engine)
        self._volume.value = engine.audio.volume
        self._full.value = self._was_full = engine.window.fullscreen
        self._volume.on_change = self._full.on_change = lambda value: self._apply(engine)

    def update(self, engine: SimulationEngine) -> None:
        if engine.window.fullscreen != self._was_full:  # F11 works here too.
            self._full.value = self._was_full = engine.window.fullscreen
            self._is_unsaved = True
        super().update(engine)
        if self._is_unsaved and not engine.mouse.held():
            self._save(engine)

    def _apply(self, engine: SimulationEngine) -> None:
        if self._volume.value != engine.audio.volume:
            engine.audio.volume, engine.audio.muted = self._volume.value, False
        engine.window.fullscreen = self._full.value
        self._is_unsaved = True

    def _save(self, engine: SimulationEngine) -> None:
        self._is_unsaved = self._problem.visible = False
        engine.audio.play("sounds/coin.wav")  # A sample of the volume.
        try:
            engine.storage.save(
                NAME, {"volume": self._volume.value, "fullscreen": self._full.value}
            )
        except OSError as error:
            self._problem.text = f"These can't be remembered: {error.strerror}."
            self._problem.color, self._problem.visible = engine.theme.error, True
