"""Makes 0.1-showcase/: more replays of the scenes, and where each of them and of 0.1/ ends.

Run it with release 0.1 installed, from that release's root. Like 0.1/, it is made once.
"""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

from showcase_ends import end_of
from tickwright._tools.player import Player
from tickwright._tools.trials import MemoryDisk, NoSuchWidgetError, ScratchDisk

from tickwright import Game
from tickwright._game.game import recipe_for

HERE = Path(__file__).parent
OUT = HERE / "0.1-showcase"
SCENES = {"crawl": ("demo",), "menu": (), "ouija": (), "plotter": (), "wizards": ()}
MONKEY_TICKS = 200
MONKEY_SEEDS = {"crawl": 3, "menu": 3, "ouija": 3, "plotter": 1, "wizards": 2}
# A label is clicked, "=text" is typed, "+key" is pressed, and a pair is the window's new size.
CLICKS = {
    "crawl": [
        *("Take", "candle stub", "East", "Examine", "=copper coin", "OK", (1920, 1080), "North"),
        *("Look", "East", "South", "Fight", "rat", (500, 400), "Take", "Cancel", "Take", "rat"),
        *("Drop", "candle stub", "West", "Save", "=played.map", "OK", "+tab", "+shift+tab"),
        *("+shift+tab", "+up", "+enter", "=rat", "+enter", "South", "+escape", "Stay"),
    ],
    "menu": [
        *("Winter Carnival", "+escape", "Crawl", "Cancel", (1920, 1080), "Crawl", "whale", "Look"),
        *("+escape", "+up", "+shift+tab", "+shift+tab", "+enter", "Leave", (900, 680), "Ouija"),
        *("+space", "Leave", "Plotter", "=.", "OK"),
    ],
    "ouija": [
        "+space",
        "Clear",
        "Scripts",
        "=gree",
        "Greek and Coptic",
        "+space",
        "+space",
        "Copy",
    ],
    "plotter": [
        *(
            "=.",
            "OK",
            "=a",
            "OK",
            "=3",
            "OK",
            "=4",
            "OK",
            "=b",
            "OK",
            "=5",
            "OK",
            "=6",
            "OK",
            "Undo",
        ),
        *(
            "Cancel",
            "Save",
            "OK",
            "Add more",
            "=c",
            "OK",
            "=60",
            "OK",
            "=20",
            "OK",
            "Cancel",
            "Leave",
        ),
    ],
    "wizards": ["=7", "OK", "=3", "+tab", "+tab", "+tab", "OK", *["+space"] * 20],
}


def click(game, steps):
    for step in steps:
        if isinstance(step, tuple):
            game.resize(*step)
        else:
            action = {"=": game.type, "+": game.press}.get(step[0])
            action(step[1:]) if action else game.click(step)


def monkey(game, seed):
    player = Player(seed)
    while game.tick < MONKEY_TICKS and not game.over:
        with suppress(NoSuchWidgetError):
            player.next_action(game).do(game)


def record():
    OUT.mkdir()
    ends = {}
    for name, args in SCENES.items():
        stored = f"0.1/replays/{name}.replay"
        ends[stored] = end_of(Game.load_replay(HERE / stored))
        for how, play, argument in (
            ("clicks", click, CLICKS[name]),
            ("monkey", monkey, MONKEY_SEEDS[name]),
        ):
            with tempfile.TemporaryDirectory() as scratch:
                recipe = recipe_for(name, args, 7)
                game = Game._with_disks(recipe, ScratchDisk(Path(scratch)), MemoryDisk())
                play(game, argument)
            game.save_replay(HERE / (file := f"{OUT.name}/{name}-{how}.replay"))
            ends[file] = end_of(game)
    lines = (f"{json.dumps(file)}: {json.dumps(end)}" for file, end in ends.items())
    (OUT / "ends.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record()
