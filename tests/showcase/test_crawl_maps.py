import contextlib
import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import ROOT
from scenes.crawl import Crawl
from scenes.crawl.dungeon import Dungeon, Room
from scenes.crawl.java_numbers import format_value, parse_value
from scenes.crawl.map_reader import MapError, read_map
from scenes.crawl.map_writer import write_map
from sprites import Critter, Player, Treasure
from tickwright import Game, UsageError

MAP = "2\ncafé\ncellar\n1\n1 North\n1\n0 South\n2\nE;9;me;Me\n$;1.5;cup\n1\nC;2;3;bat;A bat\n"
SAVE_1 = (
    "2\nporch\nattic\n1\n1 North\n0\n0\n2\nE;4;me;Me\n$;0.04999;dust\n"
    "Tickwright save, version 1\nplayer 1 0\ncarrying 1\nC;2.0;0;bat;A bat\nexact 1\n1 1 0.049991\n"
    "full 5\nvisited 0,1\nend\n"
)


@pytest.mark.parametrize(
    "data",
    [
        MAP.encode("cp1252"),
        MAP.replace("\n", "\r\n").encode("utf-16"),
        ("\n" + MAP.replace("\n1\n", "\n\n1\n") + "\n\n").encode("utf-8-sig"),
        MAP.replace("\n", "  \n").encode(),
        MAP.replace("1.5", " 1,5 ").replace(";9;", "; +9 ;").rstrip().encode(),
        MAP.replace("cup", "cup;;").replace("C;", "Critter;").encode() + b"notes",
        MAP.replace("\n2\nE", "\n3\nE;1;old;Old\nE").encode(),
    ],
)
def test_a_map_as_people_save_it(tmp_path, data):
    (tmp_path / "a.map").write_bytes(data)
    assert write_map(Game(Crawl, tmp_path / "a.map").scene.adventure.dungeon) == write_map(
        read_map(MAP)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: the file ends early"),
        ("My dungeon\n" + MAP, "line 1: the number of rooms, 'My dungeon', is not a whole"),
        ("2000000000\na\n", "line 3: the file ends early"),
        (MAP.replace("1 North", "2 North"), "line 5: .* is 2, but only 0 to 1 exist"),
        (MAP.replace("1\n1 North", "2\n1 Up\n0 Up"), "line 6: room 0 has the exit 'Up' twice"),
        (MAP.replace("E;9;me;Me", "$;1;x"), "no player"),
        (MAP.replace("$;", "B;"), "line 10: .* no known thing"),
        (MAP.replace(";A bat", ""), "line 12: this thing must be C;VALUE"),
        (MAP.replace(";9;", ";2147483648;"), "line 9: .*32 bits"),
        (MAP.replace("1.5", "1,500"), "could be 1500 or 1.500"),
        (MAP.replace("1.5", "inf"), "is not a number"),
        (MAP.replace("cup", "x" * 100_001), "limit of 100,000"),
        (SAVE_1.replace("version 1", "version 2"), "newer Tickwright"),
        (SAVE_1.removesuffix("end\n"), "ends early"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_refusal_names_its_line_and_cause(tmp_path, text, cause):
    (tmp_path / "a.map").write_text(text, encoding="utf-8")
    with pytest.raises(UsageError, match=f"^Unable to load file\n.*{cause}") as refusal:
        Game(Crawl, tmp_path / "a.map")
    assert refusal.value.status == 2


def test_a_save_of_version_1():
    dungeon = read_map(SAVE_1)
    assert (dungeon.position, dungeon.room.things[1].value) == (1, 0.049991)
    assert [thing.describe() for thing in dungeon.inventory] == ["A bat(fainted)"]
    assert write_map(dungeon) == SAVE_1


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("0.25", "0.3"),
        ("0.35", "0.4"),
        ("-0.04", "-0.0"),
        ("2f", "2.0"),
        ("0x1p3", "8.0"),
        ("0x1p9999", "Infinity"),
        ("NaN", "NaN"),
        ("1e23", "1" + "0" * 23 + ".0"),
    ],
)
def test_numbers(text, printed):
    assert format_value(parse_value(text), 1) == printed


lines = st.text(st.characters(codec="utf-8", exclude_characters="\r\n"), max_size=6)
names = lines.map(lambda text: text.replace(";", ""))
last_fields = names.filter(bool)
healths = st.integers(-(2**31), 2**31 - 1)
takeable = st.builds(Treasure, last_fields, st.floats()) | st.builds(
    Critter, names, last_fields, healths, st.floats()
)


@st.composite
def dungeons(draw):
    count = draw(st.integers(1, 5))
    exits = st.dictionaries(lines, st.integers(0, count - 1), max_size=3)
    rooms = [
        Room(draw(lines), draw(exits), draw(st.lists(takeable, max_size=3))) for _ in range(count)
    ]
    player = draw(st.builds(Player, names, last_fields, healths))
    dungeon = Dungeon(
        rooms, player, draw(st.integers(0, count - 1)), draw(st.lists(takeable, max_size=3))
    )
    dungeon.room.add(player, draw(st.integers(0, len(dungeon.room.things))))
    return dungeon


def contents(things):
    return repr([dataclasses.astuple(thing) for thing in things])


@given(dungeons())
def test_any_dungeon_survives_save_and_load(dungeon):
    loaded = read_map(write_map(dungeon))
    assert contents(loaded.inventory) == contents(dungeon.inventory)
    pairs = [(0, 0), (dungeon.position, loaded.position)]
    for old, new in pairs:
        before, after = dungeon.rooms[old], loaded.rooms[new]
        assert (after.description, contents(after.things)) == (
            before.description,
            contents(before.things),
        )
        assert after.exits.keys() == before.exits.keys()
        pairs += {(before.exits[label], after.exits[label]) for label in before.exits} - set(pairs)


scraps = st.sampled_from(["", "\n", ";", " ", "-1", "9" * 5000, "E;1;a;b", "\0", "٣", "1e999", "0"])


@given(
    st.sampled_from([SAVE_1, MAP, (ROOT / "maps/demo.map").read_text()]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 5), scraps), min_size=1, max_size=3),
)
def test_a_mangled_map_loads_and_saves_or_is_refused(text, edits):
    for share, length, scrap in edits:
        at = int(share * len(text))
        text = text[:at] + scrap + text[at + length :]
    saved = None
    with contextlib.suppress(MapError):
        saved = write_map(read_map(text))
    assert saved is None or write_map(read_map(saved)) == saved
