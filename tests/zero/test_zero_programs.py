"""A file as a game: telling it, starting it, ending it, and keeping its runs apart."""

import ast
import os
import random
import sys
import time

import pytest
from zero_programs import BLUE, play, write_program

from helpers import pixels, rgb, write
from tickwright import Game, UsageError
from tickwright._cli.main import main
from tickwright._game.game import session_of
from tickwright._packaging.contents import imported_by, needed_with
from tickwright._zero.recognition import is_zero_program

RAIN = """
    import pgzrun, random, time
    import weather
    WIDTH, HEIGHT = 100, 80
    hero = Actor("flag", (50, 40))
    def update():
        weather.drops.append((random.randrange(100), weather.height(), time.time()))
        hero.x += keyboard.right
    def draw():
        screen.draw.filled_circle(weather.drops[-1][:2], 3, "blue")
        hero.draw()
    pgzrun.go()
"""


@pytest.fixture
def rain(tmp_path):
    write(
        tmp_path / "weather.py",
        "from random import *\ndrops = []\ndef height(): return randint(0, 80)",
    )
    return write_program(tmp_path, RAIN)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import pgzrun", True),
        ("from pgzero.builtins import Actor", True),
        ("WIDTH = 300\nHEIGHT = 300", True),
        ("def on_mouse_down(pos): print(pos)", True),
        ("clock.schedule(print, 1)", True),
        ("from art import *\nclass A(B): pass\ndef draw(): screen.clear()", True),
        ("import pgzrun\nfrom tickwright import collide", True),
        ("import pgzrun\nfrom tickwright import Scene\nclass Cave(Scene): pass", False),
        ("from base import *\ndef update(): keys\nclass Cave(Scene): pass", False),
        ("", False),
        ("import os\nWIDTH = 300", False),
        ("from tickwright import Scene\nWIDTH = 3\ndef draw(): screen.clear()", False),
        ("from base import Level\nWIDTH = 3\ndef draw(): pass\nclass Cave(Level): pass", False),
        ("from game import *\ndef update(): pass\nrun(Cave)", False),
        ("import pygame\nscreen = pygame.display.set_mode()\ndef draw(): screen.fill(0)", False),
    ],
)
def test_what_looks_like_one(source, expected):
    assert is_zero_program(ast.parse(source)) is expected


def test_the_settings_and_the_globals_are_the_scenes(tmp_path):
    game = play(
        tmp_path,
        """
        WIDTH, HEIGHT, TITLE = 120, 90.0, "Hello"
        score, background = 0, "mine"
        def update():
            global score, WIDTH, TITLE
            score += 1
            if score > 10:
                WIDTH, TITLE = 200, "Wide"
        def draw(): screen.fill("blue")
        """,
    )
    assert (game.frame.size, game.frame.title, game.scene.score) == ((120, 90), "Hello", 1)
    assert game.scene.globals["background"] == "mine"
    game.scene.score = 20
    game.step(2)
    assert (game.frame.title, game.scene.score) == ("Wide", 22)
    assert rgb(game.screenshot(), 199, 89) == BLUE


@pytest.mark.parametrize(
    ("icon", "file"), [("dot", "images/dot.png"), ("images/dot.png",) * 2, ("lost", None)]
)
def test_the_icon_is_a_name_or_a_path(tmp_path, icon, file):
    assert session_of(play(tmp_path, f"ICON = {icon!r}")).stack.window.icon == file


def test_set_mode_sets_the_size_and_gives_the_screen(tmp_path):
    source = """
        import pgzrun, pygame
        window = pygame.display.set_mode((30, 20))
        def draw(): window.fill("blue")
    """
    picture = play(tmp_path, source).screenshot()
    assert (picture.size, rgb(picture, 29, 19)) == ((30, 20), BLUE)


def test_a_bundle_takes_its_modules_and_its_music(rain):
    files = needed_with(imported_by([rain], rain.parent), rain.parent)
    taken = {file.relative_to(rain.parent).as_posix() for file in files}
    assert {"weather.py", "music/one.wav", "images/flag.png", "sounds/pop.wav"} <= taken


def test_runs_share_nothing_and_leave_the_process_as_it_was(rain):
    before = random.getstate(), time.time, os.getcwd(), list(sys.path), sys.modules["__main__"]
    first, second, other = Game(rain), Game(rain), Game(rain, seed=1)
    for game, ticks in ((first, 3), (other, 5), (second, 5), (first, 2)):
        game.step(ticks)
    drops = [game.scene.weather.drops for game in (first, second, other)]
    assert drops[0] == drops[1] != drops[2]
    assert len(drops[0]) == 5
    assert (random.getstate(), time.time, os.getcwd(), sys.path, sys.modules["__main__"]) == before
    assert not {"weather", "game", "pgzrun", "pgzero"} & set(sys.modules)


def test_rewinding_and_replays_bring_the_same_pixels_back(rain, tmp_path, capsys):
    game = Game(rain)
    game.hold("right", 70)
    picture, checksum = pixels(game.screenshot()), game.checksum()
    game.step(20)
    game.rewind(20)
    assert (pixels(game.screenshot()), game.checksum(), game.scene.hero.x) == (
        picture,
        checksum,
        120,
    )
    game.save_replay(replay := tmp_path / "run.replay")
    assert pixels(Game.load_replay(replay, game=tmp_path).screenshot()) == picture
    assert main(["replay", str(replay), "--verify", "--game", str(rain)]) == 0
    assert "Verified: 71 ticks" in capsys.readouterr().out
    assert "weather.py" in replay.read_text("utf-8")


def test_the_checksum_covers_what_is_not_drawn(tmp_path):
    game = play(tmp_path, "lives = 3\nhero = Actor('dot')")
    checksums = {game.checksum()}
    game.scene.lives = 2
    checksums.add(game.checksum())
    game.scene.hero.x += 1
    assert len({*checksums, game.checksum()}) == 3


def test_nothing_after_go_runs(tmp_path):
    source = """
        import pgzrun, sys
        ran = []
        if __name__ == "__main__":
            try:
                pgzrun.go()
                ran.append("after")
            finally:
                sys.exit()
    """
    game = play(tmp_path, source, ticks=3)
    assert (game.scene.ran, game.over) == ([], False)


@pytest.mark.parametrize(
    "leave", ["sys.exit()", "exit()", "quit(0)", "pygame.event.post(pygame.Event(pygame.QUIT))"]
)
def test_exiting_ends_the_game(tmp_path, leave):
    game = play(tmp_path, f"import sys, pygame\ndef on_key_down(): pygame.quit(); {leave}")
    game.press("escape")
    assert game.over


def test_ctrl_q_ends_it_and_a_failing_status_is_kept(tmp_path):
    game = play(tmp_path, "def on_mouse_down(): exit(3)")
    with pytest.raises(SystemExit, match="3"):
        game.clone().click(1, 1)
    game.press("ctrl+q")
    assert game.over


def test_packages_relative_imports_and_dataclasses(tmp_path):
    write(tmp_path / "parts/__init__.py", "from .ship import Ship")
    write(tmp_path / "parts/names.py", "FIRST = 'dot'")
    write(tmp_path / "lib/extra.py", "import random\nroll = random.random()")
    write(
        tmp_path / "parts/ship.py",
        """
        from __future__ import annotations
        from dataclasses import dataclass
        from . import names
        @dataclass
        class Ship:
            image: str = names.FIRST
            def make(self): return Actor(self.image)
        """,
    )
    source = """
        import os, sys, parts.ship, pgzero
        sys.path.append(os.path.join(sys.path[0], "lib"))
        from extra import roll
        from pgzero.actor import Actor as Imported
        from pgzero.clock import schedule
        from pgzero.builtins import *
        size, is_same, art = parts.Ship().make().size, Imported is Actor, sorted(os.listdir("images"))
    """
    scene = play(tmp_path, source).scene
    assert (scene.size, scene.globals["size"]) == ((100, 80), (4, 4))
    assert (scene.is_same, scene.art[0], scene.roll) == (True, "dot.png", random.Random(0).random())


def test_every_source_of_chance_follows_the_seed(tmp_path):
    source = """
        import random, time, numpy
        random.seed()
        rolls = [random.random(), random.Random().random(), numpy.random.rand()]
        rolls.append(numpy.random.default_rng().random())
        random.seed(7)
        chosen = random.random()
    """
    first, again, other = (play(tmp_path, source, seed=seed).scene for seed in (1, 1, 2))
    assert first.rolls == again.rolls
    assert not set(first.rolls) & set(other.rolls)
    assert first.chosen == other.chosen == random.Random(7).random()


def test_every_clock_is_the_engines(tmp_path):
    source = """
        import time, pygame
        from datetime import datetime
        start = time.time()
        def update(dt):
            global seen
            seen = dt, time.time() - start, pygame.time.get_ticks(), str(datetime.now())
    """
    assert play(tmp_path, source, ticks=120).scene.seen == (1 / 60, 2, 2000, "2025-01-01 12:00:02")


@pytest.mark.parametrize("wait", ["time.sleep(1)", "while time.monotonic() < 1: pass"])
def test_waiting_holds_the_picture_and_no_real_time(tmp_path, wait):
    source = f"""
        import time
        seen = []
        def update():
            seen.append(round(time.monotonic(), 1))
            if len(seen) == 1:
                {wait}
    """
    game = play(tmp_path, source, ticks=58)
    assert game.scene.seen == [0]
    game.step(4)
    assert game.scene.seen[:2] == [0, 1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Actor('flg')", "no file in images/ named 'flg'. Did you mean 'flag'"),
        ("sounds.pip.play()", "Did you mean 'pop'"),
        ("music.play('three')", "no file in music/"),
        ("Actor('dot').x = 'left'", "must be a number"),
        ("Actor('dot', anchor=('top', 'top'))", "no anchor 'top'"),
        ("screen.fill('bleu')", "Did you mean 'blue'"),
        ("screen.fill((0, 300, 0))", "three numbers from 0 to 255"),
        ("screen.draw.circle((float('nan'), 0), 3, 'red')", "Nothing can be drawn at nan"),
        ("screen.draw.rect((1, 2), 'red')", "A rectangle is"),
        ("screen.draw.text('a', (0, 0), colour='red')", "Did you mean 'color'"),
        ("screen.draw.text('a')", "needs a place"),
        ("keyboard.lfet", "Did you mean 'left'"),
        ("clock.schedule(print(), 1)", "no brackets"),
        ("animate(Actor('dot'), 'bounce', x=1)", "no tween 'bounce'"),
        ("animate(Actor('dot'), pos=1)", "Can't animate pos"),
        ("tone.play('H4', 1)", "A note is written"),
        ("storage['hero'] = Actor('dot')", "storage holds only"),
        ("input()", r"can't run input\(\)"),
        ("import pygame; pygame.event.get()", "can't run pygame.event.get"),
        ("import pygame; pygame.time.set_timer(1, 1)", "Use clock.schedule_interval"),
        ("import pgzero.runner", "no module pgzero.runner"),
        ("def on_key_down(k): pass", "parameter 'k', but it takes only key, mod, unicode"),
        ("def draw(screen): pass", "takes no parameters"),
        ("HEIGHT = '600'", "HEIGHT is a number"),
    ],
)
def test_an_error_names_the_line(tmp_path, line, message):
    with pytest.raises(Exception, match=f"^game.py, line 3: .*{message}"):
        play(tmp_path, f"import pgzrun\nWIDTH = 100\n{line}")


def test_an_exit_before_the_game_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"game\.py, line 3: The program exits"):
        play(tmp_path, "import sys\nsys.exit()")


def test_only_a_misspelt_hook_gets_a_hint(tmp_path, capsys):
    source = """
        def on_keydown(key): pass
        def on_key_up(): updated()
        def updated(): pass
        def draw_all(): pass
        def draw(): pass
    """
    play(tmp_path, source, ticks=130)
    assert capsys.readouterr().err == (
        "game.py, line 2: on_keydown is never called. Did you mean on_key_down?\n"
    )


def test_its_files_are_beside_it_inside_a_game_folder(tmp_path):
    write(
        tmp_path / "pyproject.toml", '[tool.tickwright.scenes]\nmine = "week1/game.py:PygameZero"'
    )
    write_program(tmp_path / "week1", "def draw(): screen.clear(); screen.blit('Dot.PNG', (0, 0))")
    game = Game(tmp_path)
    game.step()
    assert [call.image for call in game.frame.images] == ["week1/images/dot.png"]


def test_the_monkey_finds_a_crash_behind_a_key(tmp_path):
    from tickwright.monkey import hunt

    source = "def on_key_down(key):\n    if key == keys.J:\n        1 / 0"
    found = hunt(write_program(tmp_path, source), ticks=150, workers=1)
    assert "game.py, line 4" in str(found)
