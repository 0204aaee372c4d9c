from itertools import pairwise

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import drawn, game_of, inked, pixels, solid
from text.probes import colors, measure, picture
from tickwright import escape_markup


def texts(source, **style):
    return drawn(lambda e: e.draw_text(source, 0, 0, markup=True, **style)).frame.texts


def area_of(color, shot):
    return pygame.mask.from_threshold(shot, color, (9, 9, 9)).get_bounding_rects()[0]


@pytest.mark.parametrize(
    ("source", "style"),
    [
        ("[b]Hi there[/b]", {"bold": True}),
        ("[i]Hi there", {"italic": True}),
        ("[i][b]Hi there[/i][/b]", {"bold": True, "italic": True}),
        ("[color=red][color=#00ff00]Hi[/color][color=lime] there", {"color": "#00ff00"}),
    ],
)
def test_a_tag_does_what_its_keyword_does(source, style):
    assert pixels(picture(source, markup=True)) == pixels(picture("Hi there", **style))
    assert pixels(picture(source, markup=True)) != pixels(picture("Hi there"))
    style.pop("color", None)
    assert measure(source, markup=True) == measure("Hi there", **style)


def test_closing_a_colour_goes_back_to_the_one_before():
    shot = picture("[color=red]I[color=blue]I[/color]I[/color]I", markup=True, size=90)
    row = [tuple(shot.get_at((x, 80)))[:3] for x in range(400)]
    solids = [c for c, after in pairwise(row) if 255 in c and c != after]
    assert solids == [(255, 0, 0), (0, 0, 255), (255, 0, 0), (255, 255, 255)]


def test_the_frame_has_no_tags_and_other_brackets_are_text():
    assert texts("[b]Press[/b] [E]\n[[b] [/i] [color=]") == ["Press [E]", "[b] [/i] [color=]"]
    assert drawn(lambda e: e.draw_text("[b]a[[", 0, 0)).frame.texts == ["[b]a[["]


@given(st.lists(st.sampled_from(["[", "]", "b", "/", "[b]", "[/b]", "[image=x]", "\ufffc"])))
def test_escaped_text_is_shown_as_it_is(parts):
    name = "".join(parts)
    assert texts(f"[b]{escape_markup(name)}[/b]!") == [f"{name}!"]


def test_it_wraps_and_reveals_as_plain_text_does():
    plain, source = "one two three four", "[color=white]one two[/color] three [color=white]four"
    for reveal in (None, 0, 5, 16):
        style = {"width": 90, "reveal": reveal, "align": "center"}
        assert pixels(picture(source, markup=True, **style)) == pixels(picture(plain, **style))
    assert texts(source, reveal=5) == ["one t"]
    assert measure("a wo[b]rd[/b]", markup=True, width=55)[0] > measure("word")[0]


def test_arabic_joins_across_a_tag():
    assert measure("ب[color=red]ب[/color]ب", markup=True) == measure("ببب")


def test_an_image_stands_in_the_line_and_follows_its_name():
    def update(engine):
        if engine.tick < 3:
            engine.add_image("gem", solid((8, 4), "red" if engine.tick == 1 else "lime"))
        engine.scene.width = engine.measure_text("a[image=gem]b", markup=True)[0]
        engine.draw_text("a[image=gem]b", 10, 10, markup=True, color="blue", reveal=6 - engine.tick)

    game = game_of(update, size=(100, 50))
    game.step()
    gem = area_of("red", game.screenshot())
    assert gem.size == (40, 20) and gem.x == round(10 + measure("a")[0])
    assert gem.top >= 10 and gem.bottom <= 37
    assert game.scene.width == pytest.approx(measure("a")[0] + 40 + measure("b")[0])
    assert game.frame.texts == ["ab"]
    game.step(3)
    assert area_of("lime", game.screenshot()) == gem and game.frame.texts == ["a"]
    game.step()
    assert inked(game.screenshot())[2] < 12


def test_all_of_it_fades():
    def update(engine):
        engine.add_image("gem", solid((4, 4), "blue"))
        engine.draw_text("I[color=red]I[image=gem]", 0, 0, markup=True, size=50, opacity=0.5)

    shown = colors(drawn(update).screenshot())
    assert {(128, 128, 128), (128, 0, 0), (0, 0, 128)} <= shown and max(map(max, shown)) == 128


@pytest.mark.parametrize(
    ("source", "message"),
    [("[color=glod]a", r"\[color=glod\].*'gold'"), ("[image=no.png]", "no image 'no.png'")],
)
def test_a_wrong_name_is_explained_where_it_is_drawn(source, message):
    with pytest.raises(ValueError, match=message):
        texts(source)


@pytest.mark.parametrize(
    ("source", "whole"),
    [
        ("cafe[color=red]\u0301[/color]!", "cafe\u0301!"),
        ("क[color=gold]ि[/color]ताब", "किताब"),
        ("كَت[b]َ[/b]بَ", "كَتَبَ"),
        ("[i]e[/i]\u0301[b]x[/b]", "[i]e\u0301[/i][b]x[/b]"),
    ],
)
def test_a_tag_does_not_cut_a_grapheme(source, whole):
    assert pixels(picture(source, markup=True)) == pixels(picture(whole, markup=True))
