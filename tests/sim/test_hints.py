"""A mistake that raises nothing gets one hint, and what only looks like one gets none."""

import textwrap

import pygame
import pytest

from helpers import ROOT, solid, write
from tickwright import Game
from tickwright._cli.main import main
from tickwright._game.game import session_of
from tickwright._project.folders import scenes_of
from tickwright._sim.mistakes.review import hints_for

HERO = "Hero(9, 9, 'hero.png')"
LISTED = f"def start(self, engine): self.objects.append({HERO})\n"
HELD = f"def start(self, engine): self.hero = {HERO}\n"
UPDATE = "def update(self, engine):\n  "


def game_file(folder, scene, hero="pass"):
    pygame.image.save(solid((4, 4), "red"), folder / "hero.png")
    hero, scene = (textwrap.indent(body, "  ") for body in (hero, scene))
    source = f"from tickwright import *\nclass Hero(Entity):\n{hero}\nclass Mine(Scene):\n{scene}"
    return write(folder / "mine.py", source)


@pytest.mark.parametrize(
    ("scene", "hero", "mend"),
    [
        ("def draw(self, engine): engine.draw('hero.png', 1, 1)", "pass", "line 5: Nothing calls"),
        ("def render(self, e): e.draw('hero.png', 1, 1)", "pass", "Draw in `update"),
        ("def on_key_down(self, key): pass", "pass", "engine.keys.pressed"),
        ("def mousePressed(self): pass", "pass", "engine.mouse.pressed()"),
        ("def draw(self, e): pass\ndef helper(self, e): e.draw('a', 1, 1)", "pass", "Mine.draw"),
        ("def helper(self, e):\n  if e.mouse.held: pass", "pass", "e.mouse.held()"),
        (f"{UPDATE}self.down = engine.mouse.held\n  if self.down: pass", "pass", "mouse.held()"),
        ("width, height = 300, 200", "pass", "size = (width, height)"),
        ("def on_resume(self, engine): pass", "pass", "await engine.push"),
        ("def setup(self): pass", "pass", "in `start(self, engine)`"),
        ("def _init_(self): pass", "pass", "two underscores"),
        (LISTED, "def __int__(self): self.x = 1", "two underscores"),
        (LISTED, "def draw(self, engine): engine.draw('hero.png', 1, 1)", "calls Hero.draw"),
        (LISTED, "def start(self, engine): pass", "Only a scene has `start`"),
        (
            f"{HELD}def draw(self, engine): self.hero.draw(engine)",
            "def draw(self, engine): pass",
            "calls Mine.draw",
        ),
        (f"{LISTED}{UPDATE}pass", "pass", "super().update(engine)"),
        (f"{LISTED}{UPDATE}for o in self.objects: o.x += 1", "pass", "super().update(engine)"),
        (LISTED, f"{UPDATE}self.x += 1", "Hero.update takes the place"),
        (HELD, "pass", "self.objects.append(self.hero)"),
        (f"{HELD}{UPDATE}self.hero.x += 1", "pass", "self.objects.append(self.hero)"),
        (f"def start(self, e): self.all = [{HERO} for _ in 'ab']", "pass", "extend(self.all)"),
        (
            f"def start(self, e): e.fill('red')\n{UPDATE}engine.draw_text(1, 1, 1)",
            "pass",
            "one tick",
        ),
        (f"def start(s, e): e.draw_rect((1, 1, 5, 5), 'red')\n{UPDATE}pass", "pass", "one tick"),
        (f"def start(s, e): e.draw('hero.png', 1, 1)\n{UPDATE}pass", "pass", "one tick"),
        (f"{UPDATE}engine.draw_circle", "pass", "Write engine.draw_circle("),
        ("def start(s, e): s.sky(e)\ndef sky(s, engine): engine.fill('red')", "pass", "one tick"),
        ("def start(self, e): self.objects.append(Hero())", "image = 'hero.png'", "`image_name`"),
        (f"{LISTED}{UPDATE}super().update(engine); self.objects[0].img = 'b'", "pass", "`image_n"),
        (LISTED, "facing_right = False", "is_facing_right"),
        (LISTED, f"{UPDATE}self.angle = 3; super().update(engine)", "angle=..."),
        ("background_color = 'red'", "pass", "`background`"),
        ("def start(self, engine): engine.background = 'red'", "pass", "self.background"),
        (f"{UPDATE}if engine.mouse.pressed: pass", "pass", "engine.mouse.pressed()."),
        ("def update(self, e):\n  if 1 and not e.keys.held: pass", "pass", "e.keys.held(), with"),
        (f"{UPDATE}if engine.keys.pressed == 'a': pass", "pass", "engine.keys.pressed()"),
        (f"{UPDATE}down = engine.mouse.held\n  if down: pass", "pass", "engine.mouse.held()"),
        (f"{UPDATE}engine.pop", "pass", "this line does nothing. Write engine.pop()"),
        (f"def won(self): pass\n{UPDATE}x = 1 if self.won else 2", "pass", "self.won()"),
        (
            f"{LISTED}{UPDATE}super().update(engine)\n  for o in self.objects:\n    if o.hurt: pass",
            "def hurt(self): pass",
            "o.hurt()",
        ),
        (f"{UPDATE}engine.keys.held('a' or 'b')", "pass", "held('a') or engine.keys.held('b')"),
        (f"{UPDATE}if engine.keys.held('a') or 'b': pass", "pass", "or engine.keys.held('b')"),
        (f"{UPDATE}if engine.tick == 999: input()", "pass", "engine.ask"),
        (f"{UPDATE}engine.lighting('navy')", "pass", "`with engine.lighting('navy'):`"),
        ("def update(self, e):\n  e.view()\n  e.fill('red')", "pass", "`with e.view():`"),
        (
            f"async def intro(self): pass\n{UPDATE}if engine.tick == 999: self.intro()",
            "pass",
            "Write engine.spawn(self.intro())",
        ),
    ],
)
def test_a_silent_mistake_gets_one_hint(tmp_path, capsys, scene, hero, mend):
    game = Game(game_file(tmp_path, scene, hero))
    game.step(130)
    Game(type(game.scene)).step(60)
    [hint] = capsys.readouterr().err.splitlines()
    assert hint.startswith("Hint for mine.py, line ") and mend in hint
    assert game.tick == 130


@pytest.mark.parametrize(
    ("scene", "hero"),
    [
        (LISTED, "pass"),
        (f"def draw(self, engine): pass\n{UPDATE}self.draw(engine)", "pass"),
        (f"def draw(self, engine): pass\n{UPDATE}if engine.tick > 999: self.draw(engine)", "pass"),
        (f"def on_click(self): pass\n{UPDATE}getattr(self, 'on_' + 'click')()", "pass"),
        (f"{LISTED}{UPDATE}for o in self.objects: o.draw(engine)", "def draw(self, e): pass"),
        (LISTED, "def __int__(self): return 1\ndef load(self): pass"),
        (f"{LISTED}{UPDATE}if engine.tick > 999: super().update(engine)", "pass"),
        (f"{LISTED}{UPDATE}Scene.update(self, engine)", "pass"),
        (f"{LISTED}{UPDATE}for o in sorted(self.objects, key=id): o.update(engine)", "pass"),
        (f"{LISTED}{UPDATE}engine.draw('hero.png', 1, 1)", "pass"),
        (LISTED, f"{UPDATE}if self.x > 999: engine.draw('hero.png', 1, 1)"),
        (LISTED, f"{UPDATE}if self.x > 999: super().update(engine)"),
        (f"{HELD}{UPDATE}if engine.tick > 999: self.objects.append(self.hero)", "pass"),
        (f"{HELD}{UPDATE}if engine.tick > 999: self.hero.update(engine)", "pass"),
        (f"{HELD}{UPDATE}if engine.tick > 999: engine.draw_circle((self.hero.x, 1), 2, 'red')", "pass"),
        (f"def start(self, engine): self.paint(engine)\n{UPDATE}self.paint(engine)\n"
         "def paint(self, engine): engine.fill('red')", "pass"),
        ("def start(self, engine): engine.spawn(self.flash(engine))\n"
         "async def flash(self, engine): engine.fill('red')", "pass"),
        (LISTED, f"image = 'hero.png'\n{UPDATE}engine.draw(self.image, 1, 1)"),
        (LISTED, f"angle = 3\n{UPDATE}self.x += self.angle; super().update(engine)"),
        (f"width = 800\ndef show(self): pass\n{UPDATE}pass", "pass"),
        (LISTED, "visible = True\nangle = 0\nimage = 'hero.png'"),
        ("WIDTH = 30\nsize = WIDTH, 20", "pass"),
        (f"def start(self, e): self.f = self.go\ndef go(s): pass\n{UPDATE}if self.f: pass", "pass"),
        (f"@property\ndef won(self): return 0\n{UPDATE}if self.won or engine.mouse.wheel: pass", "pass"),
        (f"{UPDATE}block = engine.blend('add')\n  with block: engine.fill('red')", "pass"),
        (f"def view(self): pass\n{UPDATE}self.view()", "pass"),
        (f"{UPDATE}ask = engine.keys.held\n  if ask('a'): pass", "pass"),
    ],
)  # fmt: skip
def test_a_correct_game_gets_none(tmp_path, scene, hero):
    assert hints_of(Game(game_file(tmp_path, scene, hero))) == []


def hints_of(game):
    game.step(5)
    entries, first = session_of(game).stack.entries, type(game.scenes[0])
    return [hint.text for entry in entries for hint in hints_for(entry.engine, first)]


@pytest.mark.parametrize("name", scenes_of(ROOT))
def test_the_showcase_gets_none(name):
    assert hints_of(Game(name, "demo") if name == "crawl" else Game(name)) == []


def test_a_hint_changes_nothing_and_calls_nothing(tmp_path):
    scene = f"{HELD}@property\ndef hit(self): 1 / 0\n{UPDATE}if 0 and self.hit.x: pass"
    game = Game(game_file(tmp_path, scene))
    assert len(hints_of(game)) == 1
    assert game.checksum() == game.clone().checksum()


def test_a_short_play_gets_its_hint_as_it_ends(tmp_path, capsys):
    file = game_file(tmp_path, "def draw(self, engine): pass")
    assert main(["play", str(file), "--headless", "--ticks", "2"]) == 0
    assert capsys.readouterr().err.count("Hint for mine.py, line 5") == 1
