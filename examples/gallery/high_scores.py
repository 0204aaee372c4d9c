"""Press Space as often as you can in three seconds. The five best scores are saved."""

from tickwright import Scene, SimulationEngine


class HighScores(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        self.table = engine.storage.load("scores", [])
        self.score = 0
        engine.spawn(self.referee(engine))

    async def referee(self, engine: SimulationEngine) -> None:
        await engine.until(lambda: self.score > 0)
        await engine.wait(3)
        if name := await engine.ask(f"{self.score} presses! What is your name?"):
            self.table.append({"name": name[:12], "score": self.score})
            self.table.sort(key=lambda entry: entry["score"], reverse=True)
            engine.storage.save("scores", self.table[:5])
        engine.replace(HighScores())

    def update(self, engine: SimulationEngine) -> None:
        if engine.keys.pressed("space"):
            self.score += 1
        engine.draw("images/night.png", 384, 216)
        engine.draw_rect((224, 40, 320, 290), "#171522d0", radius=14)
        engine.draw_text("High scores", 384, 78, size=32, bold=True, color="gold", anchor="center")
        for place, entry in enumerate(self.table):
            y = 116 + 40 * place
            engine.draw_text(f"{place + 1}. {entry['name']}", 254, y, size=24)
            engine.draw_text(entry["score"], 514, y, size=24, anchor="topright")
        engine.draw_text(self.score or "Press Space, fast!", 384, 408, size=24, anchor="center")
