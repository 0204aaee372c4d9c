"""What was written or stored with release 0.1 still works."""

import json
import shutil
import sys
from itertools import product

import numpy
import pygame
import pytest

from compatibility.api import surface
from compatibility.plays import HERE, PLAYS
from helpers import ROOT, saves_in, skip_unless_linux, tickwright, write
from tickwright import Game
from tickwright._cli.main import main

RELEASE = HERE / "0.1"
REPLAYS = sorted(path.stem for path in RELEASE.glob("replays/*.replay"))
RESTYLED = "crawl", "menu", "ouija", "plotter", "wizards"
"""Scenes whose look has changed. test_showcase_replays.py plays theirs to the same end."""
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def home_of(name):
    example = HERE / "released_platformer" if name == "platformer" else ROOT / "examples" / name
    return HERE / "games" if name in PLAYS else example if example.exists() else ROOT


def still_takes(old, new):
    """Whether every call that the old parameters took is taken by the new."""
    by_name = {name: (kind, is_optional) for name, kind, is_optional in new}
    for place, (name, kind, is_optional) in enumerate(old):
        if kind.startswith("VAR_"):
            is_kept = kind in [each[1] for each in new]
        elif kind in POSITIONAL:
            now = new[place] if place < len(new) else ("", "", False)
            is_named_alike = kind == "POSITIONAL_ONLY" or now[:2] == [name, kind]
            is_kept = now[1] in POSITIONAL and is_named_alike and now[2] >= is_optional
        else:
            now = by_name.get(name, ("POSITIONAL_ONLY", False))
            is_kept = now[0] != "POSITIONAL_ONLY" and now[1] >= is_optional
        if not is_kept:
            return False
    added = [each for each in new[len(old) :] if each[0] not in [name for name, _, _ in old]]
    return all(is_optional or kind.startswith("VAR_") for _, kind, is_optional in added)


def test_every_released_name_parameter_and_flag_is_still_taken():
    released, now = json.loads((RELEASE / "api.json").read_text()), surface()
    assert sorted(released.keys() - now.keys()) == []
    changed = [name for name, old in released.items() if old and not still_takes(old, now[name])]
    if sys.version_info >= (3, 12):  # Python itself changed how an enumeration is called.
        changed = [name for name in changed if not name.endswith(".DanceStep")]
    assert changed == []
    for name in ("frame.images", "frame.shapes", "frame.controls", "frame.sounds"):
        assert now[name] == released[name]


def test_the_comparison_of_parameters_sees_a_break():
    old = [["a", "POSITIONAL_OR_KEYWORD", False], ["b", "KEYWORD_ONLY", True]]
    assert still_takes(old, [*old, ["c", "KEYWORD_ONLY", True]])
    assert not still_takes(old, old[:1])
    assert not still_takes(old, [["z", *old[0][1:]], old[1]])
    assert not still_takes(old, [*old, ["c", "KEYWORD_ONLY", False]])


def test_the_released_shooter_s_replay_verifies(monkeypatch):
    """Its stars use NumPy's power, which rounds differently with AVX-512 than where it was made."""
    features = numpy.show_config("dicts")["SIMD Extensions"].get("found", [])
    monkeypatch.setenv("NPY_DISABLE_CPU_FEATURES", " ".join(features))
    file = RELEASE / "replays/shooter.replay"
    assert "Verified" in tickwright("replay", file, "--verify", "--game", home_of("shooter")).stdout


@pytest.mark.parametrize("name", [name for name in REPLAYS if name not in ("shooter", *RESTYLED)])
def test_a_released_replay_verifies(name, capsys):
    if name in ("calls", "words"):
        skip_unless_linux("release 0.1 itself parts from it elsewhere")
    file = RELEASE / "replays" / f"{name}.replay"
    assert main(["replay", str(file), "--verify", "--game", str(home_of(name))]) == 0
    assert "Verified" in capsys.readouterr().out


@pytest.mark.parametrize("name", PLAYS)
def test_a_released_replay_tells_when_its_game_has_changed(name, tmp_path, capsys):
    source = shutil.copytree(HERE / "games", tmp_path / "games") / f"{name}.py"
    text = source.read_text("utf-8")
    write(source, text.replace("tomato", "red").replace("navy", "red").replace("5, 3", "4, 4"))
    file = RELEASE / "replays" / f"{name}.replay"
    assert main(["replay", str(file), "--verify", "--game", str(source)]) == 1
    assert "its checkpoint differs" in capsys.readouterr().out


@pytest.mark.parametrize("name", PLAYS)
def test_a_released_replay_can_be_carried_on_rewound_and_saved_again(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game.load_replay(RELEASE / "replays" / f"{name}.replay", game=HERE / "games")
    before = game.checksum()
    game.step(70)
    game.save_replay("again.replay")
    assert main(["replay", "again.replay", "--verify", "--game", str(HERE / "games")]) == 0
    game.rewind(70)
    assert game.checksum() == before


@pytest.mark.parametrize("name", ["calls", "yard"])
def test_a_released_game_looks_as_it_did(name, make_game):
    game = make_game(HERE / "games" / f"{name}.py", seed=7)
    for moment in PLAYS[name](game):
        kept = pygame.image.load(RELEASE / "pictures" / f"{name}-{moment}.png")
        old, new = (
            pygame.surfarray.array3d(each).astype(int) for each in (kept, game.screenshot())
        )
        is_changed = abs(old - new).max(axis=2) > 2
        # The edges of turned images, lines and polygons are smoothed in another way now.
        beside = (numpy.roll(old, step, (0, 1)) for step in product(range(-2, 3), repeat=2))
        is_edge = numpy.any([(old != each).any(axis=2) for each in beside], axis=0)
        assert not (is_changed & ~is_edge).any(), moment
        assert is_changed.mean() <= (0.01 if name == "calls" else 0), moment


def test_released_saves_load(tmp_path):
    shutil.copytree(RELEASE / "saves", tmp_path / "tickwright/saver")
    write(tmp_path / "pyproject.toml", '[tool.tickwright]\nname = "saver"')
    source = """
        from tickwright import Scene
        class Loader(Scene):
            def start(self, engine):
                print(ascii([engine.storage.load(n, version=2) for n in ("progress", "Slot 1/é")]))
    """
    write(tmp_path / "loader.py", source)
    env = {**saves_in(tmp_path), "SDL_VIDEODRIVER": "dummy"}
    done = tickwright("play", "loader.py", "--ticks", 1, cwd=tmp_path, **env)
    assert done.stdout == "[{'level': 2, 'name': 'Zo\\xeb', 'bag': [1.5, None]}, [True]]\n"


def test_a_released_crawl_save_loads_whole(make_game, tmp_path):
    game = make_game("crawl", RELEASE / "saves/crawl.map")
    game.click("Save")
    game.type("again.map")
    game.press("enter")
    assert (tmp_path / "again.map").read_text() == (RELEASE / "saves/crawl.map").read_text()
    assert "carrying 1\n$;0.5;copper coin" in (tmp_path / "again.map").read_text()


@pytest.mark.parametrize("name", ["odd_values", "old_rules"])
def test_a_released_replay_of_an_unusual_game_verifies(name, capsys):
    """Release 0.1 recorded 70 ticks of each. In the second, it held B for the first 30."""
    if name == "old_rules":
        skip_unless_linux("release 0.1 itself measures text otherwise elsewhere")
    file = RELEASE / f"{name}.replay"
    assert main(["replay", str(file), "--verify", "--game", str(HERE / "games")]) == 0
    assert "Verified" in capsys.readouterr().out
