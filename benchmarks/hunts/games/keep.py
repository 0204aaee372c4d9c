"""A top-down castle of six rooms, with a key, a door, guards, a shrine and an options screen."""

import math

from planted import planted

from tickwright import Box, Entity, Scene, SimulationEngine, run
from tickwright.widgets import Button, Column

TILE = 32
PLAN = """
##################################################
#..........#...............#.............#.......#
#..........#...............#......g......#...k...#
#..@.......#....#######....#.............#.......#
#...............#.....#..........###.....#.......#
#..........#....#..c..#....#.....#c#.....####.####
#.......c..#....###.###....#.....#.#.............#
#..........#...............#.....................#
#####.######...............#.............#...c...#
#..........########.########.............#.......#
#..........#...............###########.###########
#..........#...............#.............#.......#
#...####...#......g........#.............#.......#
#...#c.#...#...............#......p......#...g...#
#...#..#...#...............#.....................#
#...#......#.......c.......#.............#.......#
#...####...#################.............#...c...#
#..........#...............###############.......#
#..........D.......t.......#.............#########
#..s.......#...............#.............#########
##################################################
""".strip().splitlines()


class Thing(Entity):
    box = (20, 20)  # type: ignore[assignment]
    COLORS = {"c": "gold", "k": "cyan", "p": "pink", "s": "white", "t": "orange", "D": "brown"}

    def __init__(self, kind: str, x: float, y: float) -> None:
        super().__init__(x, y)
        self.kind = kind

    def update(self, engine: SimulationEngine) -> None:
        engine.draw_rect(self.box, self.COLORS[self.kind])
        castle: Castle = engine.scene
        hero = castle.hero
        is_near = math.dist((self.x, self.y), (hero.x, hero.y)) < 40
        if self.kind in "ckpt" and self.overlaps(hero):
            engine.remove(self)
            if self.kind == "c":
                hero.coins += 1
            elif self.kind == "t":
                castle.note = "The treasure is yours"
            else:
                hero.bag.append({"k": "key", "p": "potion"}[self.kind])
        elif is_near and engine.keys.pressed("e"):
            if self.kind == "s":
                planted("an offering with four coins", hero.coins >= 4)
                castle.note = "The shrine is silent"
            elif self.kind == "D" and "key" in hero.bag:
                planted("a door opened with its key")
                hero.bag.remove("key")
                castle.walls.discard((int(self.x // TILE), int(self.y // TILE)))
                engine.remove(self)
            elif self.kind == "D":
                castle.note = "It is locked"


class Guard(Entity):
    box = (22, 22)  # type: ignore[assignment]

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.health, self.rest = 3, 0

    def update(self, engine: SimulationEngine) -> None:
        castle: Castle = engine.scene
        hero = castle.hero
        distance = math.dist((self.x, self.y), (hero.x, hero.y))
        self.rest = max(0, self.rest - 1)
        if 8 < distance < 130 and not self.rest:
            castle.move(self, (hero.x - self.x) / distance, (hero.y - self.y) / distance)
        if hero.swing == 10 and distance < 44:
            self.health, self.rest = self.health - 1, 30
            if not self.health:
                engine.remove(self)
        elif self.overlaps(hero) and not self.rest:
            planted("a hit at low health", hero.health <= 10)
            hero.health, self.rest = hero.health - 5, 70
        engine.draw_rect(self.box, "red")


class Hero(Entity):
    box = (18, 18)  # type: ignore[assignment]

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.health, self.coins, self.swing = 100, 0, 0
        self.bag: list[str] = []

    def update(self, engine: SimulationEngine) -> None:
        actions = engine.actions
        engine.scene.move(self, 2 * actions.axis("left", "right"), 2 * actions.axis("up", "down"))
        self.swing = max(0, self.swing - 1)
        if engine.keys.pressed("space") and not self.swing:
            self.swing = 10
        if engine.keys.pressed("q") and "potion" in self.bag:
            self.bag.remove("potion")
            self.health = min(100, self.health + 40)
        engine.draw_circle((self.x, self.y), 9 + self.swing, "green")


class Castle(Scene):
    def start(self, engine: SimulationEngine) -> None:
        self.walls: set[tuple[int, int]] = set()
        self.note, self.seconds = "", 0.0
        for row, line in enumerate(PLAN):
            for column, letter in enumerate(line):
                x, y = (column + 0.5) * TILE, (row + 0.5) * TILE
                if letter in "#D":
                    self.walls.add((column, row))
                if letter == "@":
                    self.hero = Hero(x, y)
                elif letter == "g":
                    self.objects.append(Guard(x, y))
                elif letter in Thing.COLORS:
                    self.objects.append(Thing(letter, x, y))
        self.objects.append(self.hero)
        engine.camera.follow(self.hero)

    def move(self, who: Entity, dx: float, dy: float) -> None:
        for x, y in ((dx, 0), (0, dy)):
            corners = [(who.x + x + a, who.y + y + b) for a in (-9, 9) for b in (-9, 9)]
            if not any((a // TILE, b // TILE) in self.walls for a, b in corners):
                who.x, who.y = who.x + x, who.y + y

    def update(self, engine: SimulationEngine) -> None:
        self.seconds += 1 / 60
        left, top = int(self.hero.x // TILE), int(self.hero.y // TILE)
        for row in range(top - 4, top + 5):
            for column in range(left - 4, left + 5):
                if (column, row) in self.walls:
                    engine.draw_rect((column * TILE, row * TILE, TILE, TILE), "gray")
        super().update(engine)
        with engine.view():
            hero = self.hero
            engine.draw_text(
                f"Health {hero.health}  Coins {hero.coins}  {self.seconds:.0f} s", 8, 8
            )
            engine.draw_text(self.note, 8, 570)
        if self.hero.health <= 0:
            engine.replace(Title())
        elif engine.keys.pressed("escape"):
            engine.push(Options(), below="paused")


class Options(Scene):
    TRACK = Box(300, 220, 200, 12)

    def start(self, engine: SimulationEngine) -> None:
        self.is_dragging = False
        self.objects.append(Button("Back", engine.pop, box=(340, 400, 120, 40)))

    def update(self, engine: SimulationEngine) -> None:
        track, mouse, speed = self.TRACK, engine.mouse, engine.shared.get("speed", 0.6)
        knob = Box(track.x + track.w * speed - 8, track.y - 4, 16, 20)
        if mouse.pressed() and mouse.over(knob):
            self.is_dragging = True
        if not mouse.held():
            self.is_dragging = False
        if self.is_dragging:
            speed = engine.shared["speed"] = min(1, max(0, (mouse.x - track.x) / track.w))
            planted("a hand-drawn slider dragged to zero", speed == 0)
        engine.draw_text("Text speed", 300, 180)
        engine.draw_rect(track, "gray")
        engine.draw_rect(knob, "white")
        super().update(engine)


class Title(Scene):
    def start(self, engine: SimulationEngine) -> None:
        for action, letter in {"left": "a", "right": "d", "up": "w", "down": "s"}.items():
            engine.actions.bind(action, action, letter)
        play = Button("Play", lambda: engine.replace(Castle()))
        options = Button("Options", lambda: engine.push(Options()))
        self.objects.append(Column(play, options, Button("Quit", engine.pop), width=200))


if __name__ == "__main__":
    run(Title)
