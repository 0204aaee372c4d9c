"""Widths, rows and line breaks."""

from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from uniseg.linebreak import line_break_boundaries

from helpers import inked, pixels
from text.probes import measure, picture
from tickwright import graphemes
from tickwright._frame.text_call import TextCall
from tickwright._render.software.cache import SpriteCache
from tickwright._render.software.text.paint import block_sprites, label_sprite
from tickwright._render.software.text.pen import Pen
from tickwright._text.fonts import Fonts
from tickwright._text.line_breaks import may_break

WORDS = [
    *("the", "well-known", "-5", "and/or", "(so)", "3.5%", "end.", "!", '"say"', "e.g.", "1-2"),
    *(
        "あいう",
        "お。",
        "「引用」",
        "ちょっと",
        "left—right",
        "Привет,",
        "«да»",
        "don’t",
        "🇩🇪🇫🇷",
        "😀",
    ),
    *("a\xa0b", "שלום", "ー", "e\u0301", "a\u200bb", "１２％"),
]


def rows(text, width, size=20):
    layout = Fonts(Path(__file__).parent).lay_out(text, size, width, False, None)
    in_order = (sorted(row.placed, key=lambda p: p.piece.start) for row in layout.rows)
    return ["".join(placed.piece.text for placed in row) for row in in_order]


@pytest.mark.parametrize("text", ["Illinois 1,234 AVA", "مرحبا नमस्ते", "aᚠ あ 😀"])
def test_widths_scale_evenly(text):
    for style in ({}, {"bold": True}, {"italic": True}):
        unit = measure(text, size=1, **style)[0]
        for size in (7, 12.5, 13, 100):
            assert measure(text, size=size, **style)[0] == pytest.approx(unit * size)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8), st.floats(5, 60))
def test_a_text_fits_its_own_width_and_wraps_alike_at_twice_the_size(words, size):
    text = " ".join(words)
    width = Fonts(Path(__file__).parent).lay_out(text, size, None, False, None).width
    assert rows(text, width, size) == [text]
    assert rows(text, width / 2.3, size) == rows(text, 2 * width / 2.3, 2 * size)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), st.sampled_from([" ", "   "]))
def test_breaks_are_where_uniseg_puts_them_in_the_whole_text(words, space):
    clusters = graphemes(text := space.join(words))
    found = [
        len("".join(clusters[:at])) for at in range(1, len(clusters)) if may_break(clusters, at)
    ]
    assert [*found, len(text)] == list(line_break_boundaries(text))


@given(st.lists(st.sampled_from([*WORDS, " ", "  ", "\t"]), max_size=12), st.integers(-5, 200))
def test_wrapping_loses_no_letter_and_leaves_no_row_empty(parts, width):
    found = rows(text := "".join(parts), width)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(found[1:])


@pytest.mark.parametrize(
    ("text", "fitting", "expected"),
    [
        ("あいうえお。", "あいうえお", ["あいうえ", "お。"]),
        ("あい「う」", "あい「", ["あい", "「う」"]),
        ("left—right/up", "left—right/", ["left—right/", "up"]),
        ("it is -5", "it is -", ["it is", "-5"]),
        ("so it is !", "so it is ", ["so it", "is !"]),
        ("Ahhhhh?!", "Ahhhhh?", ["Ahhhh", "h?!"]),
        ("a b\xa0c", "a b ", ["a", "b\xa0c"]),
        ("  in dent", "  in d", ["  in", "dent"]),
    ],
)
def test_where_a_line_breaks(text, fitting, expected):
    assert rows(text, measure(fitting)[0]) == expected


def test_line_height():
    assert measure("H\nH", line_height=2) == (measure("H")[0], 80)
    one, two = (inked(picture(text, line_height=2)) for text in ("H", "H\nH"))
    assert two[3] - one[3] == 40
    assert one[1] + one[3] / 2 == pytest.approx(40, abs=1)
    with pytest.raises(ValueError, match="multiple of the size"):
        measure("H", line_height=0)


def test_bold_thickens_level_strokes_and_italic_has_its_own_letters():
    def stroke(**style):
        shot = picture("T", size=100, **style)
        return sum(shot.get_at((inked(shot)[0] + 3, y)).r > 128 for y in range(200))

    assert stroke(bold=True) >= 1.3 * stroke()
    assert inked(picture("f", size=60, italic=True))[3] > inked(picture("f", size=60))[3] + 8
    assert inked(picture("ا", size=60, italic=True))[2] > inked(picture("ا", size=60))[2] + 3


def test_a_mark_with_no_letter_is_shown():
    assert inked(picture("\u0301"))[2] > 2


def test_a_huge_word_shows_the_letters_in_view():
    assert pixels(picture("W" * 48, size=150)) == pixels(picture("WWW", size=150))


@given(
    st.text("Aj1 7.f_", min_size=1, max_size=10),
    st.sampled_from([0.8, 1, 1.8]),
    st.fixed_dictionaries(
        {"size": st.sampled_from([9, 16, 23.5])},
        optional={
            "color": st.just((200, 90, 10, 200)),
            "outline": st.just("red"),
            "anchor": st.sampled_from(["center", "bottomright"]),
            "bold": st.just(True),
            "italic": st.just(True),
            "line_height": st.just(2),
        },
    ),
)
def test_a_label_has_the_pixels_of_the_general_way(text, zoom, style):
    pen, call = Pen(SpriteCache(), zoom), TextCall(text, 0, 0, **style)

    def shown(sprite):
        canvas = pygame.Surface((700, 200), pygame.SRCALPHA)
        corner = int(sprite[1] + 350 + 1e-6), int(sprite[2] + 100 + 1e-6)
        canvas.blit(sprite[0], corner, special_flags=pygame.BLEND_PREMULTIPLIED)
        return canvas.get_buffer().raw

    (general,) = block_sprites(pen, (), call, pygame.Rect(0, 0, 1, 1))
    assert shown(label_sprite(pen, (), call)) == shown(general)
