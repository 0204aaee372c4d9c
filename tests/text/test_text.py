import shutil
from itertools import pairwise

import pygame
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st

from helpers import drawn, game_of, inked, pixels, write
from text.probes import measure, picture
from tickwright import Game, graphemes
from tickwright._render.software.renderer import SoftwareRenderer
from tickwright._text import system
from tickwright._text.bidi import embedding_levels, visual_order
from tickwright._text.outline_fonts import OutlineTypeface
from tickwright._text.typefaces import engine_typefaces

any_text = st.text(st.characters(exclude_categories=()), max_size=30) | st.text(
    "ab -\n\t\0\u200d\u0301אב١ب(1)😀ᚠ", max_size=30
)


@given(any_text, st.none() | st.integers(-5, 200), st.none() | st.integers(0, 30))
def test_any_string_is_drawn_within_what_was_measured(text, width, reveal):
    x, y, w, h = inked(picture(text, width=width, reveal=reveal, align="left"))
    wide, high = measure(text, width=width)
    assert not w or (x >= 19 and x + w <= 21 + wide and y + h <= 40 + high)


@given(st.text("ab -😀", max_size=60), st.integers(30, 200))
def test_wrapping_keeps_to_the_width_and_loses_no_letter(text, width):
    layouts = []
    drawn(lambda e: layouts.append(e._assets.lay_out(text, 20, width, False, None)))
    kept = "".join(placed.piece.text for row in layouts[0].rows for placed in row.placed)
    assert kept.replace(" ", "") == text.replace(" ", "")
    assert layouts[0].width <= width


def test_a_newline_is_measured_as_it_is_drawn():
    assert measure("HHH\nH") == (measure("HHH")[0], 2 * measure("H")[1])
    _, y, w, h = inked(picture("HHH\nH"))
    assert w == pytest.approx(measure("HHH")[0], abs=5)
    assert 27 + 14 <= h <= y + h - 20 <= 54


def test_the_frame_has_logical_lines():
    def update(engine):
        engine.draw_text("one two three\nfour", 0, 0, width=30)
        engine.draw_text(12, 0, 0)
        engine.draw_text("e\u0301🇩🇪xyz", 0, 0, reveal=2)

    assert drawn(update).frame.texts == ["one two three", "four", "12", "e\u0301🇩🇪"]


def test_alignment_and_revealing():
    left, right = (inked(picture("HH", width=300, align=way)) for way in ("left", "right"))
    assert right[0] - left[0] == round(300 - measure("HH")[0])
    assert inked(picture("HH", width=300, align="right", reveal=1))[0] == right[0]
    assert inked(picture("שלום", width=300))[0] > 250


@pytest.mark.parametrize(
    ("logical", "visual"),
    [
        ("ab אבג de", "ab גבא de"),
        ("אב cd גד", "דג cd בא"),
        ("אב 12.5% גד", "דג 12.5% בא"),
        ("ab אב 12 cd", "ab 12 בא cd"),
        ("אב cd (ef)", "cd (ef) בא"),
    ],
)
def test_mixed_directions(logical, visual):
    assert "".join(visual_order(logical, embedding_levels(logical)[1])) == visual


def test_shaping():
    assert measure("ببب")[0] < 0.7 * 3 * measure("ب")[0]
    # The vowel sign is typed after its consonant, and drawn before it.
    consonant = pygame.mask.from_threshold(picture("क", size=60), "white", (40, 40, 40, 255))
    syllable = pygame.mask.from_threshold(picture("कि", size=60), "white", (40, 40, 40, 255))
    assert max(range(-20, 40), key=lambda dx: syllable.overlap_area(consonant, (dx, 0))) > 8


def test_graphemes_across_window_boundaries():
    parts = ["🇩🇪"] * 300 + ["e" + "\u0301" * 500, "👨‍👩‍👧", "\r\n"] * 3
    assert graphemes("".join(parts)) == parts


@pytest.mark.parametrize("index", [0, 1, -1])
def test_coverage_agrees_with_fonttools(index):
    face = engine_typefaces()[index]
    with TTFont(face.path) as font:
        expected = set(font.getBestCmap())
    indexed = system.SystemFont(face.path, system._bounds(face.path))
    for each in (face, indexed):
        assert {code for code in range(0x1FB00) if each.has(chr(code))} == {
            code for code in expected if code < 0x1FB00
        }


def test_system_fonts_change_no_measure_and_without_them_a_box_shows_the_code(monkeypatch):
    width = measure("aᚠᚢ")
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", "")
    assert measure("aᚠᚢ") == width
    assert inked(picture("ᚠ"))[2] > 10
    assert pixels(picture("ᚠ")) != pixels(picture("ᚢ"))
    game = game_of(start=lambda e: setattr(e.scene, "missing", e.missing_glyphs("aᚠ ب")))
    assert game.scene.missing == "ᚠ"


def test_system_fonts_are_indexed_once_and_only_when_needed(tmp_path, monkeypatch):
    shutil.copy(engine_typefaces()[1].path, tmp_path / "a.ttf")
    (tmp_path / "broken.ttf").write_bytes(b"nonsense")
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", str(tmp_path))
    system._index.cache_clear()
    picture("plain, عربي and 😀")
    assert system._index.cache_info().misses == 0
    picture("ᚠ")
    system._index.cache_clear()
    monkeypatch.setattr(system, "_bounds", None)
    assert system.system_typeface_for("ب").path == tmp_path / "a.ttf"


def test_a_games_own_font_comes_first_and_a_bad_one_is_named(tmp_path):
    source = """
        from tickwright import Scene
        class Show(Scene):
            def start(self, engine): self.width = engine.measure_text("a f a")[0]
    """
    (tmp_path / "fonts").mkdir()
    shutil.copy(
        engine_typefaces()[0].path.with_name("NotoSans-Italic[wght].ttf"), tmp_path / "fonts"
    )
    assert Game(write(tmp_path / "show.py", source)).scene.width != measure("a f a")[0]
    (tmp_path / "fonts/bad.ttf").write_bytes(b"nonsense")
    with pytest.raises(ValueError, match=r"bad\.ttf is damaged"):
        Game(tmp_path / "show.py")


def test_text_drawn_again_is_one_cached_sprite(monkeypatch):
    game, renderer = game_of(lambda e: e.draw_text("two words", e.tick, 0)), SoftwareRenderer()
    game.step()
    renderer.screenshot(game.frame)
    held = renderer.cache.bytes
    monkeypatch.setattr(OutlineTypeface, "draw", None)
    game.step()
    assert inked(renderer.screenshot(game.frame))[2] > 50
    assert renderer.cache.bytes == held


def test_text_survives_pygame_quit():
    before = pixels(picture("Hello", size=33))
    pygame.quit()
    assert pixels(picture("Hello", size=33)) == before


def test_a_very_long_line_shows_its_visible_part():
    assert inked(picture("x" * 100_000))[2] > 370


@pytest.mark.parametrize("style", [{}, {"outline": "red", "opacity": 0.5}, {"line_height": 0.7}])
def test_a_text_that_is_made_in_tiles_shows_no_seam(monkeypatch, style):
    text = "[i]Jiffy[/i] [color=gold]quays[/color], Ångström 😀\n" * 7
    whole = pixels(picture(text, size=26, markup=True, **style))
    monkeypatch.setattr("tickwright._render.software.text.paint.MAX_BLOCK_SIDE", 10)
    monkeypatch.setattr("tickwright._render.software.text.paint._TILE", (37, 23))
    assert pixels(picture(text, size=26, markup=True, **style)) == whole


@pytest.mark.parametrize("letter", ["W", "@", "♥", "😀", "日", "口"])
def test_a_letter_is_squeezed_into_a_narrow_cell_and_keeps_its_height(letter):
    x, y, width, height = inked(picture(letter, size=40, pitch=16))
    assert x >= 19 and x + width <= 37 and width > 9
    assert (y, height) == pytest.approx(inked(picture(letter, size=40))[1::2], abs=1)


@pytest.mark.parametrize("pitch", [8, 9, 10, 11])
def test_blocks_in_narrow_cells_have_no_seams(pitch):
    shot = picture("█" * 12, font="mono", pitch=pitch)
    assert min(shot.get_at((x, 33)).r for x in range(22, 18 + 12 * pitch)) == 255


def test_a_tiled_text_follows_its_reveal_and_its_colour(monkeypatch):
    def update(engine):
        color = 255, 5 * engine.tick, 0
        engine.draw_text("ab שלום cd\n" * 6, 5, 5, size=12, reveal=3 * engine.tick, color=color)

    game, renderer, frames = game_of(update), SoftwareRenderer(), []
    for _ in range(24):
        game.step()
        frames.append((game.frame, pixels(SoftwareRenderer().screenshot(game.frame))))
    monkeypatch.setattr("tickwright._render.software.text.paint.MAX_BLOCK_SIDE", 10)
    monkeypatch.setattr("tickwright._render.software.text.paint._TILE", (37, 23))
    for frame, whole in frames:
        assert pixels(renderer.screenshot(frame)) == whole


@pytest.mark.parametrize("size", [11, 12, 14])
def test_a_small_text_s_outline_is_solid_wherever_its_stems_fall(size):
    shot = picture("l l l l l l l", size=size, color="black", outline="red")
    reds = "".join("#" if shot.get_at((x, 20 + size * 2 // 3)).r > 170 else " " for x in range(200))
    assert len(reds.split()) == 14


def test_an_outline_rings_the_letters():
    x, y, w, h = inked(picture("HH", size=28))
    assert inked(picture("HH", size=28, outline="red")) == (x - 2, y - 2, w + 4, h + 4)


@pytest.mark.parametrize("word", ["background", "CUNEIFORM", "switch", "character"])
def test_a_zoomed_word_keeps_out_of_the_space_after_it(word):
    frame = drawn(lambda e: e.draw_text(f"{word}H", 0, 0, size=16), size=(200, 40)).frame
    edge = pygame.Rect(inked(SoftwareRenderer().screenshot(frame, (1600, 320)))).right / 8
    for width in range(220, 380, 20):
        zoomed = pygame.Rect(inked(SoftwareRenderer().screenshot(frame, (width, width // 5))))
        assert zoomed.right == pytest.approx(edge * width / 200, abs=1.5)


@pytest.mark.parametrize("width", [352, 452, 500, 580])
def test_the_spaces_of_a_zoomed_line_are_even(width):
    frame = drawn(lambda e: e.draw_text("I " * 20, 0, 0, size=16), size=(400, 40)).frame
    ink = pygame.surfarray.array_red(
        SoftwareRenderer().screenshot(frame, (width, width // 10))
    ).sum(axis=1)
    is_inked = ink > ink.max() / 20
    starts = [x for x in range(1, width) if is_inked[x] and not is_inked[x - 1]]
    middles = [
        sum((x + i) * int(ink[x + i]) for i in range(-1, 6)) / ink[x - 1 : x + 6].sum()
        for x in starts
    ]
    gaps = [after - before for before, after in pairwise(middles)]
    assert len(gaps) >= 18 and max(gaps) - min(gaps) < 0.5
