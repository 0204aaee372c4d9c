"""What release 0.1 did otherwise: a press that is bound stays, and a column updates no widget."""

from tickwright import Scene
from tickwright.widgets import Column, Label


class Counter(Label):
    count = 0

    def update(self, engine):
        self.count += 1
        self.text = str(self.count)


class OldRules(Scene):
    def start(self, engine):
        self.counter, self.held = Counter(), 0
        self.objects.append(Column(self.counter))
        engine.actions.bind("jump", "a")
        engine.spawn(self.rebind(engine))

    async def rebind(self, engine):
        engine.actions.bind("jump", await engine.until(engine.actions.any_pressed))

    def update(self, engine):
        self.counter.update(engine)
        self.held += engine.actions.held("jump")
        engine.draw_rect((self.held, self.counter.count, 9, 9), "red")
        super().update(engine)
