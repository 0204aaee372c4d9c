"""A dialogue box with a face, words that are typed out, and a choice of answers."""

from tickwright import Box, Scene, SimulationEngine
from tickwright.widgets import Dialog, Label, Picture, Row


class Conversation(Scene):
    size = (768, 432)
    has_key = False

    def start(self, engine: SimulationEngine) -> None:
        engine.spawn(self.talk(engine))

    async def talk(self, engine: SimulationEngine) -> None:
        question = "I found a [color=gold]golden key[/color] in the grass. Is it yours?"
        answer = await engine.push(Speech(question, "Yes", "No"), below="running")
        self.has_key = answer == "Yes"
        reply = "Here you are, then." if self.has_key else "Then I shall [i]eat[/i] it."
        await engine.push(Speech(reply, "Goodbye"), below="running")

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/day.png", 384, 216)
        engine.draw("images/hero.png", 320, 361)
        engine.draw("images/slime.png", 450, 365, facing_right=False)
        engine.draw("images/key.png", 320 if self.has_key else 450, 320)


class Speech(Dialog):
    def __init__(self, text: str, *answers: str) -> None:
        self.words = Label(text, markup=True, size=20, reveal=0, grow=1)
        line = Row(Picture("images/slime.png"), self.words, gap=16)
        super().__init__("Slime", line, buttons=answers, width=620, dim=False)

    def place(self, engine: SimulationEngine, width: float, height: float) -> Box:
        return Box((engine.width - width) / 2, 40, width, height)

    def start(self, engine: SimulationEngine) -> None:
        super().start(engine)
        letters = len(self.words.text)
        engine.tween(self.words, letters / 45, reveal=letters)
