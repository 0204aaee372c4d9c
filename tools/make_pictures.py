"""Play each scene for a moment and photograph it, for the menu's cards and the README."""

import math
from collections.abc import Iterator
from pathlib import Path

import pygame

from tickwright import Game

ROOT = Path(__file__).resolve().parents[1]
CARD = 640, 420


def answer(game: Game, *answers: object) -> None:
    for text in answers:
        game.type(str(text))
        game.press("enter")


def posed() -> Iterator[tuple[str, Game]]:
    game = Game("carnival")
    game.step(44)
    yield "carnival", game

    game = Game("crawl", "ministry")
    game.resize(1036, 680)
    for key in ("right", "left", "left", "right", "up", "l"):
        game.press(key)
    game.step(10)
    yield "crawl", game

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
    answer(game, "|", 29, 12, "☀", 52, 4, "v", 9, 4, "v", 12, 6)
    yield "plotter", game

    game = Game("ouija", seed=3)
    for _ in range(31):
        game.press("space")
    game.step(40)
    yield "ouija", game

    game = Game("wizards")
    answer(game, 2)
    game.step(45)
    yield "wizards", game


def card(game: Game) -> pygame.Surface:
    """The whole scene, on its own background."""
    picture, sheet = game.screenshot(), pygame.Surface(CARD)
    sheet.fill(picture.get_at((0, 0)))
    area = picture.get_rect().fit(sheet.get_rect())
    sheet.blit(pygame.transform.smoothscale(picture, area.size), area)
    return sheet


def main() -> None:
    for name, game in posed():
        pygame.image.save(card(game), ROOT / "images" / "menu" / f"{name}.png")
    menu = Game("menu")
    menu.step()
    pygame.image.save(menu.screenshot(), ROOT / "docs" / "pictures" / "menu.png")


if __name__ == "__main__":
    main()
