import io

import pytest

from helpers import write
from tickwright._cli.main import main

SOURCE = """
    from tickwright import Scene
    from tickwright.widgets import Dialog
    class Town(Scene):
        async def text_mode(self, engine):
            engine.say(await engine.push(PUSHED))
    class Shop(Scene):
        async def text_mode(self, engine):
            engine.pop(await engine.ask(""))
    class Alley(Scene):
        async def text_mode(self, engine):
            engine.say("Empty")
"""


@pytest.mark.parametrize(
    ("pushed", "status", "said"),
    [
        ("Shop()", 0, "pears\n"),
        ("Alley()", 0, "Empty\nNone\n"),
        ("Dialog('Sure?')", 2, "Dialog can't be played with --text"),
    ],
)
def test_a_pushed_scene_plays_its_own_text_mode(
    tmp_path, monkeypatch, capsys, pushed, status, said
):
    monkeypatch.setattr("sys.stdin", io.StringIO("pears\n"))
    file = write(tmp_path / "town.py", SOURCE.replace("PUSHED", pushed))
    assert main(["play", str(file), "--text"]) == status
    assert "".join(capsys.readouterr()).startswith(said)
