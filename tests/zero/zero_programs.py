"""Small Pygame Zero programs in a scratch folder, with a few files of art and sound."""

import textwrap
import wave

import pygame

from helpers import solid, write
from tickwright import Game

RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)


def write_program(folder, source, name="game.py"):
    """The screen is 100 by 80 unless the program says otherwise."""
    if not (folder / "images").exists():
        (folder / "images").mkdir(parents=True)
        flag = solid((20, 10), "red")
        flag.fill("green", (10, 0, 10, 10))
        pygame.image.save(flag, folder / "images/flag.png")
        pygame.image.save(solid((4, 4), "blue"), folder / "images/dot.png")
        pygame.image.save(solid((100, 80), "navy"), folder / "images/sky.png")
        for file, seconds in (("sounds/pop", 0.25), ("music/one", 0.5), ("music/two", 0.25)):
            (folder / file).parent.mkdir(exist_ok=True)
            with wave.open(str(folder / f"{file}.wav"), "wb") as sound:
                sound.setparams((1, 1, 8000, 0, "NONE", ""))
                sound.writeframes(bytes(int(8000 * seconds)))
    source = textwrap.dedent(source).lstrip("\n")
    if "WIDTH" not in source:
        source = "WIDTH, HEIGHT = 100, 80; Actor\n" + source
    return write(folder / name, source)


def play(folder, source, ticks=1, seed=0):
    game = Game(write_program(folder, source), seed=seed)
    game.step(ticks)
    return game


def built_ins(folder):
    """A game that does nothing, and its built-ins for a test to use between ticks."""
    game = play(folder, "import pgzero.builtins as zero", ticks=0)
    return game, game.scene.zero
