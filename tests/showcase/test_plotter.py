import pytest

from helpers import answer, tickwright
from scenes.plotter import Plotter
from scenes.plotter.palette import CHARACTERS
from scenes.plotter.sheet import AREA, box_of
from tickwright import Game
from tickwright._cli.main import main

NOT_ONE = "Error: input was not a single character.  Please try again."


def plotting(*answers):
    game = Game(Plotter)
    for text in answers:
        answer(game, text)
    return game, game.scenes[0].board


def test_the_dialogue_on_a_terminal():
    typed = ["", " ", "\t", "🇩🇪", "1_0", "61", " 60 ", "0", "20", "x", "60", "20", "half", "h", "1"]
    done = tickwright("play", "plotter", "--text", stdin="\n".join(typed))
    lines = done.stdout.split("\n")
    assert lines[:4] == [
        "This program plots a series of characters on a 60x20 grid.",
        "Enter the board's background character: ",
        NOT_ONE,
        "Enter the board's background character: ",
    ]
    assert [line for line in lines if line.startswith("Error")] == [
        NOT_ONE,
        NOT_ONE,
        "Error: input was not an integer. Please try again.",
        "Error: input was not between 1 and 60. Please try again.",
        "Error: input was not between 1 and 20. Please try again.",
        NOT_ONE,
    ]
    assert lines[-21:] == [" " * 60] * 19 + [" " * 59 + "🇩🇪", ""]
    assert (done.returncode, tickwright("play", "plotter", "--text").returncode) == (0, 1)


@pytest.mark.parametrize(
    ("text", "is_one"), [("e\u0301", True), ("👨‍👩‍👧", True), ("\u200b", False)]
)
def test_what_a_character_is(text, is_one):
    game, board = plotting(text)
    assert (board.background == text) is is_one
    assert (NOT_ONE in game.frame.texts) is not is_one


def test_the_board_fills_in_and_no_prompt_covers_it():
    game, _ = plotting(".", "#", "2", "1", "#", "9" * 5000)
    assert ".#" + "." * 58 in game.frame.texts
    assert AREA.bottom < game.scene.panel.box.y < game.scene.panel.box.bottom < game.frame.size[1]


def test_clicks_cancel_undo_copy_and_save(make_game, tmp_path):
    game = make_game(Plotter)
    board = game.scenes[0].board
    answer(game, ".")
    answer(game, "a")
    game.click(*box_of((3, 4)).center)
    game.click(*box_of((60, 20)).center)
    answer(game, "b")
    answer(game, "c")
    game.click("Cancel")
    assert board.tokens == [("a", 3, 4), ("b", 60, 20)]
    game.press("ctrl+z")
    game.click("Cancel")
    assert (len(game.scenes), board.tokens) == (1, [("a", 3, 4)])
    game.click("Copy")
    game.click("Save")
    answer(game, "no/plot.txt")
    assert "Unable to save: No such file or directory." in game.frame.texts
    answer(game, "plot.txt")
    assert (tmp_path / "plot.txt").read_text() == game.clipboard == board.text()
    assert board.text().split("\n")[3] == "..a" + "." * 57
    game.press("escape")
    assert game.over


def test_undo_drops_a_half_entered_point_first():
    game, board = plotting(".", "a", "1", "1", "b", "2")
    game.click("Undo")
    assert len(board.tokens) == 1
    game.click("Undo")
    assert len(board.tokens) == 0


def test_enter_alone_replaces_no_earlier_plot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for background in ".#":
        game, _ = plotting(background)
        for key in ("ctrl+s", "enter") * 2:
            game.press(key)
    saved = {path.name: path.read_text()[0] for path in tmp_path.iterdir()}
    assert saved == {"plot.txt": ".", "plot-2.txt": "#"}


def test_the_name_of_a_file_that_cannot_be_read_is_never_offered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plot.txt").write_bytes(b"\xff\xfe\x00\xd8a")
    (tmp_path / "plot-2.txt").mkdir()
    game, _ = plotting(".")
    for offered in ("plot-3.txt", "plot-4.txt"):
        game.press("ctrl+s")
        assert game.scene.field.text == offered
        game.press("enter")
        (tmp_path / offered).write_bytes(b"\xff\xfe\x00\xd8a")


def test_by_mouse_alone_on_a_monospace_board(monkeypatch):
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", "")
    game, board = plotting()
    assert main(["fonts", CHARACTERS.strip()]) == 0
    for label in ("Space", "#"):
        game.click(label)
    game.click(*box_of((3, 4)).center)
    game.click(*box_of((5, 6)).center)
    game.click("@")
    assert (board.background, board.tokens) == (" ", [("#", 3, 4), ("@", 5, 6)])
    rows = [call for call in game.frame._commands() if len(getattr(call, "text", "")) == 60]
    assert [call.font for call in rows] == ["mono"] * 20
