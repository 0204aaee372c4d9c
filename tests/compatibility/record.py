"""Makes this folder's fixtures. Run it with the release installed, from the project's root:

    PYTHONPATH=. python tests/compatibility/record.py 0.1

A release's fixtures are made once, and never edited.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pygame
from api import surface
from plays import HERE, PLAYS

from tickwright import Game

ROOT = HERE.parents[1]
SHOWCASE = {
    "carnival": ((), ["space"] * 3),
    "crawl": (("demo",), ["right", "l", "t", *"copper", "space", *"coin", "enter", "left", "up"]),
    "plotter": ((), [".", "enter", "#", "enter", "3", "enter", "4", "enter"]),
    "ouija": ((), ["space", "space", "right", "space"]),
    "wizards": ((), ["2", "enter", "space"]),
    "menu": ((), ["right", "right", "enter", "a", "enter"]),
    "platformer": ((), ["enter", "right", "space", "right", "space"]),
    "shooter": ((), ["enter", "space", "left", "space"]),
}
SAVER = """
from tickwright import Scene
class Saver(Scene):
    def start(self, engine):
        engine.storage.save("progress", {"level": 1})
        engine.storage.save("progress", {"level": 2, "name": "Zoë", "bag": [1.5, None]}, version=2)
        engine.storage.save("Slot 1/é", [True])
"""


def record(release):
    out = HERE / release
    for folder in ("replays", "pictures", "saves"):
        (out / folder).mkdir(parents=True)
    lines = [f"{json.dumps(name)}: {json.dumps(form)}" for name, form in sorted(surface().items())]
    (out / "api.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    for name, play in PLAYS.items():
        game = Game(HERE / "games" / f"{name}.py", seed=7)
        for moment in play(game):
            pygame.image.save(game.screenshot(), out / "pictures" / f"{name}-{moment}.png")
        game.save_replay(out / "replays" / f"{name}.replay")
    for name, (args, keys) in SHOWCASE.items():
        example = ROOT / "examples" / name
        game = Game(example if example.exists() else name, *args, seed=7)
        for key in keys:
            game.hold(key, 20)
        game.save_replay(out / "replays" / f"{name}.replay")
    record_saves(out / "saves")


def record_saves(out):
    Path("pyproject.toml").write_text('[tool.tickwright]\nname = "saver"')
    Path("saver.py").write_text(SAVER, encoding="utf-8")
    env = os.environ | {"XDG_DATA_HOME": os.getcwd(), "SDL_VIDEODRIVER": "dummy"}
    command = [sys.executable, "-m", "tickwright", "play", "saver.py", "--ticks", "1"]
    subprocess.run(command, env=env, check=True)
    shutil.copytree("tickwright/saver", out, dirs_exist_ok=True)
    game = Game("crawl", "demo")
    game.press("right")
    for button, text in (("Take", "copper coin"), ("Save", str(out / "crawl.map"))):
        game.click(button)
        game.type(text)
        game.press("enter")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        record(sys.argv[1])
