"""Starbloom: three waves, then a boss that fills the screen. Bullets are rows of NumPy arrays."""

import math

import numpy as np
from numpy.typing import ArrayLike

from tickwright import Entity, Scene, SimulationEngine, collide, run
from tickwright.animation import Animation
from tickwright.particles import Particles
from tickwright.widgets import Button, Column, Label, Theme

SIDE = 720
PINK, CYAN, GOLD = "#ff5fa8", "#55e6ff", "#ffe066"
BOSS_HEALTH = 420
CONTROLS = {
    "left": ("left", "a", "pad:left", "pad:left_stick_left"),
    "right": ("right", "d", "pad:right", "pad:left_stick_right"),
    "up": ("up", "w", "pad:up", "pad:left_stick_up"),
    "down": ("down", "s", "pad:down", "pad:left_stick_down"),
    "fire": ("space", "z", "pad:a"),
    "bomb": ("x", "pad:b"),
    "pause": ("escape", "p", "pad:start"),
    "mute": ("m", "pad:back"),
}


class Bullets:
    """All the bullets of one look. A row is x, y, dx, dy, and one call draws them all."""

    def __init__(self, name: str, size: float = 4) -> None:
        self.image, self.size, self.rows = f"images/{name}.png", size, np.empty((0, 4))

    def fire(self, x: float, y: float, angles: ArrayLike, speed: ArrayLike) -> None:
        turn, pace = np.asarray(angles), np.asarray(speed)
        columns = np.broadcast_arrays(x, y, np.cos(turn) * pace, np.sin(turn) * pace)
        self.rows = np.vstack((self.rows, np.column_stack(columns)))

    def take(self, x: float, y: float, radius: float) -> int:
        """Remove those that touch the circle, and count them."""
        hits = collide.in_circle(self.rows[:, :2], (x, y), radius + self.size / 2)
        if hits:
            self.rows = np.delete(self.rows, hits, axis=0)
        return len(hits)

    def update(self, engine: SimulationEngine) -> None:
        self.rows[:, :2] += self.rows[:, 2:]
        self.rows = self.rows[(abs(self.rows[:, :2] - SIDE / 2) < SIDE / 2 + 8).all(axis=1)]
        engine.draw_many(self.image, self.rows[:, :2], layer=1)


class Enemy(Entity):
    def __init__(self, kind: str, x: float, health: int, radius: float) -> None:
        super().__init__(x, -2 * radius)
        self.kind, self.lane, self.health, self.radius = kind, x, health, radius
        self.points, self.age = health * 50, 0

    def act(self, engine: SimulationEngine, play: "Play") -> str:
        """Move and shoot, and give the image to draw."""
        self.x = self.lane + 70 * math.sin(self.age / 45)
        self.y += 2 if self.kind == "moth" else 0.9
        if self.age % 70 == 40 and self.y < SIDE / 2:
            aim = math.atan2(play.ship.y - self.y, play.ship.x - self.x)
            fan = np.arange(-1, 2) * 0.25 if self.kind == "moth" else np.arange(28) * math.tau / 28
            (play.gold if self.kind == "moth" else play.pink).fire(self.x, self.y, aim + fan, 2.6)
        return f"images/{self.kind}.png"

    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        self.age += 1
        image = self.act(engine, play)
        hits = play.shots.take(self.x, self.y, self.radius) if self.y > 70 else 0  # Seen first.
        self.health -= hits
        engine.draw(image, self.x, self.y, flash=0.35 if hits else 0, layer=2)
        if hits:
            play.sparks.burst(engine, self.x, self.y + self.radius, 3)
        if math.dist((self.x, self.y), (play.ship.x, play.ship.y)) < self.radius:
            play.hurt(engine)
        if self.health <= 0:
            play.score += self.points
            play.explode(engine, self.x, self.y, self.radius, "pop")
        if self.health <= 0 or self.y > SIDE + self.radius:
            engine.remove(self)


class Boss(Enemy):
    def __init__(self, engine: SimulationEngine) -> None:
        super().__init__("boss", SIDE / 2, BOSS_HEALTH, 64)
        self.petals = Animation.grid(engine, "images/boss.png", (168, 168), fps=14)

    def act(self, engine: SimulationEngine, play: "Play") -> str:
        self.y += (230 - self.y) * 0.04
        if self.age > 70 and self.age % 8 == 0:
            # Dense petals with clear lanes between them, which sway slowly enough to follow.
            across = np.linspace(-1, 1, 9)
            petals = np.arange(10)[:, None] * math.tau / 10 + 0.35 * math.sin(self.age / 120)
            speeds = np.tile(1.6 - 0.25 * across**2, 10)
            bullets = play.pink if self.age // 48 % 2 else play.blue
            bullets.fire(self.x, self.y, (petals + across * 0.15).ravel(), speeds)
        if self.health < BOSS_HEALTH / 2 and self.age % 60 == 0:
            play.gold.fire(self.x, self.y, np.arange(24) * math.tau / 24 + self.age, 2.8)
        return self.petals.image


class Ship(Entity):
    def __init__(self, engine: SimulationEngine) -> None:
        super().__init__(SIDE / 2, SIDE - 90)
        self.flame = Animation.grid(engine, "images/ship.png", (48, 45), fps=15)
        self.lives, self.bombs, self.safe_until = 4, 3, 0

    def update(self, engine: SimulationEngine) -> None:
        play: Play = engine.scene
        actions = engine.actions
        dx, dy = actions.axis("left", "right"), actions.axis("up", "down")
        # Slower while firing, for threading the gaps.
        speed = (3 if actions.held("fire") else 5) / max(1, math.hypot(dx, dy))
        self.x = min(max(self.x + dx * speed, 20), SIDE - 20)
        self.y = min(max(self.y + dy * speed, 60), SIDE - 24)
        if actions.held("fire") and engine.every(0.1):
            play.shots.fire(self.x, self.y - 20, np.radians([-95, -90, -85]), 13)
            engine.audio.play("sounds/shot.wav", volume=0.4)
        if actions.pressed("bomb") and self.bombs:
            self.bombs -= 1
            play.score += play.clear(self.x, self.y, 340)
            play.explode(engine, self.x, self.y, 60, "bomb")
        if play.clear(self.x, self.y, 3):
            play.hurt(engine)
        opacity = 0.35 if engine.tick < self.safe_until and engine.tick % 10 < 5 else 1
        engine.draw(self.flame.image, self.x, self.y, angle=dx * 8, opacity=opacity)
        engine.draw_circle((self.x, self.y), 4, "red", layer=3)  # Only this dot can be hit.


class Screen(Scene):
    title, size, background = "Starbloom", (SIDE, SIDE), "#090818"

    def update(self, engine: SimulationEngine) -> None:
        if engine.actions.pressed("mute"):
            engine.audio.muted = not engine.audio.muted
        super().update(engine)


class Sky:
    def __init__(self, engine: SimulationEngine) -> None:
        self.stars = np.array([engine.random.random() for _ in range(360)]).reshape(-1, 3)

    def update(self, engine: SimulationEngine) -> None:
        for top in (-SIDE, 0):
            engine.draw("images/nebula.png", 0, top + engine.tick // 2 % SIDE, anchor="topleft")
        places = self.stars[:, :2] * SIDE
        places[:, 1] += (0.7 + 3 * self.stars[:, 2] ** 3) * engine.tick
        engine.draw_many("images/star.png", places % SIDE)


class Play(Screen):
    def start(self, engine: SimulationEngine) -> None:
        self.score, self.banner, self.is_over = 0, "", False
        self.ship, self.shots = Ship(engine), Bullets("shot", 8)
        self.boss: Boss | None = None
        self.hostile = self.pink, self.blue, self.gold = [*map(Bullets, ("pink", "blue", "gold"))]
        self.sparks = Particles(color=CYAN, size=5, speed=(80, 420), drag=0.9, layer=3)
        self.fire = Particles(color="#ffc95e", size=18, speed=(20, 220), shrink=True, layer=3)
        self.objects += [Sky(engine), self.shots, *self.hostile, self.ship, self.fire, self.sparks]
        engine.spawn(self.waves(engine), owner=self.ship)

    async def waves(self, engine: SimulationEngine) -> None:
        for number, wave in enumerate(("mmmmmm", "mmpmmpmm", "pmmpmmpmmp"), 1):
            await self.announce(engine, f"WAVE {number}")
            for letter in wave:
                x = engine.random.uniform(130, SIDE - 130)
                enemy = Enemy("moth", x, 3, 22) if letter == "m" else Enemy("pod", x, 14, 24)
                self.objects.append(enemy)
                await engine.wait(0.45)
            await engine.until(lambda: not any(isinstance(o, Enemy) for o in self.objects))
        await self.announce(engine, "IT BLOOMS")
        boss = self.boss = Boss(engine)
        self.objects.append(boss)
        await engine.until(lambda: boss.health <= 0)
        self.score += self.clear(boss.x, boss.y, 2 * SIDE) + 1000 * self.ship.lives
        self.finish(engine, "You win!", "win")

    async def announce(self, engine: SimulationEngine, text: str) -> None:
        self.banner = text
        await engine.wait(1)
        self.banner = ""

    def clear(self, x: float, y: float, radius: float) -> int:
        return sum(bullets.take(x, y, radius) for bullets in self.hostile)

    def explode(
        self, engine: SimulationEngine, x: float, y: float, size: float, sound: str
    ) -> None:
        self.fire.burst(engine, x, y, int(size**2 / 20))
        self.sparks.burst(engine, x, y, int(size**2 / 30))
        engine.audio.play(f"sounds/{sound}.wav")
        engine.camera.shake(size / 6, 0.3)
        if size > 30:
            engine.freeze(0.12)

    def hurt(self, engine: SimulationEngine) -> None:
        ship = self.ship
        if engine.tick < ship.safe_until or self.is_over:
            return
        ship.lives, ship.safe_until = ship.lives - 1, engine.tick + 150
        self.clear(ship.x, ship.y, 110)
        self.explode(engine, ship.x, ship.y, 45, "hurt")
        if not ship.lives:
            engine.remove(ship)
            self.finish(engine, "Game over", "lose")

    def finish(self, engine: SimulationEngine, heading: str, sound: str) -> None:
        self.is_over, engine.speed = True, 0.5
        engine.audio.play(f"sounds/{sound}.wav")
        engine.storage.save("best", max(self.score, engine.storage.load("best", 0)))
        engine.after(0.6, lambda: self.menu(engine, heading, "Play again"))

    async def menu(self, engine: SimulationEngine, heading: str, first: str) -> None:
        choice = await engine.push(Menu(heading, self.score, first), below="paused")
        if choice != "Resume":
            engine.replace(Title() if choice == "Title" else Play(), transition="fade")

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        if engine.actions.pressed("pause") and not self.is_over:
            engine.spawn(self.menu(engine, "Paused", "Resume"))
        with engine.view():  # The HUD holds still while the camera shakes.
            engine.draw_rect((0, 0, SIDE, 42), "#090818d0")
            engine.draw_text(f"{self.score:06}", 14, 21, anchor="left", size=22, bold=True)
            for n in range(self.ship.lives):
                engine.draw(self.ship.flame.image, SIDE - 24 - 28 * n, 22, scale=0.5)
            for n in range(self.ship.bombs):
                engine.draw_circle((SIDE - 146 - 20 * n, 21), 7, GOLD, thickness=3)
            if self.boss and self.boss.health > 0:
                engine.draw_rect((210, 16, 300, 10), "#3a2150")
                engine.draw_rect((210, 16, 300 * self.boss.health / BOSS_HEALTH, 10), PINK)
            if self.banner:
                engine.draw_text(self.banner, SIDE / 2, 300, anchor="center", size=52, bold=True)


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
        engine.theme = Theme(accent=PINK, focus=CYAN, panel="#1b1438", text_size=18, radius=3)
        engine.audio.music("sounds/music.wav", volume=0.5, fade=1)
        self.boss, self.seeds = Boss(engine), Bullets("pink")
        play = Button("Play", lambda: engine.replace(Play(), transition="fade"), primary=True)
        play.focus()
        best = Label(f"Best {engine.storage.load('best', 0)}", color=GOLD, align="center")
        menu = Column(best, play, Button("Quit", engine.pop), gap=12, box=(250, 470, 220, 150))
        self.objects += [Sky(engine), self.seeds, menu]

    def update(self, engine: SimulationEngine) -> None:
        super().update(engine)
        if engine.every(0.1):
            self.seeds.fire(SIDE / 2, 200, np.arange(5) * math.tau / 5 + engine.tick / 50, 1.6)
        engine.draw(self.boss.petals.image, SIDE / 2, 200, layer=2)
        keys = "Arrows move  ·  Space fires  ·  X bombs  ·  Esc pauses  ·  M mutes"
        with engine.view():
            engine.draw_text("STARBLOOM", 360, 390, anchor="center", size=80, outline="#a82f84")
            engine.draw_text(keys, SIDE / 2, 670, anchor="center", size=16, color="#b4c3e6")


if __name__ == "__main__":
    run(Title)
