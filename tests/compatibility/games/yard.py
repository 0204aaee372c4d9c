"""A Tiled map in release 0.1. Frozen: replays and pictures depend on it."""

from tickwright import Box, Scene
from tickwright.collide import move_and_slide
from tickwright.tiled import TileMap


class Yard(Scene):
    title, size, background = "Yard", (160, 120), "skyblue"

    def start(self, engine):
        self.level, self.box = TileMap.load(engine, "yard.tmx"), Box(20, 4, 10, 12)
        engine.camera.pixel_art = True

    def update(self, engine):
        level, keys, walls = self.level, engine.keys, self.level.layer("walls")
        self.box = move_and_slide(self.box, keys.held("right") * 0.75, 2, walls).box
        engine.camera.x, engine.camera.y = round(self.box.x) + 40, 40
        if keys.pressed("d"):
            walls.set_tile(5, 3, None)
            walls.set_tile(1, 1, level.tile(1))
        if keys.pressed("h"):
            level.objects(name="prize")[0].visible = False
            level.layer("far").opacity = 0.5
        level.draw(engine, "far", layer=-1)
        engine.draw_rect(self.box, "crimson")
        level.draw(engine, "near", depth=1.0)
