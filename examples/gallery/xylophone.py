"""One sound at eight pitches. Click a bar, or press 1 to 8."""

from tickwright import Box, Scene, SimulationEngine

SEMITONES = [0, 2, 4, 5, 7, 9, 11, 12]
COLORS = ["#e2574c", "#f08a4b", "#f5b94f", "#7cc46a", "#4fc1b0", "#4f9fe8", "#8a7be8", "#d673c9"]


class Xylophone(Scene):
    size, background = (768, 432), "#2b2440"
    last = -1

    def update(self, engine: SimulationEngine) -> None:
        engine.draw_line((48, 108), (720, 172), "#8a5a3c", thickness=14)
        engine.draw_line((48, 324), (720, 260), "#8a5a3c", thickness=14)
        for note, color in enumerate(COLORS):
            bar = Box(72 + 80 * note, 66 + 8 * note, 64, 300 - 16 * note)
            is_clicked = engine.mouse.pressed() and engine.mouse.over(bar)
            if is_clicked or engine.keys.pressed(str(note + 1)):
                pitch = 0.5 * 2 ** (SEMITONES[note] / 12)
                engine.audio.play("sounds/coin.wav", pitch=pitch, pan=note / 7 - 0.5)
                self.last = note
            engine.draw_rect(bar, color, radius=14)
            if note == self.last:
                engine.draw_rect(bar.inset(-5), "white", thickness=3, radius=19)
            engine.draw_text(note + 1, *bar.center, size=28, bold=True, anchor="center")
