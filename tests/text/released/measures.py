"""Release 0.1 played this with seed 1 to make measures.replay. Neither file may change."""

from tickwright import Scene

WORDS = [
    *("AVA", "To", "fi", "-5", "left—right/up", "あいうえお。", "مرحبا", "שלום", "नमस्ते", "😀", "ᚠ"),
    *("12.5%", "\t", "\n", "e\u0301", "Привет,", "สวัสดีครับ", "well-known", "illinois"),
]


class Measures(Scene):
    total = 0

    def update(self, engine):
        pick = engine.random.choice
        self.text = " ".join(pick(WORDS) for _ in range(pick(range(1, 10))))
        style = {
            "size": pick([9, 13.5, 20]),
            "bold": pick([False, True]),
            "width": pick([None, 60, 120.5, 300]),
            "pitch": pick([None, None, None, 14]),
        }
        width, height = engine.measure_text(self.text, **style)
        self.total += width + 1000 * height
        engine.draw_text(self.text, 0, 0, **style)
        engine.draw_rect((self.total, 0, 1, 1), "navy")
