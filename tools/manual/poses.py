"""The input that brings each tutorial step and each gallery example to the moment of its picture."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from tickwright import Game
from tickwright.events import MouseMove

from .tutorial import steps, write_folder

GALLERY = Path(__file__).resolve().parents[2] / "examples" / "gallery"


def chase_stars(game: Game, until: Callable[[], object]) -> None:
    while not until():
        hero, *things = game.scene.objects
        stars = [thing for thing in things if type(thing).__name__ == "Star" and thing.y < hero.y]
        if stars and abs(stars[0].x - hero.x) > 12:
            game.hold("right" if stars[0].x > hero.x else "left", 3)
        else:
            game.step()


def pose_step(game: Game, number: int) -> None:
    scene = game.scene
    match number:
        case 1 | 2:
            game.step()
        case 3:
            game.hold("right", 30)
        case 4:
            game.hold("left", 25)
        case 5:
            game.step(70)
        case 6:
            game.step(170)
        case 7 | 9:
            chase_stars(game, lambda: scene.score == 3)
            game.step(8)
        case 8:
            chase_stars(game, lambda: scene.score == 4)
            game.rewind(3)
        case 10 | 11 | 12:
            chase_stars(game, lambda: scene.lives <= 0)
            game.step(30)
        case 13 | 17:
            chase_stars(game, lambda: scene.score == 5)
            game.step(12)
        case 14:
            scene.lives = 0
            game.step(30)
        case 15:
            game.hold("left", 110)
        case 16:
            chase_stars(game, lambda: scene.lives < 3)
            game.rewind(4)


def tutorial_games(numbers: list[int]) -> Iterator[tuple[int, Game]]:
    files = steps()
    for number in numbers:
        with tempfile.TemporaryDirectory() as folder:
            game = Game(write_folder(files[number], Path(folder)), seed=3)
            pose_step(game, number)
            yield number, game


def pose_example(game: Game, name: str) -> None:
    match name:
        case "text_styles" | "conversation":
            game.step(180)
        case "image_styles":
            game.step(8)
        case "walking":
            game.hold("right", 22)
            game.hold("down", 1)
        case "shooting":
            for y in (66, 216, 366):
                game.click(560, y)
                game.step(11)
        case "jumping":
            game.key_down("right")
            game.step(14)
            game.hold("space", 17)
        case "walk_cycle":
            game.hold("right", 15)
            game.rewind(1)
        case "xylophone":
            game.press("5")
        case "fireworks":
            for place in ((170, 150), (400, 110), (540, 210)):
                game.click(*place)
                game.step(6)
            game.step(24)
        case "scrolling":
            game.hold("right", 130)
        case "pause_menu" | "options_screen":
            game.step(200)
            game.press("escape")
        case "levels":
            game.hold("right", 99)
            game.step(60)
        case "high_scores":
            for player, presses in (("Fox", 17), ("Badger", 23), ("Owl", 12), ("Hare", 28)):
                for _ in range(presses):
                    game.press("space")
                game.step_until(lambda: len(game.scenes) == 2)
                game.type(player)
                game.press("enter")
            game.step()
        case "inventory":
            game.step()
            for cell, item in enumerate(("key", "heart")):
                game.drag(item, game.scene.bag_box.cell_box(cell).center)
            game.step()
        case "hit_feedback":
            game.click(384, 345)
            game.step(16)
        case "snake":
            while len(game.scene.body) < 7:
                (x, y), (to_x, to_y) = game.scene.body[0], game.scene.food
                game.press("right" if to_x > x else "left" if to_x < x else "down")
                game.press("down" if to_y > y else "up" if to_y < y else "space")
                game.step(5)
            game.rewind(110)
        case "tiled_level":
            game.key_down("right")
            game.step(22)
            game.hold("space", 44)
            game.hold("space", 14)
        case "slopes":
            game.hold("right", 42)
            game.step(50)
        case "torchlight":
            game.send(MouseMove(350, 220))
            game.step()
        case "pathfinding":
            game.click(650, 80)
        case "fog_of_war":
            for key in ["right"] * 7 + ["up"] * 2 + ["right"]:
                game.press(key)
        case "crate_stack":
            game.step(10)
            game.press("space")
            game.step(36)
        case _:
            game.step(30)


def gallery_games() -> Iterator[tuple[str, Game]]:
    for file in sorted(GALLERY.glob("*.py")):
        if not file.name.startswith("test_"):
            game = Game(file)
            pose_example(game, file.stem)
            yield file.stem, game
