"""Play each game for a moment and photograph it, for the menu's cards and for the manual."""

import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygame
from manual.pictures import image_of, make_pictures

from tickwright import Box, Game

ROOT = Path(__file__).resolve().parents[1]
PICTURES = ROOT / "docs" / "pictures"
CARD = 300, 197


def answer(game: Game, *answers: object) -> None:
    for text in answers:
        game.type(str(text))
        game.press("enter")


def play(game: Game, keys: str, pause: int = 0) -> None:
    for key in keys.split():
        game.press(key)
        game.step(pause)


def posed() -> Iterator[tuple[str, Game, tuple[float, float, float]]]:
    """Each with the part for its card: the left, the top and the width."""
    game = Game("carnival")
    game.step(10)
    yield "carnival", game, (190, 0, 610)

    game = Game("crawl", "demo")
    play(game, "1 enter right 1 enter up right l 1", 20)
    yield "crawl", game, (168, 13, 460)

    game = Game("plotter")
    answer(game, "·")
    for x in range(2, 60):
        answer(game, "~", x, round(17.5 + 1.4 * math.sin(x / 2.5)))
    for y in range(3, 12):
        for x in range(29 - (y - 3), 31 + (y - 3) * 3 // 2):
            answer(game, "|" if x == 29 else "#", x, y)
    for y in (13, 14, 15):
        for x in range(y + 4, 59 - y):
            answer(game, "=", x, y)
    answer(game, "|", 29, 12, "☀", 46, 4, "v", 13, 4, "v", 16, 6)
    yield "plotter", game, (184, 72, 668)

    game = Game("ouija", seed=3)
    play(game, "space " * 31)
    game.step(40)
    yield "ouija", game, (10, 6, 940)

    game = Game("wizards")
    answer(game, 2)
    game.step(52)
    yield "wizards", game, (200, 116, 600)


def save(picture: pygame.Surface, path: Path) -> None:
    image_of(picture).save(path, optimize=True)


def card(game: Game, part: tuple[float, float, float], density: int) -> pygame.Surface:
    """Drawn at its own resolution, and so as sharp as the scene is."""
    zoom = CARD[0] * density / part[2]
    width, height = game.frame.size
    picture = game.screenshot((round(width * zoom), round(height * zoom)))
    area = Box(round(part[0] * zoom), round(part[1] * zoom), CARD[0] * density, CARD[1] * density)
    return picture.subsurface(area)


def film() -> None:
    game = Game("crawl", "demo")
    game.step(20)
    play(game, "1 enter right 1 enter up 1 enter right 1", 14)
    play(game, "enter", 46)
    play(game, "enter 1 enter down 1 enter right 1", 14)
    play(game, "enter", 70)
    play(game, "enter 1 enter", 14)
    game.step(150)
    with tempfile.TemporaryDirectory() as scratch:
        game.save_replay(replay := Path(scratch, "film.replay"))
        command = [sys.executable, "-m", "tickwright", "replay", str(replay), "--gif"]
        subprocess.run([*command, str(PICTURES / "crawl.gif")], cwd=ROOT, check=True)


def main() -> None:
    for name, game, part in posed():
        for suffix, density in (("", 1), ("@2x", 2), ("-large", 4)):
            save(card(game, part, density), ROOT / "images" / "menu" / f"{name}{suffix}.png")
    menu = Game("menu")
    menu.step()
    save(menu.screenshot(), PICTURES / "menu.png")
    film()
    make_pictures()


if __name__ == "__main__":
    main()
