import shutil
import signal

import pytest

from desktop import eventually
from helpers import pixels, rgb, write

PROBE = """
    from tickwright import Scene
    class Probe(Scene):
        title, size, background = "Probe", (560, 315), "red"
        def update(self, engine):
            engine.fill("red")
            if engine.keys.pressed("ctrl+s"): print("saved")
            if engine.keys.pressed("left"): print("left down")
            if engine.keys.released("left"): print("left up")
            if engine.keys.pressed("m"): print("at", engine.mouse.x, engine.mouse.y)
            if engine.mouse.pressed(): print("click", engine.mouse.x, engine.mouse.y)
"""


@pytest.fixture
def probe(desktop, tmp_path):
    desktop.play("play", write(tmp_path / "probe.py", PROBE))
    eventually(lambda: rgb(desktop.screenshot(), 5, 5) == (255, 0, 0))
    return desktop


def test_the_carnival_plays_and_escape_ends_it(desktop, tmp_path):
    desktop.play("play", "carnival", cwd=tmp_path)
    assert (desktop.title, desktop.geometry.size) == ("P05 Winter Carnival", (800, 600))
    eventually(lambda: rgb(desktop.screenshot(), 799, 599) == (150, 225, 225))
    first = pixels(desktop.screenshot())
    eventually(lambda: pixels(desktop.screenshot()) != first)
    desktop.key("Escape")
    assert (desktop.exit_status(), desktop.output) == (0, "")


def test_keys_letterboxing_and_the_mouse(probe):
    probe.key("ctrl+s")
    probe.resize(1920, 1080)
    eventually(lambda: rgb(probe.screenshot(), 1919, 1079) == (255, 0, 0))
    probe.click(1919, 1079)
    eventually(lambda: "click" in probe.output)
    probe.resize(560, 515)
    column = [(0, 0, 0), (255, 0, 0), (255, 0, 0), (0, 0, 0)]
    eventually(lambda: [rgb(probe.screenshot(), 9, y) for y in (99, 100, 414, 415)] == column)
    probe.click(10, 110)
    eventually(lambda: probe.output.count("click") == 2)
    assert probe.output == "saved\nclick 559 314\nclick 10 10\n"


def test_a_still_pointer_is_placed_again_when_the_window_is_resized(probe):
    probe.resize(560, 315)
    probe.click(200, 100)
    eventually(lambda: "click 200 100" in probe.output)
    probe.resize(1120, 630)
    eventually(lambda: rgb(probe.screenshot(), 1119, 629) == (255, 0, 0))
    probe.key("m")
    assert eventually(lambda: probe.output.partition("at ")[2]).split() == ["100", "50"]


def test_ctrl_c_is_a_clean_exit(probe):
    probe.process.send_signal(signal.SIGINT)
    assert (probe.exit_status(), probe.output) == (0, "")


@pytest.mark.skipif(not shutil.which("openbox"), reason="needs a window manager")
def test_full_screen_and_closing(desktop, tmp_path):
    desktop.start("openbox")
    eventually(lambda: desktop.xdotool("get_num_desktops"))
    desktop.play("play", write(tmp_path / "probe.py", PROBE))
    eventually(lambda: rgb(desktop.screenshot(), 5, 5) == (255, 0, 0))
    desktop.key("F11")
    eventually(lambda: desktop.geometry.size == (1920, 1080))
    eventually(lambda: rgb(desktop.screenshot(), 1900, 1000) == (255, 0, 0))
    desktop.key("F11")
    eventually(lambda: desktop.geometry.size == (560, 315))
    desktop.key("alt+F4")
    assert desktop.exit_status() == 0


def test_a_dungeon_is_played_and_saved_by_keyboard(desktop, tmp_path):
    desktop.play("play", "crawl", "demo", cwd=tmp_path)
    assert desktop.title == "Crawl - Explore"
    desktop.key("Right")
    for key, text in (("t", "copper coin\r"), ("v", "tv.map\r")):
        desktop.open_dialog(key)
        desktop.type(text)
        eventually(lambda: not desktop.is_dimmed())
    assert "carrying 1\n$;0.5;copper coin" in eventually((tmp_path / "tv.map").read_text)


@pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")
def test_plotting_with_fast_typing_and_the_real_clipboard(desktop, tmp_path):
    (tmp_path / "clip").write_text("é", encoding="utf-8")
    desktop.start("xclip", "-quiet", "-selection", "clipboard", tmp_path / "clip")
    desktop.play("play", "plotter")
    eventually(lambda: rgb(desktop.screenshot(), 500, 545) != (0, 0, 0))
    desktop.key("ctrl+v", "Return")
    desktop.xdotool("type", "--delay", "8", "#\r2\r1\r")
    desktop.key("ctrl+c")
    eventually(lambda: desktop.clipboard().startswith("é#é"))


def test_letters_typed_at_once_after_the_key_that_opens_a_dialog(desktop, tmp_path):
    source = """
        from tickwright import Scene
        class Asks(Scene):
            async def ask(self, engine): print(await engine.ask("What?"))
            def update(self, engine):
                engine.fill("red")
                if engine.keys.pressed("t"): engine.spawn(self.ask(engine))
    """
    desktop.play("play", write(tmp_path / "asks.py", source))
    eventually(lambda: rgb(desktop.screenshot(), 5, 5) == (255, 0, 0))
    desktop.xdotool("type", "--delay", "12", "tcopper coin")
    desktop.key("Return")
    assert eventually(lambda: desktop.output) == "copper coin\n"
