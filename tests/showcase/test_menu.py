import pytest

from desktop import eventually
from helpers import answer, game_of, rgb, scene_class
from scenes.menu import OTHER_MAP, Menu
from tickwright import Game

TOUR = [
    ("Return", "P05 Winter Carnival", "Escape"),
    ("Right Return Return", "Crawl - Explore", "Escape"),
    ("Right Return", "Plotter", "Escape"),
    ("Down Return", "Wizards", "Escape"),
    ("Left Return", "Ouija", "Escape"),
]


def test_a_walk_through_every_scene():
    game = Game(Menu)
    for way_in, title, way_out in TOUR:
        for keys, arrival in ((way_in, title), (way_out, "Tickwright")):
            for key in keys.lower().replace("return", "enter").split():
                game.press(key)
            assert game.frame.title == arrival
            assert game.screenshot().size == game.frame.size
    game.press("escape")
    assert game.over


def test_the_same_walk_in_a_real_window(desktop, tmp_path):
    desktop.play(cwd=tmp_path)
    for way_in, title, way_out in TOUR:
        for keys, arrival in ((way_in, title), (way_out, "Tickwright")):
            desktop.key(*keys.split())
            eventually(lambda arrival=arrival: desktop.title == arrival)
    desktop.key("Escape")
    assert (desktop.exit_status(), desktop.output) == (0, "")


@pytest.mark.parametrize(
    ("clicks", "typed", "keys"),
    [(["Crawl", "demo", "East"], [], []), (["Plotter"], [".", "x", "1", "1"], ["escape"])],
)
def test_escape_asks_before_losing_work(clicks, typed, keys):
    game = Game(Menu)
    for label in clicks:
        game.click(label)
    for text in typed:
        answer(game, text)
    for key in [*keys, "escape", "escape", "escape"]:
        game.press(key)
    assert "Leave without saving?" in game.frame.texts
    game.click("Leave")
    assert len(game.scenes) == 1


def test_a_map_that_cannot_be_opened_leaves_the_menu_standing():
    game = Game(Menu)
    game.click("Crawl")
    game.click(OTHER_MAP)
    answer(game, "absent.map")
    assert "Unable to load file" in game.frame.texts
    answer(game, "whale")
    assert game.frame.title == "Crawl - Explore"


@pytest.mark.parametrize(
    ("transition", "arriving", "leaving"),
    [
        ("fade", [(128, 0, 127)] * 2, [(127, 0, 128)] * 2),
        ("slide", [(255, 0, 0), (0, 0, 255)], [(255, 0, 0), (0, 0, 255)]),
    ],
)
def test_transitions_play_forwards_then_backwards(transition, arriving, leaving):
    blue = scene_class(lambda e: e.pop() if e.tick == 30 else None, background="blue")
    game = game_of(
        lambda e: e.push(blue(), transition=transition) and None if e.tick == 1 else None,
        background="red",
    )
    for ticks, expected in ((11, arriving), (10, [(0, 0, 255)] * 2), (20, leaving)):
        game.step(ticks)
        for x, color in zip((399, 400), expected, strict=True):
            assert rgb(game.screenshot(), x, 0) == pytest.approx(color, abs=2)


def test_escape_from_the_file_name_goes_back_to_the_dungeons():
    game = Game(Menu)
    game.click("Crawl")
    game.click(OTHER_MAP)
    game.press("escape")
    assert "Which dungeon?" in game.frame.texts


def test_a_listed_dungeon_is_the_bundled_one_whatever_lies_about(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "demo").write_text("1\na cupboard\n0\n1\nE;1;p;P\n")
    game = Game(Menu)
    game.click("Crawl")
    game.click("demo")
    assert len(game.scene.adventure.dungeon.rooms) > 1
