"""A level from the Tiled editor, with solid tiles and stars. The arrows run, and Space jumps."""

from tickwright import Entity, Scene, SimulationEngine
from tickwright.collide import move_and_slide
from tickwright.tiled import TileMap


class TiledLevel(Scene):
    size = (768, 432)

    def start(self, engine: SimulationEngine) -> None:
        self.level = TileMap.load(engine, "maps/hills.tmx")
        [start] = self.level.objects(name="start")
        self.hero, self.fall = Entity(start.x, start.y, "images/hero.png"), 0.0
        self.hero.box = (36, 46)
        self.stars = [Entity(o.x, o.y, "images/star.png") for o in self.level.objects(type="star")]
        self.objects = [self.level, *self.stars, self.hero]
        engine.camera.follow(self.hero, smoothing=0.1)
        engine.camera.bounds = self.level.box

    def update(self, engine: SimulationEngine) -> None:
        self.move(engine)
        for star in [star for star in self.stars if star.overlaps(self.hero)]:
            self.stars.remove(star)
            engine.remove(star)
            engine.audio.play("sounds/coin.wav")
        if self.hero.y > self.level.box.bottom + 100:
            engine.replace(TiledLevel(), transition="fade")

        with engine.parallax(0):
            engine.draw("images/sky.png", 384, 216)
            engine.draw("images/hills.png", 384, 216)
        super().update(engine)
        with engine.view():
            engine.draw_text(f"{len(self.stars)} to find", 16, 10, size=28, color="#2b2440")

    def move(self, engine: SimulationEngine) -> None:
        dx = 4 * (engine.keys.held("right") - engine.keys.held("left"))
        if dx:
            self.hero.is_facing_right = dx > 0
        self.fall += 0.6
        slide = move_and_slide(self.hero.box, dx, self.fall, self.level.layer("ground"))
        self.hero.x, self.hero.y = slide.box.center
        if slide.on_floor or slide.on_ceiling:
            self.fall = -14 if slide.on_floor and engine.keys.pressed("space") else 0
