"""Wick: carry the last flame to three braziers, through a crypt full of shades."""

import math
from functools import partial

import numpy

from tickwright import Box, Entity, Scene, SimulationEngine, collide, run
from tickwright.animation import Animation
from tickwright.particles import Particles
from tickwright.paths import Grid
from tickwright.tiled import TileMap
from tickwright.widgets import (
    Button,
    Checkbox,
    Choice,
    Column,
    Dialog,
    KeyButton,
    Label,
    Picture,
    ProgressBar,
    Row,
    Slider,
    Theme,
)

INK, CREAM, GOLD, EMBER = "#17111f", "#fff6e4", "#ffd35c", "#ff8a33"
GROUND, LIGHT, GLOWING = -1, 1, 2  # Layers. Everything on layer 0 is sorted by its feet.
CROWDS = {"Few": 120, "Many": 240, "Hordes": 500}
CONTROLS = {
    "up": ["pos:w", "pad:left_stick_up"],
    "left": ["pos:a", "pad:left_stick_left"],
    "down": ["pos:s", "pad:left_stick_down"],
    "right": ["pos:d", "pad:left_stick_right"],
    "fire": ["space", "pad:a"],
}
THEME = Theme(
    font="fonts/wick.fnt",
    text_size=8,
    gap=4,
    radius=0,
    text=CREAM,
    accent=GOLD,
    on_accent=INK,
    focus=CREAM,
    muted="#9d94a3",
    well=INK,
    hover="#45405c",
    border="#6a6380",
    dim="#17111f90",
    panel_art=("images/panel.png", 4),
    button_art=("images/button.png", 4),
    accent_art=("images/accent.png", 4),
)


def toward(x: float, y: float, goal_x: float, goal_y: float) -> tuple[float, float]:
    length = math.hypot(goal_x - x, goal_y - y) or 1
    return (goal_x - x) / length, (goal_y - y) / length


def draw_glow(engine: SimulationEngine, x: float, y: float, color: str, scale: float = 1) -> None:
    engine.draw("images/glow.png", x, y, tint=color, scale=scale, layer=GLOWING)


class Light(Entity):
    """The scene lights the floor round it, and adds its `glow` to the picture."""

    radius, color, casts_shadows = 70.0, "#38b4c4", False

    def glow(self, engine: SimulationEngine) -> None:
        draw_glow(engine, self.x, self.y, "#1d5f66", 1.5)


class Crystal(Light):
    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/crystal.png", self.x, self.y, depth=self.y)


class Keeper(Light):
    color = "#1c6a80"

    def update(self, engine: SimulationEngine) -> None:
        y = self.y - 6 + 2 * math.sin(engine.tick / 30)
        engine.draw("images/keeper.png", self.x, y, opacity=0.8, layer=GLOWING, depth=1)


class Sconce(Light):
    radius, color = 90, "#ff9a45"

    def update(self, engine: SimulationEngine) -> None:
        engine.draw("images/sconce.png", self.x, self.y + 2)
        engine.draw(engine.scene.flame.image, self.x, self.y - 5, layer=GLOWING, depth=1)

    def glow(self, engine: SimulationEngine) -> None:
        draw_glow(engine, self.x, self.y - 3, "#a0501e", 1.2)


class Brazier(Light):
    radius, color, casts_shadows = 34, "#b0502a", True

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.box, self.heat, self.is_lit = (16, 8), 0, False

    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        engine.draw("images/brazier.png", self.x, self.y + 5, anchor="bottom", depth=self.y)
        if self.is_lit:
            engine.draw(play.fire.image, self.x, self.y - 21, layer=GLOWING, depth=1)
            if engine.every(0.1):
                play.embers.burst(engine, self.x, self.y - 22, 1)
            return
        is_near = math.dist((self.x, self.y), (play.hero.x, play.hero.y)) < 28
        self.heat = max(0, self.heat + (1 if is_near else -1))
        if self.heat == 40 and not play.is_over:
            self.kindle(engine, play)

    def glow(self, engine: SimulationEngine) -> None:
        draw_glow(engine, self.x, self.y - 11, "#b0401a", 0.7 + min(self.heat, 40) / 15)

    def kindle(self, engine: SimulationEngine, play: "Play") -> None:
        self.is_lit, self.color, play.hero.health = True, "#f07c3c", 1
        engine.tween(self, 0.6, radius=200, ease="out")
        engine.audio.play("sounds/kindle.wav")
        engine.audio.play("sounds/fire.wav", at=self, loop=True)
        play.embers.burst(engine, self.x, self.y - 12, 200, angle=(0, 360))
        play.shake(engine, 5)
        for index in collide.in_circle(play.places, (self.x, self.y), 130):
            play.shades[index].perish(engine)
        if all(brazier.is_lit for brazier in play.braziers):
            engine.spawn(play.finish(engine, "You win!"))


class Shade(Entity):
    def __init__(self, engine: SimulationEngine, x: float, y: float) -> None:
        super().__init__(x, y)
        self.box, self.is_alive, self.turn = (8, 8), True, engine.tick % 5
        self.speed, self.push = engine.random.uniform(0.35, 0.8), (0.0, 0.0)
        self.animation = Animation.grid(engine, "images/shade.png", (14, 14), fps=12 * self.speed)

    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        if play.seen.contains(self.x, self.y):
            dx = self.walk(play, 1)
            engine.draw(self.animation.image, self.x, self.y - 2, depth=self.y)
            engine.draw("images/eyes.png", self.x + 2 * dx, self.y - 2, layer=GLOWING)
        elif engine.tick % 5 == self.turn:  # Out of sight, a few long steps do as well.
            self.walk(play, 5)

    def walk(self, play: "Play", ticks: int) -> float:
        dx, dy = play.field.direction(self.x, self.y)
        if not (dx or dy):  # It is in the hero's cell.
            dx, dy = toward(self.x, self.y, play.hero.x, play.hero.y)
        dx, dy = dx * self.speed + self.push[0], dy * self.speed + self.push[1]
        slide = collide.move_and_slide(self.box, dx * ticks, dy * ticks, play.grid)
        self.x, self.y = slide.box.center
        return dx

    def perish(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        play.soot.burst(engine, self.x, self.y, 6)
        play.score += self.is_alive
        self.is_alive = False
        engine.remove(self)


class Shot(Light):
    """An ember. It burns through three shades."""

    radius, color = 44, "#c04a24"

    def __init__(self, x: float, y: float, way: tuple[float, float]) -> None:
        super().__init__(x, y)
        self.dx, self.dy, self.strength = 4 * way[0], 4 * way[1], 3

    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        self.x, self.y = self.x + self.dx, self.y + self.dy
        for index in collide.in_circle(play.places, (self.x, self.y), 8):
            if (shade := play.shades[index]).is_alive:
                shade.perish(engine)
                self.strength -= 1
                engine.audio.play("sounds/pop.wav", at=shade, pitch=engine.random.uniform(0.7, 1.6))
        if self.strength <= 0 or play.grid.is_blocked(play.grid.cell_at(self.x, self.y)):
            play.embers.burst(engine, self.x, self.y, 5, angle=(0, 360))
            engine.remove(self)

    def glow(self, engine: SimulationEngine) -> None:
        for behind in range(5):
            x, y = self.x - self.dx * behind, self.y - self.dy * behind
            draw_glow(engine, x, y, "#d8481a", 0.7 - behind / 9)
        draw_glow(engine, self.x, self.y, GOLD, 0.3)


class Hero(Light):
    radius, color, casts_shadows = 170.0, "#f59a58", True

    def __init__(self, engine: SimulationEngine, x: float, y: float) -> None:
        super().__init__(x, y)
        self.box, self.health, self.safe_until, self.ready_at = (8, 6), 1.0, 0, 0
        clips = {"stand": [0, 0, 0, 1, 1, 1], "walk": [2, 3, 0, 3]}
        self.animation = Animation.grid(engine, "images/hero.png", (18, 18), clips)

    def update(self, engine: SimulationEngine) -> None:
        if isinstance(engine.scene, Play):
            self.act(engine, engine.scene)
        is_flashing = engine.tick < self.safe_until and engine.tick % 10 < 5
        image, is_right = self.animation.image, self.is_facing_right
        engine.draw(image, self.x, self.y - 5, is_right, flash=is_flashing, depth=self.y)
        engine.draw(engine.scene.flame.image, *self.torch, layer=GLOWING, depth=1)

    @property
    def torch(self) -> tuple[float, float]:
        return self.x + (5.5 if self.is_facing_right else -5.5), self.y - 13

    def glow(self, engine: SimulationEngine) -> None:
        draw_glow(engine, *self.torch, "#a0501e")

    def act(self, engine: SimulationEngine, play: "Play") -> None:
        self.radius = 110 + 60 * self.health
        dx, dy = engine.actions.vector("left", "right", "up", "down")
        slide = collide.move_and_slide(self.box, 1.6 * dx, 1.6 * dy, [play.grid, *play.braziers])
        self.x, self.y = slide.box.center
        self.is_facing_right = dx > 0 if dx else self.is_facing_right
        self.animation.play("walk" if dx or dy else "stand")
        if engine.tick >= self.ready_at and (way := self.aim(engine, play)):
            self.ready_at = engine.tick + 7
            play.objects.append(Shot(self.x, self.y, way))
            engine.audio.play("sounds/shot.wav", pitch=engine.random.uniform(0.85, 1.2))
        is_safe = play.is_over or engine.tick < self.safe_until
        if not is_safe and collide.in_circle(play.places, (self.x, self.y), 7):
            self.hurt(engine, play)

    def aim(self, engine: SimulationEngine, play: "Play") -> tuple[float, float] | None:
        """The mouse aims for itself. The fire key picks the nearest shade that is in sight."""
        if engine.mouse.held():
            return toward(self.x, self.y, *engine.camera.to_world(engine.mouse.x, engine.mouse.y))
        if not engine.actions.held("fire"):
            return None
        here, grid = (self.x, self.y), play.grid
        near = play.places[collide.in_circle(play.places, here, 130)].tolist()
        for place in sorted(near, key=partial(math.dist, here)):
            if grid.line_of_sight(grid.cell_at(*here), grid.cell_at(*place)):
                return toward(*here, *place)
        return (1 if self.is_facing_right else -1), 0

    def hurt(self, engine: SimulationEngine, play: "Play") -> None:
        self.health, self.safe_until = self.health - 1 / 8, engine.tick + 45
        engine.audio.play("sounds/hurt.wav")
        play.shake(engine, 3)
        if self.health <= 0:
            engine.remove(self)
            engine.spawn(play.finish(engine, "Snuffed out"))


class Speech(Dialog):
    """The keeper's words, which appear letter by letter."""

    def __init__(self, text: str = "") -> None:
        self.words = Label(text, markup=True, reveal=0, grow=1)
        line = Row(Picture("images/face.png"), self.words, gap=8)
        super().__init__("The Keeper", line, buttons=["Next"], width=340, dim=False)

    def place(self, engine: SimulationEngine, width: float, height: float) -> Box:
        return Box((engine.width - width) // 2, engine.height - height - 6, width, height)

    def start(self, engine: SimulationEngine) -> None:
        super().start(engine)
        engine.audio.play("sounds/bell.wav", volume=0.5, pitch=engine.random.choice([1, 1.2, 1.5]))
        engine.tween(self.words, len(self.words.text) / 60, reveal=len(self.words.text))


def set_up(engine: SimulationEngine) -> None:
    """Any scene may be the first, as in a test."""
    usual = {"crowd": "Many", "shakes": True, "volumes": {}, "controls": {}}
    options = engine.shared["options"] = usual | engine.storage.load("options", {})
    engine.audio.buses.update(options["volumes"])
    for action, controls in (CONTROLS | options["controls"]).items():
        engine.actions.bind(action, *controls)
    engine.actions.bind("pause", "escape", "pad:start")
    engine.theme, engine.window.scaling, engine.window.cursor = THEME, "pixels", "crosshair"


async def show_options(engine: SimulationEngine) -> None:
    options, buses, window = engine.shared["options"], engine.audio.buses, engine.window
    crowd = Choice("Shades", CROWDS, value=options["crowd"], tooltip="How many hunt you at once.")
    shakes = Checkbox("Screen shake", options["shakes"])
    dialog = Dialog(
        "Options",
        Slider("Music", buses["music"], on_change=lambda value: buses.update(music=value)),
        Slider("Effects", buses["effects"], on_change=lambda value: buses.update(effects=value)),
        crowd,
        shakes,
        Checkbox(
            "Full screen", window.fullscreen, on_change=partial(setattr, window, "fullscreen")
        ),
        *(KeyButton(action.title(), action) for action in CONTROLS),
        buttons=["Done"],
        width=300,
    )
    await engine.push(dialog, below="paused")
    options.update(crowd=crowd.value, shakes=shakes.value)
    options.update(volumes=dict(buses), controls=engine.actions.bindings)
    engine.storage.save("options", options)


class Crypt(Scene):
    """The map and its lights, which the title shares with the game."""

    title, size, background = "Wick", (480, 270), INK
    ambient = "#26234a"

    def start(self, engine: SimulationEngine) -> None:
        if "options" not in engine.shared:
            set_up(engine)
        engine.audio.music("sounds/music.wav", volume=0.6, fade=1)
        self.map = TileMap.load(engine, "maps/crypt.tmx")
        self.grid = Grid.of(*map(self.map.layer, ("walls", "roofs", "props")))
        self.flame = Animation.grid(engine, "images/flame.png", (7, 10), fps=12)
        self.fire = Animation.grid(engine, "images/fire.png", (18, 26), fps=12)
        kinds = {"crystal": Crystal, "sconce": Sconce, "keeper": Keeper}
        self.objects += [
            kinds[at.type](at.x, at.y) for at in self.map.objects() if at.type in kinds
        ]
        (start,) = self.map.objects(type="start")
        self.hero = Hero(engine, start.x, start.y)
        self.objects.append(self.hero)
        engine.camera.pixel_art, engine.camera.bounds = True, self.map.box
        engine.camera.follow(self.hero, smoothing=0.12)

    def update(self, engine: SimulationEngine) -> None:
        self.seen = engine.camera.visible.inset(-32)
        self.map.draw(engine, "floor", "shadows", "walls", "roofs", layer=GROUND)
        self.map.draw_sorted(engine, "props", area=self.seen)
        super().update(engine)
        flicker = 1 + 0.02 * math.sin(engine.tick / 3) + 0.02 * math.sin(engine.tick / 7)
        lights = [item for item in self.objects if isinstance(item, Light)]
        lights = [each for each in lights if self.seen.inset(-each.radius).contains(each.x, each.y)]
        with engine.lighting(self.ambient, layer=LIGHT):
            for each in lights:
                blockers = self.grid if each.casts_shadows else ()
                engine.draw_light((each.x, each.y), each.radius * flicker, each.color, blockers)
        with engine.blend("add"):
            for each in lights:
                each.glow(engine)


class Play(Crypt):
    def start(self, engine: SimulationEngine) -> None:
        super().start(engine)
        self.braziers = [Brazier(at.x, at.y) for at in self.map.objects(type="brazier")]
        self.nests = self.map.objects(type="nest")
        self.shades: list[Shade] = []
        self.embers = Particles(
            color=EMBER,
            size=2,
            life=(0.4, 1.2),
            speed=(10, 70),
            angle=(240, 300),
            layer=GLOWING,
            blend="add",
        )
        self.soot = Particles(color="#b06cff", size=2, speed=(10, 50), layer=GLOWING, blend="add")
        self.bar = ProgressBar(color=EMBER, box=(20, 10, 70, 7))
        self.objects += [*self.braziers, self.embers, self.soot, self.bar]
        self.score, self.is_over = 0, False
        if not engine.shared.get("has_heard"):
            engine.spawn(self.greet(engine))

    async def greet(self, engine: SimulationEngine) -> None:
        engine.shared["has_heard"] = True
        await engine.wait(0.2)
        for line in (
            "The fires have gone out, little one, and the [color=#ff7ad9]shades[/color] are "
            "waking. Yours is the last flame in the crypt.",
            f"Carry it to the [color={GOLD}]three braziers[/color]: west, north and east. "
            "Throw embers at whatever comes, and keep moving.",
        ):
            await engine.push(Speech(line), below="paused")

    async def pause(self, engine: SimulationEngine) -> None:
        menu = Dialog("Paused", buttons=["Resume", "Options", "Title"], width=100)
        choice = await engine.push(menu, below="paused")
        if choice == "Options":
            await show_options(engine)
        elif choice == "Title":
            self.leave(engine, Title())

    async def finish(self, engine: SimulationEngine, heading: str) -> None:
        self.is_over = True
        engine.tween(self, 1, ambient="#8a7a90" if self.hero.health > 0 else "#0c0a18")
        await engine.wait(1)
        menu = Dialog(
            heading, f"You burnt {self.score} shades.", buttons=["Again", "Title"], width=160
        )
        again = await engine.push(menu, below="paused") == "Again"
        self.leave(engine, Play() if again else Title())

    def leave(self, engine: SimulationEngine, scene: Scene) -> None:
        engine.audio.stop("sounds/fire.wav", fade=0.5)
        engine.replace(scene, transition="fade")

    def shake(self, engine: SimulationEngine, strength: float) -> None:
        if engine.shared["options"]["shakes"]:
            engine.camera.shake(strength)

    def update(self, engine: SimulationEngine) -> None:
        if len(self.shades) < CROWDS[engine.shared["options"]["crowd"]] and not self.is_over:
            nest = engine.random.choice(self.nests)
            if not engine.camera.visible.inset(40).contains(nest.x, nest.y):
                self.shades.append(Shade(engine, nest.x, nest.y))
                self.objects.append(self.shades[-1])
        self.field = self.grid.flow_field(
            self.grid.cell_at(self.hero.x, self.hero.y), diagonal=True
        )
        self.shades = [shade for shade in self.shades if shade.is_alive]
        self.places = numpy.array([(shade.x, shade.y) for shade in self.shades])
        for shade, push in zip(self.shades, collide.separation(self.places, 13), strict=True):
            shade.push = push
        self.bar.value = self.hero.health
        super().update(engine)
        with engine.view():
            engine.draw(self.flame.image, 12, 12)
            for index, brazier in enumerate(self.braziers):
                tint = "white" if brazier.is_lit else "#7a74a8"
                engine.draw("images/brazier.png", 412 + 26 * index, 18, tint=tint)
                if brazier.is_lit:
                    engine.draw(self.flame.image, 412 + 26 * index, 9)
        if engine.actions.pressed("pause") and not self.is_over:
            engine.spawn(self.pause(engine))


class Title(Crypt):
    def start(self, engine: SimulationEngine) -> None:
        super().start(engine)
        play = Button("Play", lambda: engine.replace(Play(), transition="fade"), primary=True)
        play.focus()
        rest = Button("Options", lambda: show_options(engine)), Button("Quit", engine.pop)
        self.objects.append(Column(play, *rest, panel=True, box=(55, 136, 90, 74)))
        engine.camera.follow(None)
        engine.camera.x, engine.camera.y = self.hero.x - 80, self.hero.y - 30

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        with engine.view():
            engine.draw("images/logo.png", 100, 76)
            engine.draw(self.fire.image, 100, 41)
            keys = "WASD walks · Space or a click throws embers · Esc pauses"
            engine.draw_text(keys, 240, 252, anchor="top", size=8, color="#9d94a3", font=THEME.font)


if __name__ == "__main__":
    run(Title)
