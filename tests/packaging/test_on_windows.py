"""A real window and a real executable on Windows, driven through its own API."""

import ctypes
import os
import shutil
import subprocess
import sys
from ctypes import wintypes
from pathlib import Path

import pytest

from desktop import eventually
from helpers import saves_in, tickwright, write

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
WM_CLOSE, WM_KEYDOWN, WM_KEYUP, VK_ESCAPE = 0x10, 0x100, 0x101, 0x1B
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
GAME = """
    from tickwright import Scene
    class Probe(Scene):
        title, size, background = "Probe ж", (200, 100), "navy"
        def update(self, engine):
            engine.draw_text("Hello", 10, 10)
            if engine.keys.pressed("r"):
                engine.storage.save("seen", True)
                self.title = "Right"
            if engine.keys.pressed("escape"):
                raise ValueError("жук")
        async def text_mode(self, engine):
            engine.storage.save("seen", "asking")
            engine.say(f"Hello, {await engine.ask('Name?')}!")
"""


def press_until(key, title):
    """Gives the window of that title. The game's first may be one that only tries the GPU."""
    user = ctypes.windll.user32

    def attempt():
        if game := user.FindWindowW(None, "Probe ж"):
            for message in WM_KEYDOWN, WM_KEYUP:
                user.PostMessageW(game, message, key, user.MapVirtualKeyW(key, 0) << 16 | 1)
        return user.FindWindowW(None, title)

    return eventually(attempt, 90)


def texts_in(handle):
    found, user = [], ctypes.windll.user32

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def note(child, _):
        user.GetWindowTextW(child, text := ctypes.create_unicode_buffer(4096), 4096)
        found.append(text.value)
        return True

    user.EnumChildWindows(handle, note, 0)
    return "\n".join(found)


@pytest.fixture
def start(tmp_path):
    started = []

    def run(*command, **options):
        env = os.environ | saves_in(tmp_path / "saves")
        started.append(subprocess.Popen(command, cwd=tmp_path, env=env, **options))
        return started[-1]

    yield run
    # A bundle's game runs in a child process.
    subprocess.run(["taskkill", "/f", "/im", "probe.exe"], **PIPES)
    for process in started:
        with process:
            process.kill()


def test_a_window_takes_keys_saves_and_closes(tmp_path, start):
    write(tmp_path / "probe.py", GAME)
    process = start(sys.executable, "-m", "tickwright", "play", "probe.py", **PIPES)
    ctypes.windll.user32.PostMessageW(press_until(ord("R"), "Right"), WM_CLOSE, 0, 0)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 0)
    assert list(tmp_path.glob("saves/tickwright/probe-*/save-seen.json"))


@pytest.mark.skipif(not os.environ.get("TICKWRIGHT_BUNDLE"), reason="slow: set TICKWRIGHT_BUNDLE=1")
def test_an_executable_plays_has_streams_and_shows_its_crash(tmp_path, start):
    write(tmp_path / "probe.py", GAME)
    done = tickwright("bundle", "probe.py", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (tmp_path / "probe.py").unlink()
    game = tmp_path / "dist/probe.exe"
    if "WINEPREFIX" in os.environ:  # Wine's own lacks what NumPy needs.
        shutil.copyfile(Path(sys.prefix, "ucrtbase.dll"), game.with_name("ucrtbase.dll"))
    said = start(game, "--text", **PIPES).communicate("Zoë\n".encode(), timeout=120)[0]
    assert "Hello, Zoë!" in said.decode()

    (save := tmp_path / "saves/tickwright/probe/save-seen.json").unlink()
    with_no_streams = start(game, "--text", creationflags=subprocess.DETACHED_PROCESS)
    eventually(save.exists, 90)
    with pytest.raises(
        subprocess.TimeoutExpired
    ):  # It waits for an answer, in a console of its own.
        with_no_streams.wait(3)

    process = start(game, creationflags=subprocess.DETACHED_PROCESS)
    box = press_until(VK_ESCAPE, "probe")
    (replay,) = tmp_path.glob("saves/tickwright/probe/crashes/*.replay")
    text = eventually(lambda: texts_in(box))
    assert "ValueError: жук" in text and replay.name in text
    ctypes.windll.user32.PostMessageW(box, WM_CLOSE, 0, 0)
    assert process.wait(60) == 1
