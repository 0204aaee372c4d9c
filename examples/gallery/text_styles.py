"""Text that is large, outlined, marked up, wrapped, and typed out letter by letter."""

from tickwright import Scene, SimulationEngine

STORY = "A long line wraps at the width that you give, and can appear one letter at a time."


class TextStyles(Scene):
    size, background = (768, 432), "#2b2440"

    def update(self, engine: SimulationEngine) -> None:
        engine.draw_text(
            "Starfall", 384, 70, size=72, bold=True, color="gold", outline="brown", anchor="center"
        )
        line = "You found a [b]rare[/b] [color=gold]key[/color] [image=images/key.png]"
        engine.draw_text(line, 384, 160, size=30, markup=True, anchor="center")
        engine.draw_text("Hello · Привет · مرحبا · नमस्ते", 384, 215, size=26, anchor="center")

        width, height = engine.measure_text(STORY, width=460)
        engine.draw_rect((138, 264, width + 32, height + 32), "#48436a", radius=12)
        engine.draw_text(STORY, 154, 280, width=460, reveal=engine.tick // 2)
        engine.draw_text(f"tick {engine.tick:05}", 752, 420, font="mono", anchor="bottomright")
