"""Light, canvases, effects and the window as the simulation sees them: data, with no pixel."""

import math
import pickle

import numpy
import pytest

from helpers import BADGER, drawn, game_of, inked, pixels, python, rgb, scripted, write
from random_frames import EVERYTHING, Anything, write_map
from tickwright import Game
from tickwright._game.game import session_of
from tickwright.events import Fullscreen

LIT = """
    import numpy
    from tickwright import Scene
    from tickwright.particles import Particles
    class Lit(Scene):
        def start(self, engine):
            engine.window.scaling, engine.window.cursor = "pixels", "dot.png"
            self.objects.append(sparks := Particles(blend="add"))
            sparks.burst(engine, 9, 9)
        def update(self, engine):
            super().update(engine)
            engine.camera.angle += engine.random.random()
            with engine.canvas("map", (9, 9)), engine.blend("screen"):
                engine.draw_panel("dot.png", (0, 0, 9, 9), 1)
            engine.draw_many("map", [(0, 0), (1, 1)], angle=[1, 2], tint=["red", "blue"])
            with engine.lighting("navy"):
                engine.draw_light((engine.tick, 0), 50, "gold", [(9, 9, 5, 5)])
            engine.effect("bloom", radius=3)
            engine.effect("fx.glsl", wobble=2)
"""


def test_it_all_steps_and_replays_with_pygame_blocked(tmp_path):
    from PIL import Image

    Image.new("RGBA", (4, 4), "red").save(tmp_path / "dot.png")
    write(tmp_path / "fx.glsl", "")
    write(tmp_path / "lit.py", LIT)
    code = """if 1:
        import sys
        sys.modules["pygame"] = sys.modules["moderngl"] = None
        from tickwright import Game
        from tickwright._cli.main import main
        game = Game("lit.py")
        game.step(61)
        game.save_replay("lit.replay")
        main(["replay", "lit.replay", "--verify"])
    """
    done = python("-c", code, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("Verified: 61 ticks and 2 checkpoints.\n", "")


def test_such_frames_pickle_and_rewind(tmp_path):
    game = Game(Anything, EVERYTHING, 60, write_map(tmp_path, 1))
    game.step(3)
    frame, checksum, picture = game.frame, game.checksum(), pixels(game.screenshot())
    assert pickle.loads(pickle.dumps(frame)).images == frame.images
    game.step(2)
    game.rewind(2)
    assert (game.checksum(), pixels(game.screenshot())) == (checksum, picture)


def inside(block, draw=lambda engine: engine.fill("red")):
    def update(engine):
        with block(engine):
            draw(engine)

    return update


def test_a_checkpoint_tells_each_new_argument_from_another():
    draws = [
        *(inside(lambda e, mode=mode: e.blend(mode)) for mode in ("normal", "add", "screen")),
        *(inside(lambda e, a=a: e.lighting(*a)) for a in (["red"], ["blue"], ["red", 1])),
        *(
            inside(lambda e, a=a: e.canvas(*a))
            for a in (["a", (1, 1)], ["b", (1, 1)], ["a", (1, 2)])
        ),
        *(
            lambda e, a=a: e.draw_light((0, 0), *a)
            for a in ([5], [6], [5, "red"], [5, "red", [(1, 1, 1, 1)]])
        ),
        *(lambda e, n=n: e.effect("blur", radius=n) for n in (1, 2)),
        *(lambda e, n=n: e.draw_panel(BADGER, (0, 0, 9, 9), n) for n in (1, 2)),
        *(
            lambda e, style={name: [value]}: e.draw_many(BADGER, [(0, 0)], **style)
            for name in ("angle", "scale", "opacity")
            for value in (0.25, 0.5)
        ),
        *(lambda e, c=c: e.draw_many(BADGER, [(0, 0)], tint=[c]) for c in ("red", "blue")),
        *(lambda e, n=n: [setattr(e.camera, "angle", n), e.fill("red")] for n in (10, 20)),
    ]
    assert len({session_of(drawn(draw)).checkpoint() for draw in draws}) == len(draws)


def test_frame_images_has_each_row_of_draw_many_s_arrays():
    scales = numpy.array([2.0, 3.0])

    def draw(engine):
        places = [(1, 2), (3, 4)]
        engine.draw_many(BADGER, places, angle=[5, 6], scale=scales, tint=[(1, 2, 3), "red"])
        engine.draw_many(BADGER, places, scale=(2, 3), tint=numpy.array([1, 2, 3]))
        engine.draw_many(BADGER, [], scale=[], tint=[], opacity=numpy.zeros(0))
        scales[:] = 9

    assert [(c.x, c.angle, c.scale, c.tint) for c in drawn(draw).frame.images] == [
        (1, 5, 2, (1, 2, 3, 255)),
        (3, 6, 3, (255, 0, 0, 255)),
        (1, 0, (2, 3), (1, 2, 3)),
        (3, 0, (2, 3), (1, 2, 3)),
    ]


def many(**style):
    return lambda engine: engine.draw_many(BADGER, [(0, 0)] * 3, **style)


def canvas_in_the_first_tick_only(engine):
    if engine.tick == 1:
        inside(lambda e: e.canvas("c", (5, 5)))(engine)
    engine.draw("c", 0, 0)


@pytest.mark.parametrize(
    ("update", "message"),
    [
        (lambda e: e.blend("additive"), "no blend mode 'additive'"),
        (inside(lambda e: e.lighting("nite")), "no colour 'nite'"),
        (lambda e: e.draw_light((0, 0), math.nan), "radius is NaN"),
        (lambda e: e.draw_light((0, 0), 5, "red", (1, 2, 3, 4)), "blockers is a list of boxes"),
        (lambda e: e.draw_light((0, 0), 5, "red", [(1, 2, 3)]), r"\(x, y, width, height\)"),
        (inside(lambda e: e.canvas("c", (5000, 5))), "from 1 to 4096"),
        (inside(lambda e: e.canvas("c", (5, 5)), lambda e: e.draw("c", 0, 0)), "not drawn yet"),
        (canvas_in_the_first_tick_only, "lasts for one tick"),
        (inside(lambda e: e.canvas("c", (5, 5)), inside(lambda e: e.canvas("c", (5, 5)))), "twice"),
        (
            lambda e: [e.draw(BADGER, 0, 0), e.canvas(BADGER, (5, 5)).__enter__()],
            "already an image",
        ),
        (lambda e: e.draw_line((0, 0), (9, 9), "red", blend="add"), "with engine.blend"),
        (lambda e: e.draw_text("a", 0, 0, clip=(0, 0, 9, 9)), "with engine.clip"),
        (lambda e: e.effect("blurr"), "Did you mean 'blur'"),
        (lambda e: e.effect("blur", raduis=2), "Did you mean 'radius'"),
        (lambda e: e.effect("palette", colors=[]), "1 to 256 colours"),
        (lambda e: e.effect("none.glsl"), "no GLSL file 'none.glsl'"),
        (lambda e: e.draw_panel(BADGER, (0, 0, 9, 9), 500), "leaves no middle"),
        (lambda e: e.draw_panel(BADGER, (0, 0, 9, 9), (1, 2)), "left, top, right, bottom"),
        (many(angle=[1, 2]), r"each of the 3 positions.*not \(2,\)"),
        (many(opacity=[1, math.nan, 1]), "its row 1 is nan"),
        (many(scale=[1, -1, 1]), "facing_right"),
        (many(tint=numpy.full((3, 3), (9, 300, 9))), r"from 0 to 255, not \(9.0, 300.0, 9.0\)"),
        (lambda e: setattr(e.camera, "angle", math.inf), "angle must be finite"),
        (lambda e: setattr(e.window, "scaling", "pixel"), "Did you mean 'pixels'"),
        (lambda e: setattr(e.window, "cursor", "crosshairs"), "Did you mean 'crosshair'"),
        (lambda e: setattr(e.window, "icon", "none.png"), "no image 'none.png'"),
        (lambda e: setattr(e.window, "fullscreen", "no"), "True or False"),
        (lambda e: setattr(e.window, "full_screen", True), "full_screen"),
    ],
)
def test_a_mistake_is_named(update, message):
    with pytest.raises((ValueError, TypeError, AttributeError), match=message):
        game_of(update).step(2)


def test_full_screen_is_as_asked_until_input_says_otherwise():
    seen = []

    def start(engine):
        engine.window.fullscreen = True

    game = game_of(lambda engine: seen.append(engine.window.fullscreen), start)
    game.step()
    game.send(Fullscreen(False))
    game.step()
    assert (seen[0], seen[-1]) == (True, False)


def test_a_resizable_scene_in_whole_pixels_takes_what_the_multiple_leaves():
    def start(engine):
        engine.window.scaling = "pixels"

    game = game_of(start=start, size=(320, 180), resizable=True)
    game.resize(1366, 768)
    assert game.frame.size == (341, 192)


def test_a_script_that_starts_with_the_scene_can_draw_a_canvas_in_every_tick():
    async def script(engine):
        while True:
            with engine.canvas("c", (9, 9)):
                engine.fill((engine.tick, 0, 0))
            engine.draw("c", 0, 0)
            await engine.wait(1 / 60)

    game = scripted(script)
    for tick in (1, 2):
        game.step()
        assert rgb(game.screenshot(), 1, 1) == (tick, 0, 0)


def test_a_block_can_decorate_a_function_and_coordinates_can_be_bytes():
    def draw(engine):
        @engine.clip((0, 0, 5, 5))
        def fill(depth):
            engine.fill("red") if depth == 0 else fill(depth - 1)

        fill(2)
        far = numpy.uint8(200)
        engine.draw(BADGER, far, far)
        engine.draw(BADGER, far, far, depth=far)
        engine.draw_rect((far, far, far, far), "red")
        engine.draw_rect((50, 50, 1, 1), "red")

    game = game_of(draw, size=(100, 100))
    game.step(2)
    assert inked(game.screenshot()) == (0, 0, 51, 51)


def test_one_tint_for_many_may_be_any_collection():
    tint = {"red": 9, "green": 99, "blue": 199}.values()
    game = game_of(lambda engine: engine.draw_many(BADGER, [(5, 5)], tint=tint))
    game.step()
    assert game.frame.images[0].tint == (9, 99, 199)
