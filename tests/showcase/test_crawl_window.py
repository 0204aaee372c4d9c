"""What the Crawl's window adds to its rules."""

import re

import pytest

from helpers import ROOT, answer, rgb
from scenes.crawl import Crawl
from scenes.crawl.duel import Duel
from scenes.crawl.layout import layout_for
from scenes.crawl.map_reader import read_map
from scenes.crawl.pictures import CRITTERS, TREASURES, picture_of
from scenes.crawl.rules import Adventure
from scenes.crawl.scene import KEYS
from scenes.flicker import LIVELY_TICKS
from sprites import Critter, Treasure
from tickwright import Game
from tickwright.events import PadDown

RAT = "C;2;2;rat;A rat"


@pytest.fixture
def room_of(tmp_path, monkeypatch):
    """A room of those things, and an empty one to its east."""
    monkeypatch.chdir(tmp_path)

    def start(*things, health=9):
        lines = ["2", "den", "yard", "1", "1 East", "1", "0 West", len(things) + 1]
        lines += [f"E;{health};me;Me", *things, 0]
        (tmp_path / "a.map").write_text("\n".join(map(str, lines)))
        game = Game(Crawl, "a.map")
        game.step()
        return game

    return start


def press(game, keys):
    for key in keys.split():
        game.press(key)


def carried(game):
    return [thing.name for thing in game.scenes[0].adventure.dungeon.inventory]


def call_for(game, text):
    return next(call for call in game.frame._commands() if getattr(call, "text", "") == text)


def box_of(game, label):
    return next(control.box for control in game.frame.controls if control.label == label)


def test_looks_whole_answer_fits_for_six_things_and_grows_with_the_window(room_of):
    game = room_of(*(f"$;1;thing {number}" for number in range(6)))
    game.press("l")

    def sizes():
        log, (top, *_, last) = box_of(game, "Messages"), game.scene.messages[1:]
        assert log.y < call_for(game, top).y < call_for(game, last).y < log.bottom - 19
        floor = next(call for call in game.frame.images if "floor" in call.image)
        return log.h, call_for(game, top).size, call_for(game, "Health 9").size, floor.scale

    small = sizes()
    game.resize(1920, 1080)
    assert all(large > 1.3 * each for large, each in zip(sizes(), small, strict=True))


@pytest.mark.parametrize("size", [(680, 620), (920, 680), (1300, 850), (1920, 1080), (700, 2000)])
@pytest.mark.parametrize("span", [(1, 1), (9, 8), (3, 9), (40, 2), (99, 99)])
def test_the_parts_never_overlap_and_the_buttons_keep_their_corner(size, span):
    boxes = layout_for(*size, span)[:5]
    assert not any(a.overlaps(b) for n, a in enumerate(boxes) for b in boxes[:n])
    assert all(box.right < size[0] and box.bottom < size[1] for box in boxes)
    assert boxes[1][:3] == (size[0] - 280, 12, 268)
    assert boxes[1].h >= 320


@pytest.mark.parametrize(("rows", "size"), [(8, (920, 680)), (10, (920, 680)), (20, (1920, 1080))])
def test_a_map_that_could_fit_is_whole(rows, size, tmp_path):
    exits = "".join(f"1\n{index + 1} South\n" for index in range(rows - 1))
    text = f"{rows}\n" + "r\n" * rows + exits + "0\n1\nE;1;p;P\n" + "0\n" * (rows - 1)
    (tmp_path / "a.map").write_text(text)
    game = Game(Crawl, tmp_path / "a.map")
    game.resize(*size)
    floors, panel = (
        [c for c in game.frame.images if "floor" in c.image],
        game.scene.cartographer.box,
    )
    assert (len(floors), floors[1].y - floors[0].y >= 40) == (rows, True)
    assert panel.y <= floors[0].y - 20 < floors[-1].y + 20 <= panel.bottom


@pytest.mark.parametrize("by", ["keys", "clicks"])
def test_things_are_chosen_and_used_with_no_typing(by, room_of):
    game = room_of(RAT, "$;3;cup", "$;1;hat")
    steps = [
        ("1 x", ["rat", "Examine it"], "A rat"),
        ("enter", ["Fight it"], "You won"),
        ("z", ["Take it"], "Took rat."),
        ("c enter", ["cup", "Take it"], "Took cup."),
        ("shift+c enter", ["rat", "Drop it"], "Dropped rat."),
    ]
    for keys, labels, shown in steps:
        press(game, keys) if by == "keys" else [game.click(label) for label in labels]
        game.step()
        assert (shown in game.frame.texts, len(game.scenes)) == (True, 1)
    assert (carried(game), game.scene.messages[1:]) == (["cup"], ["A rat", "You won"])


def test_a_gamepad_chooses_too(room_of):
    game = room_of("$;3;cup")
    for button in "xy":
        game.send(PadDown(button))
        game.step()
    assert carried(game) == ["cup"]


def test_the_chosen_one_of_two_namesakes_is_meant_but_a_dialog_means_the_first(room_of):
    game = room_of("C;2;0;rat;Old", RAT)
    press(game, "2 f")
    answer(game, "rat")
    assert game.scene.messages[1:] == []
    press(game, "2 enter")
    assert game.scene.messages[1:] == ["You won"]


def test_enter_stays_with_the_button_that_has_the_focus(room_of):
    game = room_of("$;3;cup")
    press(game, "tab 1 enter")
    assert (game.scene.messages[-1], carried(game)) == ("No door that way", [])
    press(game, "1 z")
    assert carried(game) == ["cup"]


def test_every_thing_of_a_crowded_room_can_be_reached(room_of):
    game = room_of(*(f"$;1;thing {number}" for number in range(12)))
    for _ in range(12):
        labels = [control.label for control in game.frame.controls]
        if "thing 11" not in labels:
            game.click(next(label for label in labels if label.endswith("more")))
            game.step()
    game.click("thing 11")
    game.click("Take it")
    press(game, "shift+c shift+c enter")
    assert carried(game) == ["thing 11", "thing 10"]


@pytest.mark.parametrize(("key", "said"), [("t", 1), ("e", 1), ("f", 0)])
def test_a_name_in_another_case_gets_a_hint_outside_the_messages(key, said, room_of):
    game = room_of(RAT)
    game.press(key)
    answer(game, "RAT")
    assert game.scene.messages[1:] == ["Nothing found with that name"][:said]
    assert 'Letter case counts. Did you mean "rat"?' in game.frame.texts


def test_clearing_ends_over_the_map_and_the_buttons_carry_on(room_of):
    game = room_of("$;2.25;cup")
    press(game, "1 enter right")
    assert {"Dungeon cleared!", "Worth carried: 2.3", "You enter yard"} <= set(game.frame.texts)
    assert game.scene.cartographer.box.contains(*box_of(game, "Play again").center)
    press(game, "1 enter")
    assert "Dungeon cleared!" not in game.frame.texts
    press(game, "1 enter")
    game.click("Play again")
    assert (game.scene.messages, carried(game)) == (["You find yourself in den"], [])
    press(game, "1 enter escape")
    assert game.over


def test_things_where_no_one_can_walk_are_not_waited_for():
    dungeon = read_map("2\na\nb\n1\n1 Up\n0\n2\nE;1;p;P\n$;1;cup\n1\n$;1;hat\n")
    adventure = Adventure(dungeon, None)
    adventure.take("cup")
    assert adventure.is_cleared


def test_playing_a_cleared_save_again_starts_its_map_afresh(tmp_path):
    game = Game(Crawl, "demo")
    dungeon = game.scene.adventure.dungeon
    for room in dungeon.rooms:
        for thing in [thing for thing in room.things if thing is not dungeon.player]:
            room.remove(thing)
            dungeon.inventory.append(thing)
    game.scene.adventure.save(str(tmp_path / "won"))
    game = Game(Crawl, tmp_path / "won")
    press(game, "r")
    assert (carried(game), game.scene.adventure.things_to_find) == ([], 8)


def test_losing_ends_over_the_map_with_no_health_below_0(room_of):
    game = room_of("C;1;5;ogre;O", "$;4;cup", health=3)
    press(game, "2 enter 1 enter")
    game.step(60)
    assert game.scene.adventure.dungeon.player.health == -1
    assert {"You have fallen", "Worth carried: 4.0", "Health 0"} <= set(game.frame.texts)
    assert game.sounds[1:] == [f"sounds/{name}.wav" for name in ("strike", "hurt") * 2 + ("lost",)]
    cartographer = game.scene.cartographer
    assert not cartographer.covered.contains(*call_for(game, "@")[1:3])
    assert not any(c.enabled for c in game.frame.controls if c.label in KEYS)
    press(game, "2 enter")
    assert carried(game) == ["cup"]
    game.click("Play again")
    game.step()
    assert "Health 3" in game.frame.texts


@pytest.mark.parametrize(("mine", "theirs"), [(9, 1), (9, 5), (8, 5), (0, 3), (2**31 - 1, 10**9)])
def test_the_blows_on_show_add_up_to_the_fight(mine, theirs):
    dungeon = read_map(f"1\nr\n0\n2\nE;{mine};me;Me\nC;0;{theirs};c;C\n")
    critter, player = dungeon.room.things
    Adventure(dungeon, None).fight("c")
    blows = Duel(player, critter, (mine, theirs)).blows
    lost = [sum(blow.damage for blow in blows if blow.is_heros == side) for side in (False, True)]
    assert (lost, len(blows) <= 8) == ([mine - player.health, theirs - critter.health], True)


def test_the_hero_walks_with_the_torchlight_and_the_picture_then_rests(room_of):
    game = room_of()
    (den, y), (yard, _) = ((c.x, c.y + 50) for c in game.frame.images if "floor" in c.image)

    def is_den_brighter():
        picture = game.screenshot()
        return rgb(picture, int(den), int(y))[0] > rgb(picture, int(yard), int(y))[0]

    game.step(9)
    assert is_den_brighter()
    game.press("right")
    game.step(6)
    assert den < game.scene.cartographer.hero_place[0] < yard
    game.step(LIVELY_TICKS)
    assert not is_den_brighter()
    frame = game.frame
    game.step(13)
    assert game.frame == frame


def test_things_have_pictures_of_their_own():
    for folder, names in (("treasures", TREASURES), ("critters", CRITTERS)):
        assert {path.stem for path in ROOT.glob(f"art/crawl/{folder}/*")} == set(names)
        assert all((ROOT / f"images/crawl/{folder}/{name}.png").exists() for name in names)
    things = (
        Treasure("Golden Dustpan", 1),
        Treasure("two pennies", 1),
        Critter("Bob", "A bat", 1, 1),
    )
    assert [re.split("[/.]", picture_of(each))[3] for each in things] == ["dustpan", "coin", "bat"]
    assert (ROOT / picture_of(Treasure("\ud800 ?", 1))).exists()


@pytest.mark.parametrize("content", [b"My diary", b"", b"\xff\xfe\x00\xd8a"])
def test_saving_over_another_kind_of_file_asks_first(content, room_of, tmp_path):
    game, file = room_of(), tmp_path / "diary"
    file.write_bytes(content)
    game.press("v")
    answer(game, "diary")
    assert "Replace this file?" in game.frame.texts
    game.press("enter")
    assert (file.read_bytes(), game.scene.messages[1:]) == (content, [])
    game.press("v")
    answer(game, "diary")
    game.click("Replace")
    for name in ("diary", "a.map"):
        game.press("v")
        answer(game, name)
    assert game.scene.messages[1:] == ["Saved"] * 3


def test_saving_and_leaving_by_mouse_alone(room_of, tmp_path):
    game = room_of()
    (tmp_path / "dungeon.save").mkdir()
    for label in (
        "Save",
        "Save under a new name",
        "East",
        "Save",
        "Save as dungeon-2.save",
        "Leave",
    ):
        game.click(label)
    assert game.over
    assert Game(Crawl, "dungeon-2.save").scene.messages == ["You find yourself in yard"]
