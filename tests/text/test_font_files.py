"""Each kind of font file that a game may bring."""

import os
import pickle
from pathlib import Path

import pygame
import pytest

from helpers import drawn, inked, pixels, solid, write
from text import font_files as make
from text.probes import colors, measure, picture
from tickwright import Game
from tickwright._hosts.debugger import Debugger
from tickwright._render.software.renderer import SoftwareRenderer
from tickwright._text.fonts import Fonts

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)
KINDS = [
    *(make.ttf, make.otf, make.ttc, make.woff, make.symbol_ttf, make.mac_ttf, make.bdf),
    *(make.bmfont, make.bmfont_xml, make.bmfont_grey, make.bmfont_packed),
    *(make.bmfont_distances, make.bmfont_in_red),
]
SYSTEM = Path("/usr/share/fonts")
SHOW = """
    from tickwright import Scene
    class Show(Scene):
        def update(self, engine):
            self.engine = engine
"""


@pytest.fixture
def font_of(tmp_path):
    def build(kind):
        kind(tmp_path / "dots.font")
        return str(tmp_path / "dots.font")

    return build


def game_in(folder):
    game = Game(write(folder / "show.py", SHOW))
    game.step()
    return game


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_measures_and_draws_its_own_pixels(kind, font_of):
    font = font_of(kind)
    assert measure("Hi 5", font=font, size=16)[0] == 40
    shot = picture("Hi 5", font=font, size=16, color="red")
    x, y, width, height = inked(shot)
    assert (x, width, height) == (20, 38, 10)
    found = [
        (a, b) for b in range(5) for a in range(4) if shot.get_at((x + 2 * a, y + 2 * b)).r > 128
    ]
    assert found == make.CELLS
    assert inked(picture("H", font=font, size=48, bold=True))[2] > 24
    assert inked(picture("H", font=font, size=48, italic=True))[2] > 24
    assert measure("Ж", font=font)[0] == measure("Ж")[0]


@pytest.mark.parametrize("kind", [make.sparse_woff, lambda path: make.bdf(path, letters="abos17")])
def test_a_font_with_no_space_draws_only_its_letters(kind, font_of):
    assert inked(picture("ab17", font=font_of(kind), size=16))[::2] == (20, 38)


@pytest.mark.parametrize("kind", [make.ttf, make.woff, make.sparse_woff, make.bdf, make.bmfont])
def test_a_pixel_font_has_no_grey_under_pixel_art(kind, font_of):
    font = font_of(kind)

    def update(engine):
        engine.camera.pixel_art, engine.camera.zoom = True, zoom
        engine.camera.x = engine.camera.y = 0
        engine.draw_text("Score 17", -20.3, -20.6, font=font, size=8)
        engine.draw_text("[b]a[/b] [i]b[/i] Жᚠ", -20, -8, font=font, size=11, markup=True, width=40)
        engine.draw_text("ab", 0, 10, font=font, size=8, outline="red", anchor="center")

    for zoom in (0.7, 1, 1.37, 2, 2.5, 7.3):  # noqa: B007
        frame = drawn(update, size=(200, 200)).frame
        for size in ((200, 200), (290, 290)):
            assert colors(SoftwareRenderer().screenshot(frame, size)) == {BLACK, WHITE, RED}
        SoftwareRenderer().draw_on(window := solid((290, 290), "black"), frame, is_reduced=True)
        assert colors(window) == {BLACK, WHITE, RED}


@pytest.mark.parametrize("sign", "→←—–…’°×")
def test_a_thin_sign_that_a_pixel_font_lacks_is_still_seen(sign, font_of):
    def update(engine):
        engine.camera.pixel_art = True
        engine.draw_text(sign, 9, 9, font=font_of(make.bmfont), size=8)

    assert colors(drawn(update).screenshot()) == {BLACK, WHITE}


def test_other_fonts_stay_smooth_under_pixel_art():
    def update(engine):
        engine.camera.pixel_art = True
        engine.draw_text("So", 10, 10, font="mono")

    assert len(colors(drawn(update).screenshot())) > 20


@pytest.mark.parametrize("kind", [make.colr, make.sbix, make.colr_woff])
def test_colour_glyphs_keep_their_colours(kind, font_of):
    shown = colors(picture("Hi", font=font_of(kind), size=64, color="blue"))
    assert RED in shown and not any(blue for _, _, blue in shown)


@pytest.mark.parametrize(
    "name",
    ["X11/misc/6x13.pcf.gz", "X11/Type1/C059-Roman.pfb", "type1/urw-base35/NimbusRoman-Italic.t1"],
)
def test_old_fonts_of_this_machine(name):
    if not (SYSTEM / name).exists():
        pytest.skip(f"needs {name}")
    style = {"font": str(SYSTEM / name), "size": 26}
    assert measure("Hello", **style) != measure("Hello", size=26)
    assert inked(picture("Hello", **style))[2] == pytest.approx(measure("Hello", **style)[0], abs=4)


@pytest.mark.parametrize("kind", [make.colr, make.sbix])
def test_a_colour_font_of_the_system_is_drawn_in_colour(kind, tmp_path, monkeypatch):
    kind(tmp_path / "runes.ttf", letters="ᚠ")
    monkeypatch.setenv("TICKWRIGHT_FONT_PATH", str(tmp_path))
    assert RED in colors(picture("ᚠ", size=64))


@pytest.mark.parametrize("kind", [make.colr, make.sbix])
def test_plain_letters_beside_a_colour_glyph_take_the_texts_colour(kind, font_of):
    shown = colors(picture("Hi", font=font_of(make.partly(kind)), size=64, color="blue"))
    assert {RED, (0, 0, 255)} <= shown and WHITE not in shown


def test_a_font_of_emoji_leaves_ordinary_text_alone(font_of):
    font = font_of(lambda path: make.colr(path, letters="0123456789#*©❤😀\u20e3"))
    for text in ("Score: 1250 #1 *", "© 1999 é", "❤\ufe0e"):
        assert pixels(picture(text, font=font)) == pixels(picture(text))
    for text in ("😀", "❤", "1\ufe0f\u20e3", "©\ufe0f"):
        assert RED in colors(picture(text, font=font, size=64))


def test_a_bitmap_font_of_a_few_signs_leaves_the_rest_to_others(font_of):
    font = font_of(lambda path: make.bdf(path, "H"))
    assert pixels(picture("xyz", font=font)) == pixels(picture("xyz"))
    assert measure("H", font=font, size=16)[0] == 10


def test_noto_colour_emoji():
    if not (font := SYSTEM / "truetype/noto/NotoColorEmoji.ttf").exists():
        pytest.skip("needs fonts-noto-color-emoji")
    shot = picture("😀", font=str(font), size=40)
    assert any(red > 240 and green > 180 and blue < 90 for red, green, blue in colors(shot))
    assert 40 <= inked(shot)[2] <= 50


def test_a_font_that_sdl_reads_survives_pygame_quit(font_of):
    font = font_of(make.woff)
    before = pixels(picture("ab", font=font))
    pygame.quit()
    assert pixels(picture("cd", font=font)) == before


def test_a_bmfont_has_its_own_rows_and_kerning(font_of):
    font = font_of(make.bmfont)
    assert measure("AV\nA", font=font, size=8) == (9, 20)
    assert measure("17", font=font, size=16, line_height=2) == (18, 32)
    assert inked(picture("A", font=font, size=8)) == (20, 22, 4, 5)


@pytest.mark.parametrize(("value", "shown"), [(255, WHITE), (127, BLACK)])
def test_a_bmfont_may_hold_a_black_outline_in_the_letters_channel(value, shown, font_of):
    options = {"ink": (0, value, 0, 0), "packed": 1, "channel": 2, "common": "greenChnl=2"}
    font = font_of(lambda path: make.bmfont(path, **options))
    game = drawn(lambda e: e.draw_text("H", 5, 5, font=font, size=8), background="red")
    (ink,) = colors(game.screenshot()) - {RED}
    assert ink == pytest.approx(shown, abs=2)


def test_bold_thickens_a_bmfont_s_letters_and_not_their_outline(font_of, tmp_path):
    font, page = font_of(make.bmfont), solid((16, 8), "black")
    page.fill("white", (3, 2, 1, 3))
    page.set_at((0, 0), (0, 0, 0, 0))
    pygame.image.save(page, tmp_path / "dots page.png")
    widths = [inked(picture("H", font=font, size=8, bold=bold))[2] for bold in (False, True)]
    assert widths == [1, 2]


@pytest.mark.parametrize(("charset", "code", "letter"), [("ANSI", 128, "€"), ("RUSSIAN", 198, "Ж")])
def test_a_bmfont_without_unicode_goes_by_its_code_page(charset, code, letter, font_of):
    font = Path(font_of(make.bmfont))
    text = font.read_text().replace("padding=", f'unicode=0 charset="{charset}" padding=')
    font.write_text(text.replace("id=72 ", f"id={code} "))
    assert measure(letter, font=str(font), size=16)[0] == 10


def test_a_bmfonts_pages_are_among_the_games_files(tmp_path, font_of):
    font, page = font_of(make.bmfont), tmp_path / "dots page.png"
    fonts = Fonts(tmp_path)
    chain = fonts.chain(font)
    assert fonts.files() == {Path(font), page}
    make.bmfont(other := tmp_path / "other.fnt", ink="red")
    other.unlink()
    os.utime(page, (1, 1))
    assert Fonts(tmp_path).chain(font) != chain
    assert RED in colors(picture("A", font=font, size=8))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace("dots page", "gone"), "gone.png is missing"),
        (lambda text: text.replace("dots page.png", "dots.font"), "is not a picture"),
        (lambda text: text.replace("xadvance=5", "xadvance=wide"), "xadvance must be a number"),
        (lambda text: text.replace("page=0", "page=3"), "on page 3"),
        (lambda text: text.replace("x=2", "x=200"), "lies outside dots page.png"),
        (lambda text: text.replace("common", "rare"), "no 'common' line"),
        (lambda text: "<font><info", "XML is broken"),
        (lambda text: "BMF\3", "binary BMFont"),
        (lambda text: "", "is damaged, or is not a font"),
    ],
)
def test_an_unusable_font_is_explained(spoil, cause, font_of):
    font = Path(font_of(make.bmfont))
    font.write_text(spoil(font.read_text()))
    with pytest.raises(ValueError, match=rf"dots\.font .*{cause}.*TrueType.*BMFont.*Type 1"):
        picture("a", font=str(font))


def test_a_font_that_is_cut_short_is_refused(font_of):
    font = Path(font_of(make.ttf))
    font.write_bytes(font.read_bytes()[:500])
    with pytest.raises(ValueError, match="is damaged"):
        measure("a", font=str(font))


def test_bold_and_italic_come_from_the_files_of_the_same_family(tmp_path):
    (tmp_path / "fonts").mkdir()
    for style, advance in (("Bold", 6), ("Italic", 7), ("Bold Italic", 9), ("Regular", 5)):
        make.ttf(tmp_path / f"fonts/Dots-{style}.ttf", style=style, advance=advance)
    engine = game_in(tmp_path).scene.engine
    styles = {}, {"bold": True}, {"italic": True}, {"bold": True, "italic": True}
    assert [engine.measure_text("a", size=8, **style)[0] for style in styles] == [5, 6, 7, 9]
    assert engine.measure_text("a", size=8, font="fonts/Dots-Bold.ttf")[0] == 6


def test_mono_has_one_width_and_no_ligatures():
    for style in ({}, {"bold": True}, {"italic": True}):
        assert {measure(t, font="mono", **style)[0] for t in ("iiii", "W 1.", "é->ж")} == {48}
    assert inked(picture("==", font="mono")) == inked(picture("==", font="mono", pitch=12))
    frame = drawn(lambda e: e.draw_text("a", 0, 0, font="mono")).frame
    assert inked(SoftwareRenderer().screenshot(pickle.loads(pickle.dumps(frame))))[2] > 5


@pytest.mark.parametrize("name", ["mono", "fonts/mono.ttf"])
def test_a_games_own_mono_wins(name, tmp_path):
    (tmp_path / "fonts").mkdir()
    make.ttf(tmp_path / name)
    assert game_in(tmp_path).scene.engine.measure_text("a", size=8, font="mono")[0] == 5


def test_only_a_font_that_is_asked_for_by_name_may_be_of_the_rarer_kinds(tmp_path):
    (tmp_path / "fonts").mkdir()
    make.bmfont(tmp_path / "fonts/dots.fnt")
    engine = game_in(tmp_path).scene.engine
    assert engine.measure_text("a") == measure("a")
    assert engine.measure_text("a", size=8, font="fonts/dots.fnt") == (5, 10)


def test_the_debug_overlay_keeps_its_font(tmp_path):
    def overlay(folder):
        game = game_in(folder)
        debugger = Debugger(game._session.root_assets, lambda: "software")
        debugger.is_open = True
        debugger.ring.add(1, game.frame)
        return pixels(SoftwareRenderer().screenshot(debugger.with_overlay(game.frame, 0)))

    (tmp_path / "own/fonts").mkdir(parents=True)
    make.ttf(tmp_path / "own/fonts/dots.ttf")
    assert overlay(tmp_path / "own") == overlay(tmp_path / "plain")


@pytest.mark.parametrize(
    ("kind", "old", "new", "name", "encoding"),
    [
        (make.bmfont, "size=", 'charset="RUSSIAN" size=', "шрифт", "cp1251"),
        (make.bmfont, "size=", 'charset="SHIFTJIS" size=', "文字", "cp932"),
        (make.bmfont_xml, "?>", ' encoding="gb2312"?>', "字体", "gb2312"),
    ],
)
def test_a_bmfont_names_its_page_in_the_encoding_that_it_declares(
    tmp_path, kind, old, new, name, encoding
):
    kind(font := tmp_path / "dots.fnt")
    (tmp_path / "dots page.png").rename(tmp_path / f"{name}.png")
    text = font.read_text().replace(old, new, 1).replace("dots page", name)
    font.write_bytes(text.encode(encoding))
    assert inked(picture("Hi 5", font=str(font), size=16))[2] == 38


def test_a_variable_font_that_starts_thin_is_drawn_at_the_regular_weight(font_of):
    font = font_of(make.thin_variable)
    widths = [
        measure("H", font=font, size=8, **style)[0]
        for style in ({}, {"italic": True}, {"bold": True})
    ]
    assert widths == [8, 8, 11]


@pytest.mark.parametrize("kind", [make.sbix, make.colr_woff])
@pytest.mark.parametrize("style", ["bold", "italic"])
def test_letters_that_are_pictures_are_not_spoilt_by_a_style(kind, style, font_of):
    font = font_of(kind)
    assert pixels(picture("Hi", font=font, **{style: True})) == pixels(picture("Hi", font=font))
