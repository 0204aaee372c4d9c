"""Levels written as text. Fetch the key with the arrows, and the door leads to the next."""

from tickwright import Entity, Scene, SimulationEngine
from tickwright.collide import move_and_slide
from tickwright.widgets import Dialog

FIRST = """\
############
#@   k    D#
############"""
SECOND = """\
############
#@  #    #D#
### # ## # #
#      #   #
# #### ### #
#k#        #
############"""
LEVELS = [FIRST, SECOND]
IMAGES = {"#": "wall", "@": "hero", "k": "key", "D": "door"}


class Level(Scene):
    size = (768, 432)

    def __init__(self, number: int = 0) -> None:
        self.number = number

    def start(self, engine: SimulationEngine) -> None:
        things: dict[str, list[Entity]] = {letter: [] for letter in IMAGES}
        for row, line in enumerate(rows := LEVELS[self.number].splitlines()):
            for column, letter in enumerate(line):
                x, y = 120 + 48 * column, 240 + 48 * row - 24 * len(rows)
                if letter in IMAGES:
                    things[letter].append(Entity(x, y, f"images/{IMAGES[letter]}.png"))
        self.walls, [self.hero], [self.key], [self.door] = things.values()
        self.objects = [*self.walls, self.key, self.door, self.hero]
        self.hero.box = (30, 30)
        engine.spawn(self.quest(engine))

    async def quest(self, engine: SimulationEngine) -> None:
        await engine.until(lambda: self.hero.overlaps(self.key))
        engine.remove(self.key)
        await engine.until(lambda: self.hero.overlaps(self.door))
        if self.number == len(LEVELS) - 1:
            await engine.push(Dialog("You are out!"), below="paused")
        engine.replace(Level((self.number + 1) % len(LEVELS)), transition="slide")

    def update(self, engine: SimulationEngine) -> None:
        dx = 4 * (engine.keys.held("right") - engine.keys.held("left"))
        dy = 4 * (engine.keys.held("down") - engine.keys.held("up"))
        self.hero.x, self.hero.y = move_and_slide(self.hero.box, dx, dy, self.walls).box.center
        engine.draw("images/cellar.png", 384, 216)
        super().update(engine)
        engine.draw_text(f"Level {self.number + 1}", 16, 8, size=24)
