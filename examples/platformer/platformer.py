"""Foxtrot: run to the flag. The level is a Tiled map, and the fox an Aseprite sheet."""

from tickwright import Box, Scene, SimulationEngine, run
from tickwright.animation import Animation
from tickwright.collide import Slide, move_and_slide
from tickwright.particles import Particles
from tickwright.tiled import TileMap
from tickwright.widgets import Button, Column, Label, Theme

INK, CREAM, GOLD, ORANGE = "#33203d", "#fff6e4", "#ffd84d", "#f5812f"
RUN, JUMP, GRAVITY = 1.8, 5.1, 0.23  # In pixels and ticks: a jump clears three tiles.
GRACE = 6  # A jump may come this many ticks before landing, or after leaving a ledge.
CONTROLS = {
    "left": ("left", "a", "pad:left", "pad:left_stick_left"),
    "right": ("right", "d", "pad:right", "pad:left_stick_right"),
    "jump": ("space", "up", "w", "pad:a"),
    "pause": ("escape", "p", "pad:start"),
    "mute": ("m", "pad:back"),
}


def caption(engine: SimulationEngine, text: str, x: float, y: float, size: int = 26) -> None:
    """Outlined, to be read against sky and ground alike."""
    color = ORANGE if size > 40 else CREAM
    engine.draw_text(text, x, y, anchor="center", size=size, bold=True, color=color, outline=INK)


class Actor:
    """Its (x, y) is between its feet, as the map's points are."""

    def __init__(self, x: float, y: float, animation: Animation) -> None:
        self.x, self.y, self.animation, self.is_facing_right = x, y, animation, True

    @property
    def box(self) -> Box:
        return Box(self.x - 5, self.y - 12, 10, 12)

    def update(self, engine: SimulationEngine) -> None:
        engine.draw(self.animation.image, self.x, self.y, self.is_facing_right, anchor="bottom")


class Coin(Actor):
    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        super().update(engine)
        if self.box.inset(-2).overlaps(play.hero.box):
            play.score += 100
            play.glitter.burst(engine, *self.box.center, 10)
            engine.audio.play("sounds/coin.wav", volume=0.7)
            engine.remove(self)


class Flag(Actor):
    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        super().update(engine)
        if play.hero.x >= self.x and not play.is_over:
            play.score += 500 * play.hero.lives + 10 * max(0, 90 - engine.tick // 60)
            play.glitter.burst(engine, self.x, self.y - 36, 120)
            play.finish(engine, "You win!", "win")


class Lift:
    """Its (x, y) is the middle of its deck. It waits a moment at each end."""

    def __init__(self, x: float, y: float, rise: float) -> None:
        self.x, self.y, self.bottom, self.rise = x, y, y, rise

    @property
    def box(self) -> Box:
        return Box(self.x - 16, self.y, 32, 6)

    def update(self, engine: SimulationEngine) -> None:
        swing = abs(engine.tick % 280 - 140)
        self.y = self.bottom - self.rise * min(max((swing - 30) / 80, 0), 1)
        engine.draw("images/lift.png", self.x, self.y, anchor="top")


class Beetle(Actor):
    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        hero, way = play.hero, -1 if self.is_facing_right else 1  # The picture faces left.
        ahead = move_and_slide((self.x + 7 * way, self.y - 2, 1, 2), 0, 1, play.ground)
        step = move_and_slide(self.box, 0.45 * way, 0, play.ground, max_slope=0)  # It can't climb.
        self.x = step.box.center[0]
        if step.on_wall or not ahead.on_floor:
            self.is_facing_right = not self.is_facing_right
        super().update(engine)
        if not self.box.overlaps(hero.box):
            return
        if hero.dy > 0 and hero.y - hero.dy <= self.y - 6:
            hero.dy, play.score = -0.8 * JUMP, play.score + 200
            play.dust.burst(engine, *self.box.center, 24, angle=(0, 360))
            engine.audio.play("sounds/stomp.wav")
            engine.camera.shake(5, 0.2)
            engine.freeze(0.07)
            engine.remove(self)
        elif engine.tick >= hero.safe_until:
            hero.dx, hero.dy = (3 if hero.x > self.x else -3), -2.5
            hero.hurt(engine)


class Hero(Actor):
    def __init__(self, engine: SimulationEngine, x: float, y: float) -> None:
        super().__init__(x, y, Animation.aseprite(engine, "images/hero.json"))
        self.dx = self.dy = self.squash = 0.0
        self.lives, self.safe_until, self.checkpoint = 3, 0, (x, y)
        self.on_floor, self.stood_at, self.asked_at = True, 0, -GRACE
        self.slide: Slide | None = None

    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        way = 0 if play.is_over else engine.actions.axis("left", "right")
        self.dx += (way * RUN - self.dx) * (0.25 if self.on_floor else 0.12)
        if way:
            self.is_facing_right = way > 0
        if engine.actions.pressed("jump"):
            self.asked_at = engine.tick
        if engine.tick - min(self.asked_at, self.stood_at) < GRACE:
            self.dy, self.squash, self.stood_at = -JUMP, -0.25, -GRACE
            engine.audio.play("sounds/jump.wav", volume=0.6)
        # Letting go early cuts the jump short.
        is_cut = self.dy < 0 and not engine.actions.held("jump")
        self.dy = min(self.dy + GRAVITY * (2.4 if is_cut else 1), 6)
        self.move(engine, play)

        on_foot, in_air = "run" if way else "idle", "jump" if self.dy < 0 else "fall"
        self.animation.play(on_foot if self.on_floor else in_air)
        self.squash = self.squash * 0.8 if abs(self.squash) > 0.03 else 0
        # On a slope its box stands on a corner, so the picture is lowered to meet the ground.
        across, up = (self.slide and self.slide.normal) or (0, -1)
        engine.draw(
            self.animation.image,
            self.x,
            self.y + 3 * abs(across / up),
            self.is_facing_right,
            anchor="bottom",
            scale=(1 + self.squash, 1 - self.squash),
            flash=1 if engine.tick < self.safe_until and engine.tick % 12 < 6 else 0,
            layer=1,
        )

    def move(self, engine: SimulationEngine, play: "Play") -> None:
        slide = self.slide = move_and_slide(
            self.box,
            self.dx,
            self.dy,
            play.ground,
            one_way=play.ledges,
            snap=4,
            previous=self.slide,
        )
        self.x = min(max(slide.box.center[0], 6), play.map.box.right - 6)
        self.y = slide.box.bottom
        if slide.on_floor and not self.on_floor:
            self.squash = 0.3
            play.dust.burst(engine, self.x, self.y, 8)
        if slide.on_floor or slide.on_ceiling:
            self.dy = 0
        self.on_floor = slide.on_floor
        if self.on_floor:
            self.stood_at = engine.tick
            # Only where there is footing on both sides, so that a fall does not repeat itself.
            feet = [(self.x + side, self.y - 1, 1, 1) for side in (-20, 20)]
            if engine.every(0.2) and all(
                move_and_slide(f, 0, 1, play.ground).on_floor for f in feet
            ):
                self.checkpoint = self.x, self.y
        if self.y > play.map.box.bottom - 28:
            play.spray.burst(engine, self.x, self.y - 12, 40)
            self.hurt(engine)
            (self.x, self.y), self.dx, self.dy = self.checkpoint, 0, 0

    def hurt(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        if play.is_over:
            return
        self.lives, self.safe_until = self.lives - 1, engine.tick + 90
        engine.audio.play("sounds/hurt.wav")
        engine.camera.shake(12, 0.35)
        engine.freeze(0.15)
        if not self.lives:
            play.dust.burst(engine, *self.box.center, 50, angle=(0, 360))
            engine.remove(self)
            play.finish(engine, "Game over", "lose")


class Screen(Scene):
    title, size, background = "Foxtrot", (960, 540), "#62b4ec"

    def open_map(self, engine: SimulationEngine) -> None:
        self.map = TileMap.load(engine, "maps/level.tmx")
        engine.camera.zoom, engine.camera.pixel_art, engine.camera.bounds = 3, True, self.map.box

    def update(self, engine: SimulationEngine) -> None:
        if engine.actions.pressed("mute"):
            engine.audio.muted = not engine.audio.muted
        super().update(engine)


class Play(Screen):
    def start(self, engine: SimulationEngine) -> None:
        self.open_map(engine)
        self.score, self.is_over = 0, False
        lifts = [Lift(at.x, at.y, at.properties["rise"]) for at in self.map.objects(type="lift")]
        self.ground, self.ledges = (
            self.map.layer("ground").shapes,
            [self.map.layer("planks"), *lifts],
        )
        (start,) = self.map.objects(type="start")
        self.hero = Hero(engine, start.x, start.y)
        self.objects += [*lifts, self.hero]  # A lift moves before its rider does.
        for kind, actor, image, side in (
            ("coin", Coin, "coin", 12),
            ("enemy", Beetle, "beetle", 16),
            ("goal", Flag, "flag", 40),
        ):
            for spot in self.map.objects(type=kind):
                animation = Animation.grid(engine, f"images/{image}.png", (side, side), fps=8)
                self.objects.append(actor(spot.x, spot.y, animation))
        self.dust = Particles(color=CREAM, size=3, life=0.35, speed=(15, 55), angle=(180, 360))
        self.glitter = Particles(color=GOLD, size=2.5, speed=(30, 90), gravity=120)
        self.spray = Particles(color="#e6fbff", size=3, angle=(240, 300), gravity=400)
        self.objects += [self.dust, self.glitter, self.spray]
        engine.camera.follow(self.hero, smoothing=0.1, slack=(8, 20))

    def finish(self, engine: SimulationEngine, heading: str, sound: str) -> None:
        self.is_over = True
        engine.audio.play(f"sounds/{sound}.wav")
        engine.storage.save("best", max(self.score, engine.storage.load("best", 0)))
        engine.after(1, lambda: self.menu(engine, heading, "Play again"))

    async def menu(self, engine: SimulationEngine, heading: str, first: str) -> None:
        choice = await engine.push(Menu(heading, self.score, first), below="paused")
        if choice != "Resume":
            engine.replace(Title() if choice == "Title" else Play(), transition="fade")

    def update(self, engine: SimulationEngine) -> None:
        self.map.draw(engine)
        super().update(engine)
        if engine.actions.pressed("pause") and not self.is_over:
            engine.spawn(self.menu(engine, "Paused", "Resume"))
        with engine.view():
            for n in range(3):
                tint = "white" if n < self.hero.lives else INK
                engine.draw("images/heart.png", 36 + 40 * n, 34, tint=tint)
            caption(engine, f"{self.score:05}", 895, 32)


class Menu(Screen):
    """The overlay for a pause, a win and a loss. It answers with the chosen button's label."""

    def __init__(self, heading: str, score: int, first: str) -> None:
        self.heading, self.score, self.first = heading, score, first

    def start(self, engine: SimulationEngine) -> None:
        scores = f"Score {self.score}  ·  Best {engine.storage.load('best', 0)}"
        first = Button(self.first, lambda: engine.pop(self.first), primary=True)
        first.focus()
        heading = Label(self.heading, size=40, bold=True, align="center")
        rest = Label(scores, align="center"), first, Button("Title", lambda: engine.pop("Title"))
        self.objects.append(Column(heading, *rest, panel=True, padding=24, gap=12, width=340))

    def update(self, engine: SimulationEngine) -> None:
        engine.fill(engine.theme.dim)
        super().update(engine)
        if self.first == "Resume" and engine.actions.pressed("pause"):
            engine.pop("Resume")


class Title(Screen):
    def start(self, engine: SimulationEngine) -> None:
        for action, controls in CONTROLS.items():
            engine.actions.bind(action, *controls)
        engine.theme = Theme(accent=ORANGE, focus=CREAM, panel=INK, dim="#33203d70", text_size=18)
        engine.window.scaling = "pixels"
        engine.audio.music("sounds/music.wav", volume=0.5, fade=1)
        self.open_map(engine)
        (start,) = self.map.objects(type="start")
        fox = Actor(start.x, start.y, Animation.aseprite(engine, "images/hero.json"))
        engine.camera.follow(fox)
        play = Button("Play", lambda: engine.replace(Play(), transition="fade"), primary=True)
        play.focus()
        best = Label(f"Best {engine.storage.load('best', 0)}", color=GOLD, align="center")
        menu = Column(best, play, Button("Quit", engine.pop), panel=True, box=(370, 200, 220, 152))
        self.objects += [fox, menu]

    def update(self, engine: SimulationEngine) -> None:
        self.map.draw(engine)
        super().update(engine)
        with engine.view():
            caption(engine, "FOXTROT", 480, 110, 96)
            caption(engine, "Arrows run  ·  Space jumps  ·  Esc pauses  ·  M mutes", 480, 490, 20)


if __name__ == "__main__":
    run(Title)
