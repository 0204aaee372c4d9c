"""The scenes look different from release 0.1's, and its replays of them still end alike."""

import json

import pytest
from PIL import Image

from compatibility.plays import HERE
from compatibility.showcase_ends import end_of
from helpers import ROOT
from tickwright import Game
from tickwright._cli.main import main
from tickwright._hosts import window

ENDS = json.loads((HERE / "0.1-showcase/ends.json").read_text())


@pytest.mark.parametrize("file", ENDS)
def test_it_plays_to_the_same_end(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert end_of(Game.load_replay(HERE / file, game=ROOT)) == ENDS[file]
    assert list(tmp_path.iterdir()) == []


def test_the_replay_command_shows_one_to_its_end(monkeypatch, capsys):
    """The Crawl now loads the settings, and reads a file before saving over it."""
    file, ends = "0.1-showcase/crawl-clicks.replay", []

    def hurry(pump):
        now = 0
        while pump(now := now + 1) is not None:
            pass
        ends.append(end_of(Game(pump.__self__.session)))

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(window, "drive", hurry)
    assert main(["replay", str(HERE / file), "--game", str(ROOT)]) == 0
    assert ends == [ENDS[file]]
    assert "The game has changed since the recording" in capsys.readouterr().out


def test_the_replay_command_films_one_to_its_end(tmp_path):
    file, gif = "0.1/replays/wizards.replay", tmp_path / "a.gif"
    assert main(["replay", str(HERE / file), "--game", str(ROOT), "--gif", str(gif)]) == 0
    with Image.open(gif) as film:
        milliseconds = sum(film.seek(n) or film.info["duration"] for n in range(film.n_frames))
    assert milliseconds == -(-ENDS[file][0] // 3) * 50
