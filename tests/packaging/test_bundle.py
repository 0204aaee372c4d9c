import os
import subprocess

import pygame
import pytest

from helpers import pixels, tickwright, write
from tickwright._packaging.sources import files_in
from tickwright._project.reloading import NotingDisk, stamps

EXTRA = """
        import fractions
        from tickwright.particles import Particles
        engine.draw_text(f"مرحبا {fractions.Fraction(1, 3)} {Particles().count}", 20, 300)
        engine.storage.save("runs", engine.tick)
"""


@pytest.mark.skipif(not os.environ.get("TICKWRIGHT_BUNDLE"), reason="slow: set TICKWRIGHT_BUNDLE=1")
def test_a_bundle_runs_from_another_folder_with_no_python(tmp_path, desktop):
    game, elsewhere = tmp_path / "game", tmp_path / "elsewhere"
    tickwright("new", game)
    with open(game / "scenes/meadow.py", "a", encoding="utf-8") as file:
        file.write(EXTRA)
    flags = ["--seed", "1", "--ticks", "5", "--screenshot"]
    tickwright("--headless", *flags, tmp_path / "expected.png", cwd=game)
    done = tickwright("bundle", cwd=game)
    assert done.returncode == 0, done.stderr
    elsewhere.mkdir()
    (game / "dist/game").rename(elsewhere / "game")
    game.rename(tmp_path / "gone")
    env = {"PATH": "", "DISPLAY": desktop.env["DISPLAY"], "HOME": str(elsewhere)}
    subprocess.run(
        [elsewhere / "game", *flags, "seen.png"], cwd=elsewhere, env=env, check=True, timeout=60
    )
    assert pixels(pygame.image.load(elsewhere / "seen.png")) == pixels(
        pygame.image.load(tmp_path / "expected.png")
    )
    assert (elsewhere / ".local/share/tickwright/game/save-runs.json").exists()


def test_a_single_file_takes_only_what_it_needs(tmp_path):
    from tickwright._packaging.bundling import _of_one_file

    for name in ("rules.py", "diary.txt", "other.py", "hero.png", "sounds/a.wav"):
        write(tmp_path / name, "")
    main = write(tmp_path / "snake.py", "import rules, json\nHERO = 'hero.png'")
    names = [path.relative_to(tmp_path).as_posix() for path in _of_one_file(main)]
    assert names == ["hero.png", "rules.py", "snake.py", "sounds/a.wav"]


def test_assets_with_the_names_of_clutter_are_bundled_and_watched(tmp_path):
    game = ["pyproject.toml", "images/buildings/a.tga", "images/site/b.png", "sounds/c.opus"]
    game += ["maps/districts/d.tmx", "maps/test_level.tmx"]
    clutter = ["build/a.py", "dist/a.py", "site/a.png", "tests/a.png", "test_a.py", ".git/a.py"]
    clutter += ["test_a.replay", "env/pyvenv.cfg", "env/a.py", "scenes/__pycache__/a.pyc", ".a.py"]
    for name in game + clutter:
        write(tmp_path / name, "")
    expected = {tmp_path / name for name in game}
    assert set(files_in(tmp_path)) == expected
    assert set(stamps(tmp_path, NotingDisk())) == set(map(str, expected))
