"""Conkers: pull the sling, topple the towers and burst every pumpkin. It needs the physics extra."""

import math

import pymunk
from pymunk import Vec2d

from tickwright import Scene, SimulationEngine, run
from tickwright.particles import Particles
from tickwright.physics import PhysicsEntity, Space
from tickwright.widgets import Button, Dialog, Label, Picture, Row, Theme, Widget

INK, CREAM, ORANGE = "#4a2530", "#fff6e0", "#f5862a"
GROUND = [(-400, 440), (190, 440), (290, 480), (1400, 480), (1400, 700), (-400, 700)]
SLING, REACH, POWER, GRAVITY = Vec2d(150, 348), 90, 11, 900
MASSES = {"post": 1, "plank": 1.4, "beam": 2.4, "crate": 1.2, "stone": 5, "wall": 9}
CONTROLS = {
    "lower": ("down", "pad:down", "pad:left_stick_down"),
    "raise": ("up", "pad:up", "pad:left_stick_up"),
    "slacken": ("right", "pad:right", "pad:left_stick_right"),
    "tighten": ("left", "pad:left", "pad:left_stick_left"),
    "shoot": ("space", "pad:a"),
    "pause": ("escape", "pad:start"),
    "outlines": ("b", "pad:back"),
}
Piece = tuple[str, float, float]
"""What it is, its x, and how far its bottom is above the ground."""


def gate(x: float, height: float) -> list[Piece]:
    return [("post", x - 44, height), ("post", x + 44, height), ("plank", x, height + 80)]


LEVELS: list[list[Piece]] = [
    [
        *gate(700, 0), *gate(700, 96), ("pumpkin", 700, 0), ("pumpkin", 700, 192),
        ("crate", 590, 0), ("crate", 590, 40), ("crate", 810, 0), ("crate", 700, 96),
    ],
    [
        ("wall", 500, 0), *gate(620, 0), *gate(840, 0), ("beam", 730, 96), *gate(730, 112),
        ("pumpkin", 620, 0), ("pumpkin", 730, 112), ("pumpkin", 870, 96), ("stone", 730, 0),
        ("crate", 590, 96), ("crate", 708, 208), ("crate", 752, 208), ("weight", 470, 230),
    ],
    [
        ("mill", 480, 190), ("stone", 630, 0), ("stone", 630, 40), ("pumpkin", 630, 80),
        *gate(760, 0), *gate(760, 96), *gate(760, 192), ("pumpkin", 760, 96), ("stone", 760, 0),
        ("pumpkin", 760, 288), ("wall", 880, 0), ("crate", 760, 192), ("pumpkin", 880, 96),
    ],
]  # fmt: skip


def caption(engine: SimulationEngine, text: str, x: float, y: float, size: int = 20) -> None:
    engine.draw_text(text, x, y, anchor="center", size=size, bold=True, color=CREAM, outline=INK)


class Thing(PhysicsEntity):
    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        if not -60 < self.x < engine.width + 60:
            self.leave(engine)

    def leave(self, engine: SimulationEngine) -> None:
        engine.remove(self)


class Conker(Thing):
    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        if engine.scene.space.body_of(self).velocity.length > 300:
            engine.scene.dust.burst(engine, self.x, self.y, 1)


class Pumpkin(Thing):
    damage = 0.0

    def update(self, engine: SimulationEngine) -> None:
        space: Space = engine.scene.space
        is_near = any(math.dist((self.x, self.y), (c.x, c.y)) < 220 for c in engine.scene.conkers)
        self.image_name = "images/pumpkin_scared.png" if is_near else "images/pumpkin.png"
        self.damage += sum(
            hit.speed for hit in space.contacts(self) if hit.is_new and hit.speed > 40
        )
        if self.damage > 200:
            self.leave(engine)
        else:
            super().update(engine)

    def leave(self, engine: SimulationEngine) -> None:
        engine.scene.pulp.burst(engine, self.x, self.y, 40)
        engine.scene.seeds.burst(engine, self.x, self.y, 16)
        engine.audio.play("sounds/splat.wav", at=self, pitch=engine.random.uniform(0.8, 1.2))
        engine.camera.shake(4, 0.2)
        super().leave(engine)


class Weight(Thing):
    """A stone on a rope."""

    def hang(self, space: Space) -> None:
        self.hook = self.x + 60, -10
        body = space.add_box(self, mass=6)
        length = math.dist(self.hook, (self.x, self.y - 20))
        rope = pymunk.SlideJoint(space.pymunk.static_body, body, self.hook, (0, -20), 0, length)
        space.pymunk.add(rope)

    def update(self, engine: SimulationEngine) -> None:
        knot = engine.scene.space.body_of(self).local_to_world((0, -20))
        for color, thickness in (INK, 5), ("#e6c088", 2.5):
            engine.draw_line(self.hook, knot, color, thickness=thickness)
        super().update(engine)


class Mill(Thing):
    """Its body is kinematic, so it turns as it is told, and bats away whatever it meets."""

    def update(self, engine: SimulationEngine) -> None:
        self.angle += 1.2
        engine.draw("images/mast.png", self.x, self.y, anchor="top")
        super().update(engine)


class Orchard(Scene):
    """The ground, the weather and the noise of things that meet."""

    title, size = "Conkers", (960, 540)

    def start(self, engine: SimulationEngine) -> None:
        self.space, self.shows_outlines = Space(gravity=(0, GRAVITY)), False
        self.space.add_static(GROUND, friction=1)
        self.space.pymunk.damping = 0.9
        self.conkers: list[Conker] = []
        self.dust = Particles(color="#fff6e0c0", size=9, life=0.5, speed=(0, 30), shrink=True)
        self.pulp = Particles(color=ORANGE, size=13, speed=(60, 320), gravity=700, shrink=True)
        self.seeds = Particles(color=CREAM, size=6, life=0.8, speed=(100, 300), gravity=700)
        self.leaves = Particles(
            "images/leaf.png", color="#f08a30", life=7, speed=(40, 110), angle=(5, 50)
        )
        self.objects += [self.space, self.leaves, self.dust, self.pulp, self.seeds]

    def add(self, engine: SimulationEngine, kind: str, x: float, height: float) -> None:
        image = {"weight": "stone", "mill": "sail"}.get(kind, kind)
        make = {"pumpkin": Pumpkin, "weight": Weight, "mill": Mill}.get(kind, Thing)
        thing = make(x, 480 - height, f"images/{image}.png")
        thing.y -= 20 if kind == "pumpkin" else thing.box.h / 2
        self.objects.append(thing)
        if isinstance(thing, Weight):
            thing.hang(self.space)
        elif kind == "pumpkin":
            self.space.add_circle(thing, 20, elasticity=0.2)
        else:
            is_mill = kind == "mill"
            self.space.add_box(
                thing, mass=MASSES.get(kind, 2), kind="kinematic" if is_mill else "dynamic"
            )

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/orchard.png", 480, 270, layer=-1)
        if engine.every(0.7):
            self.leaves.burst(
                engine, engine.random.uniform(0, 120), engine.random.uniform(170, 270), 1
            )
        super().update(engine)
        for contact in self.space.contacts():
            if contact.is_new and contact.speed > 70:
                # One file is every knock: harder is louder, and no two have the same pitch.
                volume, pitch = min(1, contact.speed / 600), engine.random.uniform(0.6, 1.6)
                engine.audio.play("sounds/knock.wav", volume=volume, pitch=pitch, at=contact.point)
                self.dust.burst(engine, *contact.point, int(contact.speed) // 100)
        self.shows_outlines ^= engine.actions.pressed("outlines")
        if self.shows_outlines:
            self.space.draw_debug(engine)


class Play(Orchard):
    def __init__(self, level: int = 0) -> None:
        self.level = level

    def start(self, engine: SimulationEngine) -> None:
        super().start(engine)
        for piece in LEVELS[self.level]:
            self.add(engine, *piece)
        self.par = len(self.pumpkins)
        self.pull, self.is_held, self.shots, self.ready_at = Vec2d(-50, 25), False, 0, 0
        engine.spawn(self.referee(engine))

    @property
    def pumpkins(self) -> list[Pumpkin]:
        return [thing for thing in self.objects if isinstance(thing, Pumpkin)]

    async def referee(self, engine: SimulationEngine) -> None:
        await engine.until(lambda: not self.pumpkins)
        await engine.wait(0.8)
        stars = max(1, min(3, 3 + self.par - self.shots))
        for semitones in (0, 4, 7)[:stars]:
            engine.audio.play("sounds/chime.wav", pitch=2 ** (semitones / 12))
            await engine.wait(0.12)
        is_last = self.level == len(LEVELS) - 1
        row = Row(
            Widget(grow=1), *(Picture("images/star.png") for _ in range(stars)), Widget(grow=1)
        )
        count = Label(f"Conkers used: {self.shots}", align="center")
        buttons = ["Title" if is_last else "Next", "Retry"]
        await self.menu(
            engine,
            Dialog("You win!" if is_last else "Cleared!", row, count, buttons=buttons, width=280),
        )

    async def menu(self, engine: SimulationEngine, dialog: Dialog) -> None:
        choice = await engine.push(dialog, below="paused")
        if choice in ("Next", "Retry"):
            engine.replace(Play(self.level + (choice == "Next")), transition="fade")
        elif choice == "Title" or not self.pumpkins:
            engine.replace(Title(), transition="fade")

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        engine.draw("images/sling.png", SLING.x, SLING.y - 12, anchor="top")
        if engine.tick >= self.ready_at:
            self.aim(engine)
        else:
            self.draw_band(
                engine,
                SLING + self.pull * math.sin(engine.tick) * (self.ready_at - engine.tick) / 90,
            )
        if engine.actions.pressed("pause") and self.pumpkins:
            engine.spawn(
                self.menu(engine, Dialog("Paused", buttons=["Resume", "Retry", "Title"], width=280))
            )
        caption(
            engine, f"Level {self.level + 1}  ·  Conkers {self.shots}  ·  Par {self.par}", 170, 28
        )
        if not self.shots:
            caption(
                engine, "Drag the conker back and let go, or use the arrows and Space", 480, 518, 16
            )

    def aim(self, engine: SimulationEngine) -> None:
        mouse, actions = Vec2d(engine.mouse.x, engine.mouse.y), engine.actions
        self.is_held |= engine.mouse.pressed() and mouse.get_distance(SLING) < 1.5 * REACH
        pull = mouse - SLING if self.is_held else self.pull
        length = max(10, min(REACH, pull.length + actions.axis("slacken", "tighten")))
        self.pull = Vec2d.from_polar(length, pull.angle + actions.axis("raise", "lower") / 80)
        pouch, velocity = SLING + self.pull, self.pull * -POWER
        for dot in range(1, 12):
            time = dot / 24
            place = SLING + velocity * time + (0, GRAVITY * time**2 / 2)
            engine.draw_circle(place, 5 - dot // 5, "#a8392f")
            engine.draw_circle(place, 4 - dot // 5, CREAM)
        self.draw_band(engine, pouch)
        engine.draw("images/conker.png", *pouch)
        if actions.pressed("shoot") or (self.is_held and not engine.mouse.held()):
            self.shoot(engine, velocity)

    def draw_band(self, engine: SimulationEngine, pouch: Vec2d) -> None:
        for side in (-20, 20):
            engine.draw_line(SLING + Vec2d(side, 0), pouch, "#a8392f", thickness=4)

    def shoot(self, engine: SimulationEngine, velocity: Vec2d) -> None:
        conker = Conker(*SLING, "images/conker.png")
        body = self.space.add_circle(conker, 13, mass=3, elasticity=0.35)
        body.velocity, body.angular_velocity = velocity, 8
        self.objects.append(conker)
        self.conkers.append(conker)
        engine.after(5, lambda: self.tidy(engine, conker))
        engine.audio.play("sounds/twang.wav", pitch=0.7 + self.pull.length / REACH / 2, at=SLING)
        self.is_held, self.shots, self.ready_at = False, self.shots + 1, engine.tick + 30

    def tidy(self, engine: SimulationEngine, conker: Conker) -> None:
        self.dust.burst(engine, conker.x, conker.y, 12)
        self.conkers.remove(conker)
        engine.remove(conker)


class Title(Orchard):
    """Its letters are blocks, to pick up and throw."""

    def start(self, engine: SimulationEngine) -> None:
        super().start(engine)
        for action, controls in CONTROLS.items():
            engine.actions.bind(action, *controls)
        engine.theme = Theme(
            accent=ORANGE, on_accent=INK, focus=CREAM, panel=INK, button="#7d4a3a", hover="#9a604c",
            border="#9a604c", text=CREAM, dim="#4a253050", text_size=20, radius=10,
        )  # fmt: skip
        self.space.add_static((-100, -2000, 100, 2500), (960, -2000, 100, 2500))
        for x in 385, 575, 765:
            self.add(engine, "wall", x - 62, 0)
            self.add(engine, "wall", x + 62, 0)
        for x in 373, 575, 777:
            self.add(engine, "beam", x, 96)
        for x in 385, 575, 765:
            self.add(engine, "pumpkin", x, 0)
        for index, letter in enumerate("conkers"):
            self.add(engine, f"letter_{letter}", 353 + 74 * index, 150 + 45 * index)
        play = Button(
            "Play", lambda: engine.replace(Play(), transition="fade"), primary=True, grow=1
        )
        play.focus()
        self.objects.append(Row(play, Button("Quit", engine.pop, grow=1), box=(455, 190, 240, 48)))

    def update(self, engine: SimulationEngine) -> None:
        if engine.mouse.held():
            self.space.drag((engine.mouse.x, engine.mouse.y))
        super().update(engine)
        caption(engine, "Pick anything up  ·  B shows the bodies", 480, 518, 16)


if __name__ == "__main__":
    run(Title)
