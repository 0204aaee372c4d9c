import pytest

from desktop import eventually
from helpers import ROOT, answer, game_of, python, rgb, scene_class
from scenes.menu import OTHER_MAP, Menu
from tickwright import Game
from tickwright._game.game import session_of
from tickwright._project.specs import spec_for
from tickwright._session.session import Session
from tickwright._storage.disks import RealDisk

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


@pytest.mark.parametrize("label", ["Winter Carnival", "Plotter", "Ouija", "Wizards"])
def test_a_scene_from_the_menu_has_no_black_bars(label):
    game = Game(Menu)
    game.click(label)
    game.step(20)
    width, height = size = session_of(game).stack.window_size
    picture = game.screenshot(size)
    assert (0, 0, 0) not in (rgb(picture, 0, 0), rgb(picture, width - 1, height - 1))
    game.press("escape")
    game.step(2)
    assert game.frame.size == Menu.size


def test_a_window_that_the_player_has_enlarged_keeps_its_size():
    game = Game(Menu)
    game.resize(1500, 900)
    game.click("Ouija")
    game.step(2)
    assert session_of(game).stack.window_size == (1500, 900)


def test_the_carnival_shows_the_way_out_only_from_the_menu():
    game, alone = Game(Menu), Game("carnival")
    game.click("Winter Carnival")
    alone.step()
    assert (game.frame.texts, alone.frame.texts) == (["Leave (Esc)"], [])
    assert game.frame.images == alone.frame.images
    game.click("Leave")
    assert game.frame.title == "Tickwright"


def test_captions_grow_and_pictures_are_never_enlarged():
    game, sizes = Game(Menu), []
    for size in (Menu.min_size, Menu.size, (1920, 1080), (3840, 2160)):
        game.resize(*size)
        calls = {getattr(call, "text", ""): call for call in game.frame._commands()}
        sizes.append(calls["Just watch"].size)
        assert max(call.scale for call in game.frame.images) <= 1
    assert sizes[0] < sizes[1] < sizes[2] <= sizes[3]
    assert [call.font for text, call in calls.items() if "game.press" in text] == ["mono"]


def next_game(game, scene=Menu):
    """With the saves that this one made."""
    game = Game(Session(spec_for(scene), RealDisk(), session_of(game).saves).open())
    game.step(6)
    return game


def sound_and_screen(game):
    stack = session_of(game).stack
    return stack.shared_state.mix.volume, stack.is_fullscreen


def test_the_settings_are_remembered():
    game = Game(Menu)
    game.click("Settings")
    game.set_value("Volume", 0.3)
    game.set_value("Full screen", True)
    assert sound_and_screen(game) == sound_and_screen(next_game(game, "ouija")) == (0.3, True)
    game = next_game(game)
    for key in ("s", "end", "down", "space", "escape"):
        game.press(key)
    assert (len(game.scenes), sound_and_screen(next_game(game))) == (1, (1, False))


@pytest.mark.parametrize(
    "data", ["7", '[[1], "a"]', '{"volume": NaN, "fullscreen": false}', '{"volume": "loud"}']
)
def test_odd_settings_and_lists_of_saves_are_passed_over(data):
    game = Game(Menu)
    for name in ("settings", "recent-saves"):
        session_of(game).saves.write(f"save-{name}.json", f'{{"format":1,"data":{data}}}'.encode())
    assert sound_and_screen(next_game(game)) == (1, False)


def test_recent_saves_are_resumed_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game(Menu)
    for label in ("Crawl", "demo"):
        game.click(label)
    for name, walk in (("one", "right"), ("two", "up"), ("one", "left")):
        game.press("v")
        answer(game, name)
        game.press(walk)
    monkeypatch.chdir(tmp_path.parent)
    game = next_game(game)
    game.click("Resume one")
    assert "cloakroom" in game.scene.messages[0]
    for key in ("escape", "right", "enter", "2"):
        game.press(key)
    assert game.scene.messages == ["You find yourself in the hall"]
    (tmp_path / "one").unlink()
    for label in ("Leave", "Crawl", "one", "Forget it", "Resume two"):
        game.click(label)
    assert game.frame.title == "Crawl - Explore"


def test_no_scene_loads_numpy_for_its_first_picture():
    script = """if True:
        import sys
        from tickwright import Game
        for start in (["menu"], ["crawl", "demo"], ["ouija"], ["plotter"], ["wizards"]):
            game = Game(*start)
            game.step()
            game.screenshot()
        print("numpy" in sys.modules)
    """
    assert python("-c", script, cwd=ROOT).stdout == "False\n"
