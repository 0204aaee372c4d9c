"""The input of the frozen games."""

from pathlib import Path

from tickwright.events import PadAdded, Paste, Wheel

HERE = Path(__file__).parent


def calls(game):
    game.hold("right", 40)
    game.press("space")
    game.step(20)
    yield "plain"
    game.send(PadAdded())
    game.press("pad:a")
    game.click(100, 100)
    game.press("s")
    game.step(30)
    game.press("c")
    game.hold("left", 90)
    yield "zoomed"
    game.press("p")
    game.step(70)
    yield "paused"
    game.press("p")
    game.step(45)


def words(game):
    game.step(61)
    game.click("Note")
    game.type("ap")
    game.step(60)
    game.press("tab")
    game.send(Paste(" and a very long tail, AVAVAV, " * 4))
    game.press("shift+left")
    game.step(60)
    game.press("enter")
    game.click("Row 2 Row 2 ")
    game.send(Wheel(-1))
    game.press("f1")
    game.press("enter")
    game.step(60)
    for name in ("note.txt", "no/such/folder.txt"):
        game.type(name)
        game.press("enter")
        game.click("Ask")
    game.type("note.txt")
    game.press("enter")
    game.click("Restyle")
    game.resize(700, 500)
    game.click("Tell")
    game.step(60)
    game.click("No")
    game.step(60)
    yield from ()


def yard(game):
    game.hold("right", 65)
    yield "loaded"
    game.press("d")
    game.press("h")
    game.hold("right", 65)
    yield "edited"


PLAYS = {"calls": calls, "words": words, "yard": yard}
