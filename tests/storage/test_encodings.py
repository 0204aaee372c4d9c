import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import game_of
from tickwright import Game
from tickwright._storage.files import decode
from tickwright.tiled import TileMap

SAVED_AS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", SAVED_AS)
@pytest.mark.parametrize(
    "text", ["", "5", "é", "ab\n", "#" * 40 + "\n", "Größe “x” …", "x" * 300_000 + "é"]
)
def test_short_and_long_texts(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\0\ufeff")))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


def test_odd_bytes():
    assert decode("a word, \0 and the rest: é".encode()) == "a word, \0 and the rest: é"
    assert decode(b"caf\xe9 \x81\x1a") == "café \x81\x1a"


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"\xef\xbb\xbfab\xff", "Damaged UTF-8"), ("hello".encode("utf-16") + b"x", "Damaged UTF-16")],
)
def test_damage_is_named(data, message):
    with pytest.raises(OSError, match=message):
        decode(data)


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [("UTF-8", each, "café") for each in SAVED_AS]
    + [("KOI8-R", "koi8-r", "двор"), ("Shift_JIS", "shift_jis", "庭"), ("latin1", "utf-8", "café")],
)
def test_a_map_however_it_was_saved(tmp_path, declared, encoding, name):
    (tmp_path / "m.tmx").write_text(
        f'<?xml version="1.0" encoding="{declared}"?>\n'
        f'<map width="1" height="1" tilewidth="8" tileheight="8"><group name="{name}"/></map>',
        encoding,
    )
    game = game_of(start=lambda e: setattr(e.scene, "level", TileMap.load(e, tmp_path / "m.tmx")))
    assert game.scene.level.layers[0].name == name


@pytest.mark.parametrize(
    ("head", "encoding", "title"),
    [("", each, "café") for each in SAVED_AS] + [("# coding: koi8-r\n", "koi8-r", "двор")],
)
def test_a_game_s_file_however_it_was_saved(tmp_path, head, encoding, title):
    source = f"{head}from tickwright import Scene\nclass A(Scene):\n    title = '{title}'\n"
    (tmp_path / "a.py").write_text(source, encoding)
    assert Game(tmp_path / "a.py").scene.title == title
