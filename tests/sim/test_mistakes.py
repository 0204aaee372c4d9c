"""What a newcomer gets wrong, and what they are told."""

import asyncio

import pytest

from helpers import drawn, game_of, tickwright, write
from tickwright import Entity, Game, Scene
from tickwright._cli.main import main
from tickwright._sim.hints import hint_for_blank
from tickwright.particles import Particles
from tickwright.widgets import Button, Checkbox, ProgressBar


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda e: e.quit(), r"engine.pop\(\) leaves a scene"),
        (lambda e: e.dt, "Time is engine.tick"),
        (lambda e: e.draw_rect(0, 0, 9, 9, "red"), r"Write engine.draw_rect\(\(x, y, width"),
        (lambda e: e.draw_rect("red", (0, 0, 9, 9)), r"Write engine.draw_rect\(\(x, y, width"),
        (lambda e: e.draw_circle("red", (0, 0), 9), r"Write engine.draw_circle\(\(x, y\), rad"),
        (lambda e: e.draw_polygon("red", [(0, 0)] * 3), r"Write engine.draw_polygon\(\["),
        (lambda e: e.draw_text(0, 0, "hi"), r"Write engine.draw_text\(text, x, y"),
        (lambda e: e.draw_text("hi", 0, 0, depth="far"), r"depth must be a number, not 'far'.$"),
        (lambda e: e.draw_line((0, 0), (1, 1), "red", width=2), "Did you mean 'thickness'"),
        (lambda e: e.draw("a.png", 0, 0, alpha=2), "Did you mean 'opacity'"),
        (lambda e: e.draw_light((0, 0), 9, intensity=1), "from: blockers, center, color, depth"),
        (lambda e: Checkbox("a", checked=True), "Did you mean 'value'"),
        (lambda e: Checkbox("a", zzz=True), "Choose from: box, enabled, .* on_change"),
        (lambda e: ProgressBar(max=30), "Did you mean 'high'"),
        (lambda e: Particles(lifetime=1), "Did you mean 'life'"),
        (lambda e: Particles("a.png", "red"), r"called as Particles\(image, ...\)"),
        (lambda e: Particles().burst(1, 2, 40), r"engine: burst\(engine, x, y, count, ...\)"),
        (lambda e: e.camera.follow(None, lag=1), "Choose from: slack, smoothing"),
        (lambda e: e.every(1, print), r"engine.after\(1, function, repeat=True\)"),
        (lambda e: e.wait(), r"(?s)^engine.wait\(\) missing .*Write engine.wait\(seconds\)"),
        (lambda e: e.actions.bind("go", ["a", "d"]), r"write \*\['a', 'd'\]"),
        (lambda e: Entity().collides_with, r"a.overlaps\(b\)"),
        (lambda e: e.spawn(asyncio.sleep(1)), r"await engine.wait\(1\)"),
        (lambda e: setattr(Entity(0, 0), "box", (0, 0, 9, 9)), r"pair \(width, height\)"),
    ],
)
def test_a_habit_from_elsewhere_gets_advice(mistake, advice):
    with pytest.raises((AttributeError, RuntimeError, TypeError), match=advice):
        drawn(mistake)


def test_a_callback_that_wants_the_engine_gets_advice():
    class Menu(Scene):
        def start(self, engine):
            self.objects.append(Button("Options", self.options))

        async def options(self, engine):
            pass

    with pytest.raises(TypeError, match=r"pass lambda: self.options\(engine\)"):
        Game(Menu).click("Options")


def test_a_game_s_class_is_not_taken_for_the_engine_s_of_that_name(tmp_path):
    source = """
        from tickwright import Scene
        class Particles:
            def __init__(self): pass
        class Mine(Scene):
            def start(self, engine): Particles(lifetime=1)
    """
    with pytest.raises(TypeError, match=r"unexpected keyword argument 'lifetime'$"):
        Game(write(tmp_path / "mine.py", source))


def test_a_blank_scene_gets_advice():
    assert "super().update(engine)" in hint_for_blank(drawn(lambda e: None).frame)
    assert hint_for_blank(drawn(lambda e: e.fill("red")).frame) is None


@pytest.mark.parametrize(("slip", "meant"), [("titel", "title"), ("szie", "size")])
def test_a_misspelt_setting(slip, meant):
    with pytest.raises(TypeError, match=f"did you mean '{meant}'"):
        game_of(**{slip: 1})
    assert game_of(tile=1, side=2).scene.tile == 1


def test_objects_in_a_class_are_never_shared():
    class Empty(Scene):
        objects = []

    assert Empty().objects is not Empty().objects
    with pytest.raises(TypeError, match="would share these objects"):
        type("Full", (Scene,), {"objects": [Entity(0, 0)]})


def test_a_traceback_starts_in_the_game(tmp_path):
    source = """
        from tickwright import Scene
        class Broken(Scene):
            def update(self, engine): 1 / 0
    """
    done = tickwright("play", write(tmp_path / "a.py", source), "--headless", "--ticks", 1)
    assert (done.returncode, done.stderr.count("  File "), "a.py" in done.stderr) == (1, 1, True)


def test_run_is_called_play(capsys):
    assert main(["run", "snake.py"]) == 2
    assert "tickwright play snake.py" in capsys.readouterr().err


@pytest.mark.parametrize("flag", ["--record", "--screenshot"])
def test_an_output_replaces_only_its_own_kind(tmp_path, capsys, flag):
    def play(path):
        return main(["play", "carnival", "--headless", "--ticks", "1", flag, str(path)])

    source = write(tmp_path / "game.py", "my work")
    assert (play(source), source.read_text()) == (2, "my work")
    assert "exists, and is no" in capsys.readouterr().err
    assert [play(tmp_path / "out"), play(tmp_path / "out")] == [0, 0]


def test_a_frame_with_nothing_in_it_gets_a_hint():
    assert "draws nothing" in hint_for_blank(drawn(lambda engine: None).frame)
    assert hint_for_blank(drawn(lambda engine: engine.fill("red")).frame) is None


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        (" pass\ndef update(self, e): pass", "line 4: This `update` is not a method"),
        (
            " def start(self, e):\n  def update(self, e): pass",
            "line 4: This `update` is not a method",
        ),
        (" pass\ndef update(self, e): pass\nclass Other(Scene): update = update", ""),
        (" def draw(self, e): pass\n update = draw", ""),
        (" def draw(self, e): pass\n all = [draw]\n def update(s, e): s.all[0](s, e)", ""),
    ],
)
def test_a_method_in_an_unusual_place(tmp_path, capsys, body, hint):
    Game(write(tmp_path / "a.py", f"from tickwright import Scene\nclass A(Scene):\n{body}")).step(
        60
    )
    told = capsys.readouterr().err
    assert hint in told if hint else not told
