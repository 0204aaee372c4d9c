"""Characters to click, for a player who has only a mouse."""

from tickwright import Box, SimulationEngine

from ..side_buttons import SideButtons

CHARACTERS = " .·#*o@+=-~|/\\^%"
PITCH = 29


class Palette:
    def __init__(self) -> None:
        self._buttons = SideButtons()

    def update(self, engine: SimulationEngine, right: float, top: float) -> str | None:
        """The character that was clicked, if any."""
        self._buttons.begin(engine)
        clicked = None
        for place, character in enumerate(CHARACTERS, -len(CHARACTERS)):
            box = Box(right + place * PITCH + 3, top, PITCH - 3, 30)
            label = character
            if character == " ":  # It comes first, so it has room to the left.
                label, box = "Space", box._replace(x=box.x - 40, w=box.w + 40)
            if self._buttons.button(engine, label, box, size=17, font="mono"):
                clicked = character
        return clicked
