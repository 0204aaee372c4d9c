"""Every kind of draw call and sound of release 0.1. Frozen: replays and pictures depend on it."""

import numpy
import pygame

from tickwright import Camera, Entity, Scene, run
from tickwright.animation import Animation
from tickwright.particles import Particles


class Pause(Scene):
    def update(self, engine):
        engine.fill((0, 0, 0, 120))
        engine.draw_circle((160, 120), 20 + engine.tick / 4, "gold", thickness=3)
        if engine.keys.pressed("p"):
            engine.pop("again")


class Calls(Scene):
    title, size, background = "Calls", (320, 240), (20, 30, 50)

    def start(self, engine):
        badge = pygame.Surface((15, 9), pygame.SRCALPHA)
        badge.fill((250, 120, 40, 200), (1, 1, 13, 7))
        engine.add_image("badge", badge)
        self.hero = Entity(160, 120, "gem.png")
        self.walk = Animation.grid(engine, "tiles.png", (16, 16), fps=7)
        self.sparks = Particles(color="orange", gravity=90, shrink=True)
        self.objects = [self.hero, self.sparks]
        self.small = Camera(160, 120, zoom=0.25, pixel_art=True)
        engine.actions.bind("fire", "space", "pad:a", "mouse:left")
        engine.audio.music("beep.wav", volume=0.5, fade=0.25)

    def update(self, engine):
        self.hero.x += (engine.keys.held("right") - engine.keys.held("left")) * 1.5
        if engine.actions.pressed("fire"):
            self.sparks.burst(engine, self.hero.x, self.hero.y, 12)
            engine.audio.play("beep.wav", volume=0.75, loop=engine.tick % 2)
            engine.copy(f"fired at {engine.tick}")
            engine.say("bang", aside=True)
        if engine.keys.pressed("s"):
            engine.audio.stop("beep.wav", fade=1)
            engine.audio.music(None)
            engine.freeze(0.1)
        if engine.keys.pressed("c"):
            engine.camera.follow(self.hero, smoothing=0.2)
            engine.camera.shake(4, 1.5)
            engine.tween(engine.camera, 1, zoom=1.5, ease="out")
        if engine.keys.pressed("p"):
            engine.push(Pause(), below="running", transition="fade")
        super().update(engine)
        self.images(engine)
        self.shapes(engine)
        with engine.parallax(0.5), engine.clip((200, 20, 60, 30.5)):
            engine.draw_many("badge", [(205, 25), (230.5, 40), (258, 50)], False, opacity=0.5)
        with engine.view(self.small, box=(240, 180, 80, 60)):
            engine.fill("#123")
            engine.draw("gem.png", self.hero.x, self.hero.y, scale=(4, 2))

    def images(self, engine):
        engine.draw("gem.png", 20, 20.0, False)
        engine.draw("gem.png", 45, 20, 0, angle=engine.tick * 3)
        engine.draw("gem.png", 70, 20, layer=0)
        engine.draw("gem.png", 95, 20, anchor="bottom", scale=1.0, tint=[255, 90, 90], depth=2)
        engine.draw("gem.png", 120, 20, anchor=(0.25, 1), scale=1, flash=0.5, opacity=0.8, layer=-1)
        engine.draw("gem.png", 145, 20, facing_right=object(), scale=-0.25)
        engine.draw("gem.png", 2e6, numpy.float32(0.5))
        engine.draw("badge", engine.random.randrange(150, 170), engine.mouse.y)
        engine.draw(self.walk.image, 20, 50)
        engine.draw("tiles.png#16,0,16,16", 45, 50)

    def shapes(self, engine):
        engine.draw_rect((10, 80, 40, 20), "tomato")
        engine.draw_rect(pygame.Rect(60, 80, 40, 20), pygame.Color("teal"), radius=6, thickness=2)
        engine.draw_ellipse((110.5, 80, 30, 20), (255, 255, 255, 90), depth=-1.0)
        engine.draw_circle(pygame.Vector2(30, 130), 12, "#ffd75e", layer=1)
        engine.draw_line((60, 115), (100, 145), "white", thickness=3)
        engine.draw_line((60, 150), (100, 150), "gray")
        engine.draw_polygon([(20, 200), (50, 165), (80, 200)], "seagreen")
        engine.draw_polygon([(100, 200), (130, 165.5), (160, 200)], "pink", thickness=2)


if __name__ == "__main__":
    run(Calls)
