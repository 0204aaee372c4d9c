"""What the export refuses, and what it takes along."""

import subprocess
import sys
import urllib.request
import venv

from helpers import tickwright, write
from tickwright._packaging.web import fetching, runtime

SCENE = "from tickwright import Scene\nclass Mine(Scene):\n    def update(self, engine): {}\n"


def test_what_a_browser_lacks_is_refused_with_its_file_and_line(tmp_path):
    write(tmp_path / "mine.py", SCENE.format("pass") + "import helper\n")
    source = """\
        import pygame as pg, json, numpy
        from pygame.math import Vector2
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            from pygame import Surface
        try:
            import winreg
        except ImportError:
            pass
        def later(picture: pg.Surface):
            pg.Rect(0, 0, 1, 1), pg.math.Vector2.dot, pg.Color.from_hsva
            pg.transform.flip(picture, True, True)
            from pygame import Vector3
            from PIL import Image
            import tkinter
            import tickwright.physics
    """
    write(tmp_path / "helper.py", source)
    write(tmp_path / "unused.py", "import pygame; pygame.init()")
    done = tickwright("bundle", "--web", "mine.py", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "dist").exists()) == (1, False)
    lines = done.stderr.splitlines()[1:]
    names = "transform.flip", "Vector3", "PIL", "tkinter", "pymunk"
    for number, (line, name) in enumerate(zip(lines, names, strict=True), 12):
        assert f"helper.py, line {number}: " in line and name in line


def test_a_pygame_zero_program_that_needs_a_surface_is_refused(tmp_path):
    write(tmp_path / "zero.py", "WIDTH = 99\ndef draw():\n    screen.surface.set_at((1, 1), 'red')")
    assert "zero.py, line 3" in tickwright("bundle", "--web", "zero.py", cwd=tmp_path).stderr


def test_a_game_that_fails_only_on_pyodide_is_not_exported(tmp_path):
    write(
        tmp_path / "mine.py", SCENE.format("import sys; assert sys.platform != 'emscripten', 'oh'")
    )
    done = tickwright("bundle", "--web", "mine.py", cwd=tmp_path)
    assert done.returncode == 1 and "AssertionError: oh" in done.stderr and "line 3" in done.stderr


def test_a_package_of_plain_python_is_taken_along(export, visit, tmp_path):
    write(tmp_path / "mine.py", SCENE.format("import iniconfig; print(iniconfig.__name__)"))
    visit(export(tmp_path, "mine.py")).until_printed("iniconfig")


def test_serving_replaces_an_earlier_export_but_no_other_folder(tmp_path):
    write(tmp_path / "mine.py", SCENE.format("pass"))
    notes = write(tmp_path / "dist/mine-web/notes.txt", "mine")
    assert "is no earlier export" in tickwright("bundle", "--web", "mine.py", cwd=tmp_path).stderr
    notes.rename(notes.with_name("licences.txt"))
    command = [sys.executable, "-m", "tickwright", "bundle", "--web", "--serve", "mine.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if "http://" in line).split()[3]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{address}licences.txt") as response:
                assert b"NumPy Developers" in response.read()
        finally:
            server.kill()


def test_the_pip_that_comes_with_python_can_fetch_the_packages(tmp_path, monkeypatch):
    venv.create(tmp_path / "old", with_pip=True)
    monkeypatch.setattr(fetching, "_pip", lambda: [str(tmp_path / "old/bin/pip")])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert any(runtime.installed("numpy").glob("numpy/_core/*wasm*.so"))
