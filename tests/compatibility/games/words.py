"""Text, widgets, dialogs and storage of release 0.1. Frozen: replays depend on it."""

from tickwright import Scene
from tickwright.widgets import Button, Column, Dialog, Label, ListBox, Log, Row, TextField, Theme

SPEECH = "Waverly AVA, office 1024: مرحبا بالعالم, नमस्ते! 你好。A long-winded line wraps—here/there."


class Words(Scene):
    title, size, resizable, background = "Words", (640, 480), True, "#202030"

    def start(self, engine):
        self.visits = engine.storage.load("visits", 0) + 1
        engine.storage.save("visits", self.visits)
        self.log = Log(label="Notes", grow=1)
        self.field = TextField(label="Note", on_submit=self.log.add, complete=["apple", "apricot"])
        self.list = ListBox([f"Row {n} " * n for n in range(1, 9)], self.log.add, rows=3)
        buttons = Row(
            Button("Ask", lambda: self.ask(engine), key="f1", primary=True),
            Button("Tell", lambda: self.tell(engine)),
            Button("Restyle", lambda: self.restyle(engine)),
            Button("Never", enabled=False),
        )
        title = Label("Wrapped and bold: " + SPEECH, bold=True)
        self.objects = [
            Column(title, self.field, self.list, self.log, buttons, box=(8, 8, 400, 460))
        ]

    async def ask(self, engine):
        name = await engine.ask("Which file?", validate=lambda text: None if text else "Name one.")
        try:
            engine.storage.write_text(name, f"visit {self.visits}\r\nand more")
            self.log.add(engine.storage.read_text(name), color="gold")
        except OSError as error:
            self.log.add(f"{error.strerror} {type(error).__name__}")

    async def tell(self, engine):
        dialog = Dialog("Sure?", SPEECH, buttons=["Yes", "No"])
        self.log.add(await engine.push(dialog, below="paused"))

    def restyle(self, engine):
        engine.theme = Theme(text_size=13, accent="orchid", gap=5)

    def update(self, engine):
        super().update(engine)
        width, height = engine.measure_text(SPEECH, width=200, size=15)
        engine.draw_rect((420, 10, width, height), "navy")
        engine.draw_text(SPEECH, 420, 10, width=200, size=15, reveal=engine.tick // 2)
        x = 420 + engine.measure_text("To WAVE 17", bold=True, size=23.4)[0]
        engine.draw_text(engine.tick, x, 200.0, anchor="right", color=(255, 0, 0), outline="white")
        engine.draw_text("a.b", 420, 240 if engine.tick < 30 else 240.0, pitch=12, opacity=0.5)
        engine.draw_text(f"{self.visits}\n{engine.missing_glyphs('a')}", 420, 280, align="center")
