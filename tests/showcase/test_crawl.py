import pytest

from helpers import ROOT, answer, tickwright
from scenes.crawl import Crawl
from scenes.crawl.dungeon import DIRECTIONS
from scenes.crawl.map_reader import read_map
from scenes.crawl.map_writer import write_map
from scenes.crawl.rules import Adventure
from sprites import Critter
from tickwright import Game

MAP = "2\nporch\nden\n1\n1 north\n1\n0 South\n2\nE;{};me;Me\n$;0.25;cup\n1\nC;2;3;bat;A bat\n"


def playing(tmp_path, text):
    (tmp_path / "a.map").write_text(text)
    game = Game(Crawl, tmp_path / "a.map")
    game.step()
    return game


def do(game, *commands):
    messages = game.scene.messages
    before = len(messages)
    for command in commands:
        key, *name = command.split(" ", 1)
        game.press(key)
        if name:
            answer(game, name[0])
    return messages[before:]


def glyphs(game):
    return "".join(text for text in game.frame.texts if text in ("@", "$", "M", "m"))


def test_the_example_of_the_design():
    game = Game(Crawl, "maps/demo.map", seed=1)
    game.press("right")
    game.click("Take")
    answer(game, "copper coin")
    assert "You enter the hall" in game.frame.texts
    assert [thing.name for thing in game.scene.adventure.dungeon.inventory] == ["copper coin"]


def test_a_whole_game_by_keyboard_with_a_save_in_the_middle(tmp_path):
    game = playing(tmp_path, MAP.format(5))
    assert (game.frame.title, glyphs(game)) == ("Crawl - Explore", "M@$")
    assert do(game, "left", "t me", "t cup", "w", "t bat", "down", "e bat", "f bat", "s") == [
        "No door that way",
        "Nothing found with that name",
        "You enter den",
        "Something prevents you from leaving",
        "A bat",
        "You won",
        "Something prevents you from leaving",
    ]
    assert glyphs(game) == "@m"
    assert any("Take it" in text for text in game.frame.texts)
    assert do(game, f"v {tmp_path}/no/b", f"v {tmp_path}/b") == ["Unable to save", "Saved"]
    game = Game(Crawl, tmp_path / "b")
    assert game.scene.messages == ["You find yourself in den"]
    assert do(game, "e me", "t bat", "e bat", "p cup", "l", "s") == [
        "Me with 1 health",
        "A bat(fainted)",
        *("den - you see:", " me", " cup", "You are carrying:", " bat", "worth 2.0 in total"),
        "You enter porch",
    ]


def test_after_game_over_only_restarting_and_leaving_work(tmp_path):
    game = playing(tmp_path, MAP.format(4))
    assert do(game, "up", "f bat", "l", "down", "t") == ["You enter den", "Game over"]
    assert [c.enabled for c in game.frame.controls if c.kind == "button"] == [False] * 10
    game.press("r")
    assert game.scene.messages == ["You find yourself in porch"]
    game.press("escape")
    assert game.over


def test_fights_agree_with_blow_by_blow():
    for mine in range(-1, 9):
        for theirs in range(1, 6):
            dungeon = read_map(f"1\nr\n0\n2\nE;{mine};me;Me\nC;0;{theirs};c;C\n")
            Adventure(dungeon, None).fight("c")
            left = mine
            while left > 0 and (theirs := theirs - 1) > 0:
                left -= 2
            assert [thing.health for thing in dungeon.room.things] == [theirs, left]


def test_the_player_shows_where_rooms_overlap(tmp_path):
    game = playing(tmp_path, "3\na\nb\nc\n2\n1 East\n0 North\n1\n2 West\n0\n1\nE;1;p;P\n0\n0\n")
    for key in ("up", "right", "left"):
        game.press(key)
        assert glyphs(game) == "@"
    assert game.scene.messages[-1] == "You enter c"


def test_a_corridor_of_100_000_rooms(tmp_path):
    count = 100_000
    exits = "".join(f"1\n{(index + 1) % count} East\n" for index in range(count))
    game = playing(tmp_path, f"{count}\n" + "r\n" * count + exits + "1\nE;1;p;P\n" + "0\n" * count)
    for _ in range(count - 1):
        game.scene.adventure.go("East")
    assert do(game, f"v {tmp_path}/b") == ["Saved"]
    assert (game.frame.size[0], glyphs(game)) == (1920, "@")
    assert len(game.frame.images) < 50
    assert f"player {count - 1} 0" in (tmp_path / "b").read_text()


@pytest.mark.parametrize("path", sorted(ROOT.glob("maps/*.map")), ids=lambda path: path.stem)
def test_each_bundled_map_fits_its_window_and_can_be_won(path):
    game = Game(Crawl, path.stem)
    game.step()
    adventure, dungeon = game.scene.adventure, game.scene.adventure.dungeon
    assert sum("floor" in call.image for call in game.frame.images) == len(dungeon.rooms)
    seen = set()

    def clear():
        here = dungeon.position
        seen.add(here)
        for thing in [thing for thing in dungeon.room.things if thing is not dungeon.player]:
            if isinstance(thing, Critter):
                assert adventure.fight(thing.name) == ["You won"]
            adventure.take(thing.name)
        for direction in DIRECTIONS:
            if dungeon.room.exits.get(direction, here) not in seen:
                adventure.go(direction)
                clear()
                adventure.go(next(way for way, to in dungeon.room.exits.items() if to == here))

    clear()
    game.step()
    assert "You have cleared the dungeon. Well done!" in game.frame.texts


def test_the_command_line(tmp_path):
    done = tickwright("play", "crawl")
    assert (done.returncode, done.stderr.split("\n")[0]) == (
        1,
        "Usage: tickwright play crawl mapname",
    )
    assert "demo" in done.stderr
    (tmp_path / "a.map").write_text(MAP.format(1))
    commands = "\ufeffNORTH\r\ndance\n\nfight bat\nlook\n"
    done = tickwright("play", "crawl", "a.map", "--text", stdin=commands, cwd=tmp_path)
    assert done.stdout == "You find yourself in porch\nYou enter den\nGame over\n"
    assert done.stderr.startswith("Commands: north")


def test_a_save_keeps_the_lit_rooms_and_the_full_health():
    adventure = Adventure(read_map(MAP.format(9)), print)
    adventure.go("North")
    adventure.fight("bat")
    resumed = read_map(write_map(adventure.dungeon))
    assert (resumed.visited, resumed.full_health, resumed.player.health) == ({0, 1}, 9, 5)
