import os
import subprocess
import sys

import pygame
import pytest

from helpers import pixels, solid, tickwright, write
from tickwright._base.errors import UsageError
from tickwright._packaging import bundling, contents
from tickwright._packaging.references import with_references
from tickwright._packaging.sources import files_in
from tickwright._project.reloading import NotingDisk, stamps
from tickwright._render.software.pictures import mismatch

EXTRA = """
        import fractions
        from tickwright.particles import Particles
        engine.draw_text(f"مرحبا {fractions.Fraction(1, 3)} {Particles().count}", 20, 300)
        engine.storage.save("runs", engine.tick)
        from tickwright.animation import Animation
        from tickwright.tiled import TileMap
        TileMap.load(engine, "maps/level.tmx").draw(engine)
        engine.draw(Animation.aseprite(engine, "images/sheet.json").image, 60, 20)
        engine.draw_text("A", 80, 20, font="fonts/tiny.fnt", size=8)
        engine.draw("../art/photo.jpg", 100, 20)
        engine.draw_text(engine.storage.read_text(engine.folder / "old.txt"), 20, 340, font="mono")
        engine.draw_text("あいうえお。かきくけこ", 20, 380, width=90)
        assert engine.tick < 130
"""
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    <properties><property name="tune" type="file" value="../../art/r&amp;b.ogg"/></properties>
    <tileset firstgid="1" source="{}"/>
    <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"""


def with_art_outside(game):
    """Gives the files outside the game's folder that it needs."""
    art = game.parent / "art"
    write(game / "maps/level.tmx", MAP.format("../../art/tiles.tsx"))
    write(
        art / "tiles.tsx", '<tileset tilewidth="8" tileheight="8"><image source="t.png"/></tileset>'
    )
    write(
        game / "images/sheet.json",
        '{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}], '
        '"meta": {"image": "../../art/s.png"}}',
    )
    write(
        game / "fonts/tiny.fnt",
        """\
        info size=8
        common lineHeight=8 base=8
        page id=0 file="../../art/f.png"
        char id=65 x=0 y=0 width=8 height=8 xadvance=8
        """,
    )
    for name in ("t.png", "s.png", "s@2x.png", "f.png", "photo.jpg"):
        pygame.image.save(solid((16, 16) if "@" in name else (8, 8), "orange"), art / name)
    write(art / "r&b.ogg", "")
    needed = set(art.iterdir())
    write(art / "contract.txt", "")
    (game / "old.txt").write_bytes("Café crème, déjà vu à Noël".encode("cp1252"))
    return needed


@pytest.mark.skipif(not os.environ.get("TICKWRIGHT_BUNDLE"), reason="slow: set TICKWRIGHT_BUNDLE=1")
def test_a_bundle_runs_from_another_folder_with_no_python(tmp_path, desktop):
    game, elsewhere = tmp_path / "work/game", tmp_path / "elsewhere"
    tickwright("new", game)
    with_art_outside(game)
    with open(game / "scenes/meadow.py", "a", encoding="utf-8") as file:
        file.write(EXTRA)
    flags = ["--seed", "1", "--ticks", "5", "--screenshot"]
    tickwright("--headless", *flags, tmp_path / "expected.png", cwd=game)
    done = tickwright("bundle", cwd=game)
    assert done.returncode == 0, done.stderr
    elsewhere.mkdir()
    (game / "dist/game").rename(elsewhere / "game")
    game.parent.rename(tmp_path / "gone")
    env = {"PATH": "", "DISPLAY": desktop.env["DISPLAY"], "HOME": str(elsewhere)}
    subprocess.run(
        [elsewhere / "game", *flags, "seen.png"], cwd=elsewhere, env=env, check=True, timeout=60
    )
    assert pixels(pygame.image.load(elsewhere / "seen.png")) == pixels(
        pygame.image.load(tmp_path / "expected.png")
    )
    assert (elsewhere / ".local/share/tickwright/game/save-runs.json").exists()
    command = [elsewhere / "game", "--renderer", "gpu", *flags, "gpu.png"]
    subprocess.run(command, cwd=elsewhere, env=env, check=True, timeout=60)
    assert (
        mismatch(elsewhere / "gpu.png", pygame.image.load(elsewhere / "seen.png"), 64, 999) is None
    )
    command = [elsewhere / "game", "--headless", "--ticks", "130"]
    said = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60).stderr
    assert said.count('  File "') == 1 and "meadow.py" in said, said


def test_what_maps_sheets_fonts_and_code_name_is_taken_from_outside(tmp_path):
    game = tmp_path / "game"
    needed = with_art_outside(game)
    write(game / "main.py", 'A, B, C = f"../art/pho{0}", "../", "../art/../.."')
    files = with_references(contents.of_folder(game, game / "dist"))
    assert {file for file in files if game not in file.parents} == needed
    home = contents.copy_in(files, game, tmp_path / "copies")
    assert (home / "maps/../../art/t.png").is_file()


def test_a_tileset_named_by_its_whole_path_is_refused(tmp_path):
    game = tmp_path / "game"
    with_art_outside(game)
    level = write(game / "maps/level.tmx", MAP.format(tmp_path / "art/tiles.tsx"))
    with pytest.raises(UsageError, match=r"level\.tmx names .*tiles\.tsx by its whole path"):
        contents.copy_in(with_references([level]), game, tmp_path / "copies")


def test_the_trial_reports_a_crash_after_the_first_tick(tmp_path):
    code = """
        from tickwright import Scene
        class Late(Scene):
            def update(self, engine):
                if engine.tick == 90: engine.draw("lost.png", 0, 0)
    """
    command = [sys.executable, "-m", "tickwright", "play", str(write(tmp_path / "late.py", code))]
    with pytest.raises(UsageError, match=r"(?s)not kept.*no image 'lost\.png'"):
        bundling._try_out(command, tmp_path)


def test_a_single_file_takes_only_what_it_needs(tmp_path):
    for name in ("rules.py", "diary.txt", "other.py", "hero.png", "sounds/a.wav"):
        write(tmp_path / name, "")
    main = write(tmp_path / "snake.py", "import rules, json\nHERO = 'hero.png'")
    files = contents.needed_with(contents.imported_by([main], tmp_path), tmp_path)
    names = [path.relative_to(tmp_path).as_posix() for path in files]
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
