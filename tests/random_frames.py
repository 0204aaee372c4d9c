"""Scenes that draw anything at all, from their seed."""

import functools
import math

import numpy
import pygame

from helpers import solid
from tickwright import Camera, Game, Scene
from tickwright.tiled import TileMap

SIZE = 161, 119


def blob(width, height, seed):
    """Noisy colours, solid in the middle and soft at the edge, so that any wrong copy shows."""
    xs, ys = numpy.ogrid[:width, :height]
    reach = numpy.hypot((xs + 0.8) / width - 0.5, (ys + 0.5) / height - 0.5)
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    colors = numpy.random.default_rng(seed).integers(0, 256, (width, height, 3))
    pygame.surfarray.pixels3d(surface)[...] = colors
    pygame.surfarray.pixels_alpha(surface)[...] = 255 * (5 - 10 * reach).clip(0, 1)
    return surface


def gradient(width, height):
    xs, ys = numpy.mgrid[:width, :height]
    channels = 255 * xs // width, 255 * ys // height, 128 + 100 * numpy.sin((xs + ys) / 40)
    return pygame.surfarray.make_surface(numpy.dstack(channels).astype(numpy.uint8))


@functools.cache
def images():
    return {
        "a": blob(21, 16, 1),
        "b": blob(9, 12, 2),
        "c": blob(32, 32, 3),
        "solid": gradient(15, 11),
        "pixel": solid((1, 1), "orange"),
        "large": gradient(610, 470),
    }


def write_map(folder, holes):
    random, sheet = numpy.random.default_rng(5), pygame.Surface((96, 32), pygame.SRCALPHA)
    sheet.fill("olive", (0, 0, 64, 32))
    for index in range(3):
        sheet.blit(blob(32, 32, index), (32 * index, 0))
    pygame.image.save(sheet, folder / "t.png")
    gids = ",".join(map(str, random.choice([1, 2, *[0, 3] * holes], 1600)))
    steps = '<frame tileid="1" duration="300"/><frame tileid="0" duration="300"/>'
    tile = 'tilewidth="32" tileheight="32"'
    (folder / "m.tmx").write_text(
        f'<map width="40" height="40" {tile}><tileset firstgid="1" name="t" {tile}>'
        f'<image source="t.png"/><tile id="1"><animation>{steps}</animation></tile></tileset>'
        f'<layer name="ground" width="40" height="40"><data encoding="csv">{gids}</data></layer></map>'
    )
    return folder / "m.tmx"


UPRIGHT = "image many rect fill panel map large clip view blend canvas"
CURVED = "turned circle ellipse line polygon text light lighting"
EVERYTHING = f"{UPRIGHT} {CURVED} effect angle"


class Anything(Scene):
    """Each method below `update` draws one of the `kinds`."""

    size, background = SIZE, "#203040"
    mapped_at = None

    def __init__(self, kinds, count, path):
        self.kinds, self.count, self.path = kinds.split(), count, path

    def start(self, engine):
        for image in images().items():
            engine.add_image(*image)
        self.engine, self.random = engine, engine.random
        self.level = self.path and TileMap.load(engine, self.path)

    def update(self, engine):
        self.blocks = 0
        if self.random.random() < 0.5:
            self.aim(engine.camera)
        self.some(self.count)

    def some(self, count):
        weights = [
            10 if kind in ("image", "rect", "turned", "circle") else 1 for kind in self.kinds
        ]
        for kind in self.random.choices(self.kinds, weights, k=count):
            getattr(self, kind)(self.engine, self.random)

    def aim(self, camera):
        camera.x, camera.y = self.place()
        camera.zoom = self.random.choice([1, 1, 2, self.random.uniform(0.4, 3)])
        camera.pixel_art = self.random.random() < 0.3
        camera.angle = self.random.choice([0, 0, 90, 33.3]) if "angle" in self.kinds else 0
        return camera

    def block(self, block):
        self.blocks += 1
        with block:
            self.some(self.random.choice([0, 2, 9]) if self.blocks < 8 else 0)

    def place(self):
        x, y = self.random.uniform(-10, 170), self.random.uniform(-10, 130)
        return self.random.choice([(x, y), (round(x), round(y))])

    def box(self):
        return *self.place(), self.random.uniform(0, 60), self.random.choice([1, 7, 30.5])

    def color(self):
        return *(self.random.randrange(256) for _ in range(3)), self.random.choice([255, 255, 120])

    def sometimes(self, **keywords):
        keywords |= {
            "layer": self.random.choice([-1, 1]),
            "depth": self.random.choice([-2, 3, 3.5]),
        }
        return {name: value for name, value in keywords.items() if self.random.random() < 0.3}

    def style(self, random):
        return self.sometimes(
            anchor=random.choice(["topleft", "bottom", (0.3, 1.2)]),
            scale=random.choice([2, 0.5, random.uniform(0, 3), (1.5, 0.7)]),
            opacity=random.random(),
            tint=self.color(),
            flash=random.choice([1, 0.4]),
            facing_right=False,
        )

    def name(self):
        return self.random.choice(["a", "b", "c", "solid", "pixel", "c#3,4,20,9"])

    def image(self, engine, random):
        engine.draw(self.name(), *self.place(), **self.style(random))

    def turned(self, engine, random):
        angle = random.choice([90, 180, random.uniform(-400, 400)])
        engine.draw(self.name(), *self.place(), angle=angle, **self.style(random))

    def large(self, engine, random):
        style = self.style(random) | {"scale": random.choice([1, 1.3, 9])}
        engine.draw("large", *self.place(), **style)

    def many(self, engine, random):
        count = random.choice([1, 3, 50])
        style = self.style(random) | self.sometimes(
            scale=numpy.array([random.uniform(0.2, 2) for _ in range(count)]),
            opacity=[random.random() for _ in range(count)],
            tint=[self.color() for _ in range(count)],
            angle=numpy.arange(count) * 17.0 * ("turned" in self.kinds),
        )
        engine.draw_many(self.name(), [self.place() for _ in range(count)], **style)

    def rect(self, engine, random):
        style = self.sometimes(thickness=random.choice([1, 3]), radius=5 * ("circle" in self.kinds))
        engine.draw_rect(self.box(), self.color(), **style)

    def fill(self, engine, random):
        engine.fill((*self.color()[:3], 60), **self.sometimes())

    def panel(self, engine, random):
        style = self.sometimes(scale=2, opacity=0.6, tint=self.color())
        engine.draw_panel("solid", self.box(), (2, 3, 4, 1), **style)

    def map(self, engine, random):
        if self.mapped_at != (engine.tick, self.blocks):
            self.mapped_at = engine.tick, self.blocks
            self.level.draw(engine, layer=-2)

    def circle(self, engine, random):
        radius = random.choice([random.uniform(0, 20), 4, 4, 4, 150])
        engine.draw_circle(self.place(), radius, self.color(), **self.sometimes(thickness=2))

    def ellipse(self, engine, random):
        engine.draw_ellipse(self.box(), self.color(), **self.sometimes(thickness=2))

    def line(self, engine, random):
        start, end = self.place(), self.place()
        end = random.choice([end, end, (start[0], end[1]), (end[0], start[1])])
        engine.draw_line(
            start, end, self.color(), **self.sometimes(thickness=random.choice([2, 7]))
        )

    def polygon(self, engine, random):
        (x, y), turns = self.place(), sorted(random.uniform(0, math.tau) for _ in range(5))
        points = [(x + 30 * math.cos(turn), y + 20 * math.sin(turn)) for turn in turns]
        points += points[: random.choice([0, 0, 1])]  # Many a game closes it by itself.
        thickness = random.choice([0, 0, 1, 2, 3, 6])
        engine.draw_polygon(points, self.color(), thickness=thickness, **self.sometimes())

    def text(self, engine, random):
        style = self.sometimes(outline="black", width=50, opacity=0.5, anchor="center")
        engine.draw_text("Sphinx of 42", *self.place(), size=14, color=self.color(), **style)

    def light(self, engine, random):
        blockers = [self.box(), [self.place() for _ in range(3)]][: random.randrange(3)]
        engine.draw_light(self.place(), random.uniform(0, 90), self.color(), blockers)

    def lighting(self, engine, random):
        self.block(engine.lighting("#8090a0", random.choice([0, 0, 1])))

    def clip(self, engine, random):
        self.block(engine.clip((*self.place(), 70, 50)))

    def view(self, engine, random):
        camera = random.choice([None, self.aim(Camera())])
        self.block(engine.view(camera, box=random.choice([None, (20, 10, 90, 70)])))

    def blend(self, engine, random):
        self.block(engine.blend(random.choice(["normal", "add", "multiply", "screen"])))

    def canvas(self, engine, random):
        name = f"canvas {self.blocks}"
        self.block(engine.canvas(name, (90, 61)))
        engine.draw(random.choice([name, f"{name}#5,5,60,40"]), *self.place(), **self.style(random))

    def effect(self, engine, random):
        name = random.choice(["blur", "bloom", "crt"])
        engine.effect(name, **({} if name == "crt" else {"radius": random.choice([2, 7, 20])}))

    def angle(self, engine, random):
        pass


def random_frames(kinds, count, *, frames, seed=0, path=None):
    game = Game(Anything, kinds, count, path, seed=seed)
    for _ in range(frames):
        game.step()
        yield game.frame
