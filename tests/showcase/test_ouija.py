import os
import random
import sys
import unicodedata
from collections import Counter
from pathlib import Path

import pytest

from helpers import game_of, inked, picture_of, pixels
from scenes.ouija import Alphabet, Ouija, OuijaModel
from scenes.ouija.alphabets import alphabet_for
from scenes.ouija.directions import columns_for
from scenes.ouija.view import BOARD, FONT_ADVICE, shown
from tickwright import Game, UsageError
from tickwright._cli.main import main

needs_fonts = pytest.mark.skipif(
    sys.platform != "linux"
    or not all(
        Path("/usr/share/fonts", name).is_dir() for name in ("opentype/unifont", "truetype/noto")
    ),
    reason="needs fonts-unifont and fonts-noto-core",
)


def asked(times, *args, seed=0):
    game = Game(Ouija, *args, seed=seed)
    for _ in range(times):
        game.press("space")
    return game


def answer_calls(game):
    return [call for call in game.frame._commands() if getattr(call, "size", 0) == 27]


@pytest.mark.parametrize(
    ("words", "first", "last", "count"),
    [
        ("rUnIc", "ᚠ", "ᛸ", 89),
        ("braille", "\u2800", "⣿", 256),
        ("basic latin", "!", "~", 94),
        ("U+28FF 2800", "\u2800", "⣿", 256),
        ("9 1", "1", "9", 9),
        ("x x", "x", "x", 1),
        ("7e ae", "~", "®", 14),
    ],
)
def test_ranges(words, first, last, count):
    alphabet = alphabet_for(words.split())
    assert (alphabet[0], alphabet[count - 1], len(alphabet)) == (first, last, count)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["runik"], "Did you mean 'runic'"),
        (["00", "20"], "no visible character"),
        (["Private Use Area"], "no visible character"),
        (["0", "110000"], "up to U\\+10FFFF"),
    ],
)
def test_ranges_that_cannot_be_used(args, message):
    with pytest.raises(UsageError, match=message) as refusal:
        Game(Ouija, *args)
    assert refusal.value.status == 2


def test_picks_are_uniform_across_a_gap():
    model = OuijaModel(Alphabet(0x7D, 0xA2), random.Random(1))
    for _ in range(4000):
        model.add_character()
    counts = Counter(model.characters)
    assert sorted(counts) == list("}~¡¢")
    assert all(900 < count < 1100 for count in counts.values())


def test_picks_depend_on_the_seed_and_not_on_fonts(monkeypatch):
    answer = list(asked(5, "runic", seed=7).scene.model.characters)
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", "")
    game = asked(5, "runic", seed=7)
    assert game.scene.model.characters == answer != asked(5, "runic").scene.model.characters
    assert FONT_ADVICE in game.frame.texts
    assert f"U+{ord(answer[-1]):04X}  {unicodedata.name(answer[-1])}" in game.frame.texts


def test_it_opens_on_a_script_that_needs_no_system_font(monkeypatch):
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", "")
    letters = " ".join(Game(Ouija).scene.model.alphabet.sample(1000))
    assert (
        game_of(start=lambda e: setattr(e.scene, "gaps", e.missing_glyphs(letters))).scene.gaps
        == ""
    )


def test_clicking_gliding_copying_and_clearing():
    game = Game(Ouija, "a", "z")
    game.click(*BOARD.center)
    game.click(1, 1)
    (letter,) = characters = game.scene.model.characters
    game.step(30)
    on_board = next(call for call in game.frame._commands() if getattr(call, "text", "") == letter)
    assert game.frame.images[-1][1:3] == on_board[1:3]
    with pytest.raises(TypeError):
        characters[0] = "x"
    game.click("Copy")
    game.click("Clear")
    assert (game.clipboard, len(characters), answer_calls(game)) == (letter, 0, [])


def test_the_answer_runs_its_scripts_way_wraps_and_scrolls():
    first, second = answer_calls(asked(2, "א", "ת"))
    assert first.x > second.x
    assert answer_calls(asked(1, "0301", "0301"))[0].text == "◌\u0301"
    game = asked(70, "a", "z")
    characters = game.scene.model.characters
    assert [call.text for call in answer_calls(game)] == characters[22:]
    game.press("up")
    assert [call.text for call in answer_calls(game)] == characters[:66]


def test_the_picker_searches_and_marks_what_has_no_font(monkeypatch):
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", "")
    game = Game(Ouija)
    game.click("Scripts")
    game.type("cunei")
    assert [c.label for c in game.frame.controls if c.kind == "item"][0:1] == ["Cuneiform"]
    assert "no font" in game.frame.texts
    game.press("down")
    game.press("enter")
    assert game.scene.model.alphabet.name == "Cuneiform Numbers and Punctuation"


@pytest.mark.long
def test_every_visible_character_can_be_drawn():
    """A seeded sample; TICKWRIGHT_ALL_CHARACTERS=1 draws them all."""
    everything = Alphabet(0, 0x10FFFF)
    count = len(everything) if os.environ.get("TICKWRIGHT_ALL_CHARACTERS") else 1500
    characters = [everything[i] for i in random.Random(1).sample(range(len(everything)), count)]
    blank = [
        c
        for c in characters
        if not inked(picture_of(lambda e, c=c: e.draw_text(shown(c), 20, 20)))[2]
    ]
    assert len(blank) <= count // 500, ascii(blank)


@needs_fonts
@pytest.mark.parametrize("pair", ["ᚠᚢ", "⠁⠈", "कख", "𒀀𒁀"])
def test_these_scripts_draw_as_real_glyphs(pair, monkeypatch):
    def pictures():
        return {pixels(picture_of(lambda e, c=c: e.draw_text(c, 9, 9, size=40))) for c in pair}

    real = pictures()
    assert len(real) == 2
    assert main(["fonts", pair]) == 0
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", "")
    assert (pictures() == real) is (pair == "कख")


def test_the_fonts_command(monkeypatch, capsys):
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", "")
    assert main(["fonts", "कᚠ"]) == 1
    lines = capsys.readouterr().out.split("\n")
    assert lines[0] == "क  U+0915 DEVANAGARI LETTER KA"
    assert "NotoSansDevanagari[wght].ttf (engine)" in lines[1]
    assert "no font has it" in lines[3]


def test_a_row_runs_as_its_letters_do():
    assert columns_for("אב!", 5, "a") == [4, 3, 2]
    assert columns_for("aאבb", 5, "a") == [0, 2, 1, 3]
    assert columns_for("\u05b0", 5, "א") == [4]


def test_a_character_may_be_typed_as_a_letter_and_its_accent():
    assert alphabet_for(["e\u0301", "e\u0302"]).sample(9) == alphabet_for(["é", "ê"]).sample(9)


def test_the_candles_light_the_board_and_leave_the_picks_alone():
    game = Game(Ouija, seed=5)
    game.step(20)
    picture = game.screenshot()
    by_a_candle, far_off = (sum(picture.get_at((x, y))[:3]) for x, y in ((150, 340), (170, 60)))
    assert by_a_candle > far_off + 60
    game.press("space")
    assert game.scene.model.characters == asked(1, seed=5).scene.model.characters
