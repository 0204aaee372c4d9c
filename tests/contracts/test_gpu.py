"""The GPU renderer against the software renderer, and at its limits."""

import numpy
import pygame
import pytest

from helpers import BADGER, drawn, game_of, rgb, solid, write
from random_frames import CURVED, SIZE, gradient, random_frames, write_map
from tickwright import Game
from tickwright._base.errors import UsageError
from tickwright._render.gpu.commands import Create
from tickwright._render.gpu.textures import GpuTextures
from tickwright._render.software.renderer import SoftwareRenderer


def gaps(gpu, frame, size=None):
    """For each pixel, the largest difference in a channel."""
    gpu.draw(frame, size or frame.size)
    both = gpu.read_pixels(), SoftwareRenderer().screenshot(frame, size)
    first, second = (pygame.surfarray.array3d(each).astype(int) for each in both)
    return abs(first - second).max(axis=2)


@pytest.mark.parametrize("size", [SIZE, (260, 170)])
@pytest.mark.parametrize("kind", ["image", "rect", "map", "large", "panel", "fill", "text"])
def test_upright_things_and_text_agree_within_4(gpu, kind, size, tmp_path):
    """One to a frame, since each layer that shows through is rounded once more."""
    count = 80 if kind == "image" else 15
    for frame in random_frames(kind, 1, frames=count, path=write_map(tmp_path, 1)):
        assert gaps(gpu, frame, size).max() <= 4


@pytest.mark.parametrize("size", [SIZE, (260, 170)])
@pytest.mark.parametrize(
    ("kinds", "count"),
    [
        *((kind, 6) for kind in CURVED.split() if kind != "lighting"),
        ("light light light lighting", 3),
        ("image many rect map panel clip view blend canvas", 12),
        ("image rect effect", 12),
        (f"image rect clip view blend canvas {CURVED}", 100),
    ],
)
def test_whole_frames_agree_but_for_their_edges(gpu, kinds, count, size, tmp_path):
    for frame in random_frames(
        kinds, count, frames=min(12, 120 // count), path=write_map(tmp_path, 1)
    ):
        found = gaps(gpu, frame, size)
        assert found.mean() <= (3 if count < 12 else 6) and (found > 64).mean() <= 0.02


def test_the_shaders_are_valid_glsl_es_too(new_gpu):
    def draw(engine):
        engine.draw_circle((50, 50), 30, "gold")
        for name in ("blur", "bloom", "crt", "palette"):
            engine.effect(name)

    assert (gaps(new_gpu(version="300 es"), drawn(draw).frame) > 0).mean() < 0.05


def test_the_probe_passes_a_sound_driver_and_fails_one_that_draws_wrongly(gpu, monkeypatch):
    from tickwright._render.gpu import device, probe

    assert probe.draws_right(gpu)
    monkeypatch.setitem(device._BLENDS, "normal", device._BLENDS["replace"])
    assert not probe.draws_right(gpu)
    assert probe.is_hardware("AMD Radeon RX 6600 (radeonsi, navi23, LLVM 15.0.6)")
    assert not probe.is_hardware("llvmpipe (LLVM 15.0.6, 256 bits)")


def test_images_of_mixed_sizes_pack_closely():
    commands, random = [], numpy.random.default_rng(1)
    textures, sizes = GpuTextures(commands, 2048), random.integers(32, 300, (400, 2)).tolist()
    for size in sizes:
        textures.region(pygame.Surface(size))
    pages = sum(type(command) is Create for command in commands)
    assert pages * 2048**2 < 2 * sum(width * height for width, height in sizes)


def test_more_images_than_an_atlas_holds(new_gpu):
    def start(engine):
        for n in range(150):
            engine.add_image(str(n), solid((40 + n % 9, 30), (n, 255 - n, 7 * n % 255)))

    def update(engine):
        for n in range(150):
            engine.draw(str((n + engine.tick * 37) % 150), n % 13 * 8, n // 13 * 8)
            engine.draw_rect((n, n, 3, 3), "white")

    gpu, game = new_gpu(max_side=128), game_of(update, start, size=(100, 100))
    for _ in range(4):
        game.step()
        assert gaps(gpu, game.frame).max() == 0


@pytest.mark.parametrize(
    "style", [{}, {"scale": 1.3}, {"scale": 0.3}, {"angle": 20}, {"opacity": 0.5}]
)
@pytest.mark.parametrize("size", [(700, 600), (300, 40)])
def test_an_image_larger_than_a_texture(new_gpu, style, size):
    game = drawn(
        lambda e: e.draw("big", 20, 60, **style),
        start=lambda e: e.add_image("big", gradient(*size)),
    )
    assert gaps(new_gpu(max_side=128), game.frame).max() <= 4


@pytest.mark.parametrize("side", [900, 1500])
def test_memory_is_bounded_when_an_image_is_replaced_and_the_window_resized_in_every_tick(
    new_gpu, side
):
    def update(engine):
        engine.add_image("film", solid((side, 1000), (engine.tick, 0, 0)))
        engine.draw("film", 50, 50, angle=90)

    gpu, game = new_gpu(), game_of(update, size=(100, 100))
    for tick in range(1, 31):
        game.step()
        gpu.draw(game.frame, (100, 100 + tick))
        assert rgb(gpu.read_pixels(), 50, 60) == (tick, 0, 0)
        assert sum(4 * each.width * each.height for each in gpu.device.textures.values()) < 85e6


def test_an_unchanged_batch_is_not_uploaded_again(new_gpu):
    places = numpy.random.default_rng(0).uniform(0, 100, (5000, 2))

    def update(engine):
        for n in range(engine.tick):
            engine.draw_circle((engine.tick, n), 3, "red")
        engine.draw_many("dot", places, angle=places[:, 0])

    gpu, sent = new_gpu(), []
    game = game_of(update, lambda e: e.add_image("dot", solid((1, 1), "white")), size=(100, 100))
    for _ in range(3):
        game.step()
        gpu.draw(game.frame, game.frame.size)
        sent.append(gpu.device.sent_bytes)
    assert sent[0] > 100_000 and sent[2] - sent[0] < 500


def test_images_shapes_text_and_glows_in_turn_are_one_batch():
    from tickwright._render.gpu.commands import Quads
    from tickwright._render.gpu.lowering import Lowering

    def draw(engine):
        for n in range(100):
            engine.draw(BADGER, n, n)
            engine.draw_rect((n, n, 9, 2), "red")
            with engine.blend("add"):
                engine.draw_circle((n, n), 5, "gold")
            engine.draw_text(n, n, n)

    commands = Lowering(4096).lower(drawn(draw).frame, (100, 100))
    assert next(len(each.places) // 8 for each in commands if type(each) is Quads) >= 390


def shaded(folder, source, settings=""):
    (folder / "fx.glsl").write_bytes(source if isinstance(source, bytes) else source.encode())
    text = f"""
        from tickwright import Scene
        class Shaded(Scene):
            size = 40, 20
            def update(self, engine):
                engine.draw_rect((0, 0, 10, 5), "red")
                engine.effect("fx.glsl", {settings})
    """
    game = Game(write(folder / "shaded.py", text))
    game.step(30)
    return game.frame


MIRROR = """#version 330 core
uniform vec3 glow; // Ça brille.
uniform int steps;
vec4 effect(vec2 uv) {
    vec4 own = texture(screen, vec2(1.0 - uv.x, uv.y));
    return vec4(own.rgb + glow * time * float(steps) * resolution.y / resolution.x, 1.0);
}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_glsl_effect_gets_the_picture_the_time_and_its_settings(gpu, tmp_path, encoding):
    source = MIRROR.replace("\n", "\r\n").encode(encoding)
    gpu.draw(shaded(tmp_path, source, "glow='blue', steps=2"), (40, 20))
    picture = gpu.read_pixels()
    assert rgb(picture, 35, 2) == pytest.approx((255, 0, 128), abs=1)
    assert rgb(picture, 5, 2) == rgb(picture, 35, 18) == pytest.approx((0, 0, 128), abs=1)


@pytest.mark.parametrize(
    ("source", "settings", "message"),
    [
        (MIRROR.replace("uv.y", "vu.y"), "", r"fx.glsl, line 5: .*vu"),
        ("\n\nvoid main() {}", "", r"fx.glsl, line 3: .*vec4 effect"),
        ("// The main thing.", "", r"fx.glsl, line 1: the function `effect` is missing"),
        (MIRROR, "name=1", "fx.glsl has no uniform 'name'"),
        (MIRROR, "glwo=1", "fx.glsl has no uniform 'glwo'"),
        (MIRROR, "glow=(1, 2)", "fx.glsl, the uniform glow takes 3 numbers"),
    ],
)
def test_a_mistake_in_a_glsl_effect_names_its_place(gpu, tmp_path, source, settings, message):
    with pytest.raises(UsageError, match=message):
        gpu.draw(shaded(tmp_path, source, settings), (40, 20))
    assert gaps(gpu, drawn(lambda engine: engine.draw_text("Still fine", 0, 0)).frame).max() <= 4


@pytest.mark.parametrize("name", ["c", "c#2,1,11,9"])
@pytest.mark.parametrize("scale", [0.5, 1, 2.3])
def test_a_canvas_as_a_panel_agrees_within_4(gpu, name, scale):
    def draw(engine):
        engine.add_image("art", gradient(15, 11))
        with engine.canvas("c", (15, 11)):
            engine.draw("art", 0, 0, anchor="topleft")
        engine.draw_panel(name, (5.3, 9, 80, 50), (2, 3, 4, 2), scale=scale, tint="gold")
        engine.draw_panel(name, (-1e7, 70, 2e7, 20), 3, opacity=0.5)

    assert gaps(gpu, drawn(draw).frame).max() <= 4


def test_a_canvas_keeps_its_glsl_effect_in_a_panel(gpu, tmp_path):
    shader = write(tmp_path / "fx.glsl", "vec4 effect(vec2 uv) { return vec4(0, 1, 0, 1); }")

    def draw(engine):
        with engine.canvas("c", (9, 9)):
            engine.effect(str(shader))
        engine.draw_panel("c", (10, 10, 60, 40), 3)

    gpu.draw(drawn(draw).frame, (100, 100))
    picture = gpu.read_pixels()
    assert rgb(picture, 10, 10) == rgb(picture, 69, 49) == (0, 255, 0) != rgb(picture, 70, 49)


def test_a_comment_declares_no_uniform(gpu, tmp_path):
    source = """// uniform vec3 ink was here, and then ink[2].
        uniform vec4 ink;
        vec4 effect(vec2 uv) { return ink; }"""
    gpu.draw(shaded(tmp_path, source, "ink='red'"), (40, 20))
    assert rgb(gpu.read_pixels(), 5, 5) == (255, 0, 0)


def test_a_uniform_may_be_an_array_and_does_not_keep_its_last_value(gpu, tmp_path):
    source = """// There is no void main() here.
        uniform vec3 inks[3];
        vec4 effect(vec2 uv) { return vec4(inks[1], 1.0); }"""
    for settings, color in (
        ("inks=[(1, 0, 0), (0, 1, 0), (0, 0, 1)]", (0, 255, 0)),
        ("inks=['red', 'blue', 'tan']", (0, 0, 255)),
        ("", (0, 0, 0)),
    ):
        (folder := tmp_path / str(len(settings))).mkdir()
        gpu.draw(shaded(folder, source, settings), (40, 20))
        assert rgb(gpu.read_pixels(), 0, 0) == color


def test_software_leaves_a_glsl_effect_out_with_one_notice(tmp_path, capsys):
    renderer, frame = SoftwareRenderer(), shaded(tmp_path, MIRROR + f"// {tmp_path}")
    for size in ((40, 20), (80, 40)):
        assert rgb(renderer.screenshot(frame, size), 2, 2) == (255, 0, 0)
    assert (
        capsys.readouterr().err == "The effect fx.glsl needs the GPU renderer, so it is left out.\n"
    )
