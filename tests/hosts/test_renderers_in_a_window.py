"""Both renderers in a real window."""

import sys

import pygame
import pytest

from desktop import Desktop, eventually
from helpers import inked, pixels, rgb, solid, tickwright, write
from tickwright._platform.sdl.resolution import FIRST_WAIT, Governor

pytest.importorskip("moderngl")

SMALL = """
    from tickwright import Scene
    class Small(Scene):
        size, background = (320, 180), "navy"
        def start(self, engine):
            engine.window.scaling, engine.window.icon = "pixels", "dot.png"
            engine.window.cursor = "dot.png"
        def update(self, engine):
            engine.draw_rect((1, 2, 3, 4), "red")
            self.title = f"{engine.mouse.x},{engine.mouse.y} {engine.window.fullscreen}"
            if engine.keys.pressed("f"):
                engine.window.fullscreen = not engine.window.fullscreen
                engine.window.cursor, engine.window.icon = "hand", None
            if engine.keys.pressed("x"):
                import moderngl
                moderngl.get_context().enable_direct(12345)  # OpenGL knows no such thing.
                self.background = "teal"
            if engine.keys.held("g"):
                engine.effect("fx.glsl")
"""


@pytest.fixture
def desktop(tmp_path):
    pygame.image.save(solid((5, 5), "gold"), tmp_path / "dot.png")
    write(tmp_path / "small.py", SMALL)
    with Desktop(tmp_path, (1400, 900)) as desktop:
        yield desktop


def shows(desktop, color, at=(300, 300)):
    return eventually(lambda: rgb(desktop.screenshot(), *at) == color)


@pytest.mark.parametrize("renderer", ["software", "gpu"])
def test_whole_pixels_the_mouse_and_full_screen(desktop, renderer):
    desktop.start("openbox")
    eventually(lambda: desktop.xdotool("get_num_desktops"))
    desktop.play("play", "small.py", "--renderer", renderer, cwd=desktop.folder)
    shows(desktop, (0, 0, 128))
    assert desktop.geometry.size == (1280, 720)
    desktop.key("f")
    eventually(lambda: desktop.geometry.size == (1400, 900))
    eventually(lambda: inked(desktop.screenshot()) == (60, 90, 1280, 720))
    red = pygame.mask.from_threshold(desktop.screenshot(), "red", (1, 1, 1, 255))
    assert red.get_bounding_rects() == [(64, 98, 12, 16)]
    for place, title in (((63, 93), "0,0"), ((64, 94), "1,1"), ((1339, 809), "319,179")):
        desktop.xdotool("mousemove", *place)
        eventually(lambda title=title: desktop.title == f"{title} True")
    desktop.key("F11")
    eventually(lambda: desktop.title.endswith("False") and desktop.geometry.size == (1280, 720))


def test_a_window_s_screenshot_is_what_it_drew_and_a_failed_gpu_gives_way(desktop):
    desktop.env["TICKWRIGHT_RENDERER"] = "gpu"
    desktop.play("play", "small.py", "--screenshot", "out.png", cwd=desktop.folder)
    shows(desktop, (0, 0, 128))
    old = desktop.window
    desktop.key("x")
    eventually(lambda: "goes on in software" in desktop.output)
    desktop.window = eventually(desktop._find_window)
    shows(desktop, (0, 128, 128))
    desktop.xdotool("mousemove", "--window", desktop.window, 300, 300)
    shows(desktop, (255, 215, 0), (308, 292))  # Xvfb draws the cursor, which is enlarged too.
    desktop.xdotool("mousemove", 1399, 899)
    shows(desktop, (0, 128, 128))
    seen = desktop.screenshot()
    desktop.process.terminate()
    assert desktop.exit_status() == 0 and desktop.window != old
    assert pixels(pygame.image.load(desktop.folder / "out.png")) == pixels(seen)


def test_a_glsl_effect_reloads_and_its_mistake_shows(desktop):
    def effect(color):
        write(desktop.folder / "fx.glsl", f"vec4 effect(vec2 uv) {{\n return vec4({color});\n}}")

    effect("0, 1, 0, 1")
    desktop.play("play", "small.py", "--renderer", "gpu", "--watch", cwd=desktop.folder)
    desktop.xdotool("keydown", "g")
    shows(desktop, (0, 255, 0))
    effect("oops")
    eventually(lambda: "fx.glsl, line 2" in desktop.output)
    effect("1.0, 0, 1, 1")
    eventually(
        lambda: (
            desktop.xdotool("keyup", "g", "keydown", "g")
            or rgb(desktop.screenshot(), 300, 300) == (255, 0, 255)
        )
    )


def test_auto_turns_down_an_imitation_silently(desktop):
    code = """if 1:
        from tickwright import Game
        from tickwright._platform.sdl import display, screens
        screens._LINUX_GPUS = ["/"]
        display.open_video()
        for choice in ("auto", "gpu"):
            shown = display.Display(Game("small.py").frame, (9, 9), True, choice)
            print(shown.show(Game("small.py").frame), shown.renderer_name[:13])
            shown.close()
    """
    desktop.env |= {"LIBGL_ALWAYS_SOFTWARE": "1", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    assert desktop.start(sys.executable, "-c", code, cwd=desktop.folder).wait(60) == 0
    assert desktop.output == "True software\nTrue GPU, llvmpipe\n"


@pytest.mark.parametrize(
    ("flags", "choice", "message"),
    [
        (["--renderer", "gpu"], "software", "can't start. It needs OpenGL 3.3: "),
        ([], "vulkan", "no renderer 'vulkan'"),
        (["--renderer", "gpu", "--headless"], "", "needs a window"),
    ],
)
def test_a_renderer_that_can_t_be_had_exits_with_2(flags, choice, message):
    env = {"SDL_VIDEODRIVER": "dummy", "TICKWRIGHT_RENDERER": choice}
    done = tickwright("play", "carnival", "--ticks", "1", *flags, **env)
    assert done.returncode == 2 and message in done.stderr and "Traceback" not in done.stderr


def switches(cost, frames=40 * FIRST_WAIT):
    governor, found = Governor(), []
    for frame in range(frames):
        was = governor.is_reduced
        governor.note(cost(frame, was))
        found += [frame] * (governor.is_reduced != was)
    return found


def test_a_lower_resolution_is_taken_only_when_it_helps_and_never_flickers():
    assert switches(lambda frame, is_reduced: 0.2 if frame % 7 == 0 else 0.005) == []
    assert switches(lambda frame, is_reduced: 0.005 if is_reduced else 0.03) == [44]
    assert len(switches(lambda frame, is_reduced: 0.03)) <= 4
    assert (
        len(
            switches(
                lambda frame, is_reduced: (
                    0.03 if frame < 900 and not is_reduced else 0.005 if frame < 900 else 0.002
                )
            )
        )
        == 2
    )
    wavering = switches(
        lambda frame, is_reduced: (0.006 if frame // 50 % 2 else 0.003) if is_reduced else 0.02
    )
    assert len(wavering) <= 7


def with_bursts(*bursts):
    def cost(frame, is_reduced):
        is_heavy = any(start <= frame < end for start, end in bursts)
        return (0.03 if is_heavy else 0.002) / (3 if is_reduced else 1)

    return switches(cost)


def test_a_short_slowdown_is_sat_out_and_a_longer_one_is_got_over():
    assert with_bursts((240, 280)) == with_bursts((0, 30)) == []
    for length in range(50, 200, 5):
        found = with_bursts((240, 240 + length), (9000, 9000 + length))
        assert len(found) == 4, length
        assert found[1] - found[0] == found[3] - found[2] < 1.1 * FIRST_WAIT


def test_a_second_slowdown_during_the_first_try_does_not_last_for_good():
    for end in range(770, 900, 5):
        assert len(with_bursts((100, 160), (760, end))) % 2 == 0, end


def test_a_scene_that_stays_heavy_is_seldom_tried_in_full():
    tries = with_bursts((240, 10**9))[1::2]
    assert len(tries) == 2 and tries[1] - tries[0] > 20 * FIRST_WAIT
