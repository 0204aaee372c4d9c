"""Each example of the gallery is played, and does what its page says."""

import ast
import math
import re
import shutil

import pytest

from helpers import ROOT, answer, python, rgb
from tickwright.events import MouseMove, PadAxis
from tools.manual.poses import GALLERY, gallery_games

EXAMPLES = sorted(GALLERY.glob("*.py"))


@pytest.fixture
def game(request, make_game):
    """The example that the test is named after."""
    return make_game(GALLERY / f"{request.node.name.removeprefix('test_')}.py")


def calls(game, name):
    return [call for call in game.frame.images if call.image == f"images/{name}.png"]


def test_each_example_is_short_public_shown_and_tested():
    page = (ROOT / "docs/gallery.md").read_text("utf-8")
    for file in EXAMPLES:
        source = file.read_text("utf-8")
        assert len(source.splitlines()) < 60, file
        assert not re.search(r"pygame|\._[a-z]", source), file
        assert ast.get_docstring(ast.parse(source)) in page, file
        assert f"/{file.stem}.webp)\n\n[{file.name}](../examples/gallery/{file.name})" in page
        assert file.stem.startswith("test_") or f"test_{file.stem}" in globals()


def test_shapes(game):
    game.step()
    before = game.frame.shapes
    game.step()
    assert sum(old != new for old, new in zip(before, game.frame.shapes, strict=True)) == 4


def test_image_styles(game):
    game.step(10)
    plain, mirrored, turned, _, faded, *_ = calls(game, "hero")
    assert plain.facing_right and not mirrored.facing_right
    assert turned.angle > 0 and 0 < faded.opacity < 1


def test_text_styles(game):
    game.step()
    assert "You found a rare key " in game.frame.texts


def test_walking(game):
    game.hold("d", 10)
    game.send(PadAxis("left_y", 1))
    game.step(10)
    [hero] = calls(game, "hero")
    assert (hero.x, hero.y, hero.depth) == (340, 240, 240)


def test_shooting(game):
    game.click(560, 216)
    game.click(0, 0)
    game.step(70)
    assert game.frame.texts == ["4 left"]
    assert not calls(game, "star")


def test_jumping(game):
    game.step()
    game.hold("space", 15)
    height = 361 - game.scene.hero.y
    game.press("space")  # There is no second jump in the air.
    assert game.step_until(lambda: game.scene.hero.on_floor) < 30
    assert height > 96


def test_walk_cycle(game):
    game.key_down("right")
    frames = set()
    for _ in range(4):
        game.step(6)
        frames.add(game.scene.animation.image)
    game.key_up("right")
    game.step()
    assert (len(frames), game.scene.animation.clip) == (4, "stand")


def test_xylophone(game):
    game.click(100, 216)
    game.key_down("8")
    game.step()
    assert [sound.pitch for sound in game.frame.sounds] == [1]
    assert len(game.sounds) == 2


def test_fireworks(game):
    game.click(300, 100)
    game.step(30)
    assert sum(sparks.count for sparks in game.scene.sparks) == 500


def test_title_screen(game):
    game.click("Play")
    game.step(30)
    assert "Escape goes back" in game.frame.texts
    game.press("escape")
    game.step(30)
    game.click("Quit")
    assert game.over


def test_tweens(game):
    game.step(30)
    assert len({star.x for star in game.scene.objects}) == 7
    game.step(70)
    assert {star.x for star in game.scene.objects} == {600}


def test_scrolling(game):
    game.hold("right", 120)
    assert game.scene.hero.x == 920
    game.step(60)
    picture = game.screenshot()
    assert min(rgb(picture, 376, 358)) > 200  # The hero's pale face is in the middle.
    assert rgb(picture, 520, 26) == (0x2B, 0x24, 0x40)  # The HUD has not scrolled.


def test_pause_menu(game):
    game.step(60)
    game.press("escape")
    game.step(60)
    game.press("escape")
    assert game.frame.texts[0] in ("Time 1.0", "Time 1.1") and len(game.scenes) == 1
    game.press("escape")
    game.click("Restart")
    assert game.frame.texts == ["Time 0.0"]


def test_levels(game):
    game.hold("right", 99)
    game.step(60)
    assert game.frame.texts == ["Level 2"]
    route = "right 2 down 2 left 2 down 2 up 2 right 4 up 2 right 3 down 2 right 2 up 2"
    for key, cells in re.findall(r"(\w+) (\d)", route):
        game.hold(key, 12 * int(cells))
    assert "You are out!" in game.frame.texts


def test_snake(game):
    game.press("left")  # It can't turn back on itself.
    game.step(45)
    assert (game.frame.texts, game.scene.body[0]) == (["Length 4"], (8, 4))
    first = game.scene
    game.step_until(lambda: game.scene is not first, limit=90)


def test_high_scores(game, make_game):
    for name, presses in (("Owl", 2), ("Fox", 3)):
        for _ in range(presses):
            game.press("space")
        game.step(181)
        answer(game, name)
    later = make_game(GALLERY / "high_scores.py")
    later.step()
    assert later.frame.texts[1:5] == ["1. Fox", "3", "2. Owl", "2"]


def test_hit_feedback(game):
    game.click(10, 10)
    game.click(384, 345)
    assert (game.scene.health.value, game.scene.slime.flash) == (4, 1)
    game.step(40)
    assert game.scene.slime.flash == 0


def test_conversation(game):
    game.step(5)
    assert 0 < game.scene.words.reveal < 10
    game.click("Yes")
    game.click("Goodbye")
    assert game.scene.has_key


def test_options_screen(game, make_game):
    game.press("escape")
    game.set_value("Speed", "Fast")
    game.click("Ring")
    game.press("j")
    game.click("Done")
    later = make_game(GALLERY / "options_screen.py")
    later.press("j")
    assert (later.sounds, later.scene.angle) == (["sounds/coin.wav"], 16)


def test_inventory(game):
    game.step()
    for cell, item in enumerate(("rock", "crate")):
        game.drag(item, game.scene.bag_box.cell_box(cell).center)
    assert "Bag: 6 kg" in game.frame.texts


def test_tiled_level(game):
    game.key_down("right")
    game.step(22)
    game.hold("space", 44)
    assert game.frame.texts == ["5 to find"]
    first = game.scene
    game.step_until(lambda: game.scene is not first, limit=200)  # It runs on into the pit.


def test_slopes(game):
    game.hold("right", 75)
    assert game.scene.hero.box.bottom == 290
    game.hold("right", 102)
    game.step_until(lambda: game.scene.slide.floor is game.scene.lift, limit=400)
    game.step_until(lambda: game.scene.hero.y < 200, limit=200)


def test_split_screen(game):
    game.hold("d", 10)
    game.hold("left", 20)
    game.step(60)
    assert [round(camera.x) for camera in game.scene.cameras] == [290, 440]


def test_torchlight(game):
    game.send(MouseMove(300, 144))
    game.step()
    picture = game.screenshot()
    assert sum(rgb(picture, 440, 200)) > 3 * sum(rgb(picture, 160, 144))  # That is behind a wall.


def test_screen_effects(game):
    game.step()
    picture = game.screenshot()
    bloom, palette = ({rgb(picture, x, y) for y in range(60, 420)} for x in (260, 452))
    assert len(palette) <= 4 < len(bloom)


def test_pathfinding(game):
    scene = game.scene
    game.click(650, 80)
    game.step(20)
    game.click(5, 5)  # That is a wall, so the walk goes on.
    while not scene.walker.done:
        game.step(3)
        assert not scene.grid.is_blocked(scene.grid.cell_at(scene.hero.x, scene.hero.y))
    assert (scene.hero.x, scene.hero.y) == (648, 72)


def test_fog_of_war(game):
    game.step()
    assert all(call.opacity == 1 for call in game.frame.images)
    for _ in range(10):
        game.press("right")
    assert game.scene.here == (10, 4)
    assert {call.opacity for call in calls(game, "dirt")} == {0.3, 1}


def test_crate_stack(game):
    top = game.scene.crates[-1]
    game.step(20)
    assert top.y == pytest.approx(216, abs=2)
    game.press("space")
    game.step(70)
    assert top.y > 240 and game.sounds


def test_galaxy(game):
    game.step()
    before = game.frame.images
    game.step(10)
    assert len(before) == 3000
    moves = [
        math.hypot(a.x - b.x, a.y - b.y) for a, b in zip(before, game.frame.images, strict=True)
    ]
    assert 0 < min(moves) < max(moves) < 15


@pytest.mark.long
def test_the_examples_that_are_tests_pass(tmp_path):
    folder = shutil.copytree(GALLERY, tmp_path / "gallery")
    assert "4 passed" in python("-m", "pytest", cwd=folder).stdout


@pytest.mark.long
def test_each_example_can_be_posed_and_drawn():
    for name, game in gallery_games():
        assert game.screenshot().size == (768, 432), name
