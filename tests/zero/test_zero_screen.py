import random

import pygame
import pytest
from zero_programs import BLACK, BLUE, GREEN, RED, WHITE, built_ins, play

from helpers import inked, pixels, rgb
from tickwright._frame.frame import Pace
from tickwright._frame.interpolation import FrameInterpolator
from tickwright._game.game import session_of
from tickwright._zero import canvas


def drawn(folder, *lines):
    return play(folder, "import pygame\ndef draw():\n" + "".join(f"    {x}\n" for x in lines))


@pytest.mark.parametrize("first", ["screen.clear()", "pass", "screen.surface"])
def test_a_call_lands_on_the_same_pixels_however_the_screen_is_kept(tmp_path, first):
    game = drawn(
        tmp_path,
        first,
        "screen.draw.filled_rect(Rect(2, 2, 10, 5), 'red')",
        "screen.draw.rect(ZRect(20.9, 2, 10, 8), (0, 255.0, 0, 9), 2)",
        "screen.draw.line((5, 20), (30, 20), '#0000ff')",
        "screen.draw.line((40, 30), (40, 5), 'white', width=2)",
        "screen.draw.line((60, 5), (60, 5), 'white')",
        "screen.blit('flag', (-0.9, 50.9))",
        "screen.blit(images.dot, Rect(70, 70, 1, 1))",
    )
    expected = pygame.Surface((100, 80))
    expected.fill(RED, (2, 2, 10, 5))
    pygame.draw.rect(expected, GREEN, (20, 2, 10, 8), 2)
    pygame.draw.line(expected, BLUE, (5, 20), (30, 20))
    pygame.draw.line(expected, WHITE, (40, 30), (40, 5), 2)
    expected.set_at((60, 5), WHITE)
    expected.blit(pygame.image.load(tmp_path / "images/flag.png"), (0, 50))
    expected.fill(BLUE, (70, 70, 4, 4))
    assert pixels(game.screenshot()) == pixels(expected)
    assert [call.kind for call in game.frame.shapes][-5:] == ["rect"] * 2 + ["line"] * 3
    assert "images/flag.png" in [call.image for call in game.frame.images]


def test_circles_polygons_and_gradients(tmp_path):
    picture = drawn(
        tmp_path,
        "screen.fill('black', gcolor='blue')",
        "screen.draw.filled_circle((20, 20), 10, 'red')",
        "screen.draw.circle((60, 20), 10, 'green', width=3)",
        "screen.draw.filled_polygon([(0, 40), (30, 40), (0, 70)], 'white')",
    ).screenshot()
    places = (20, 20), (68, 20), (5, 45), (99, 0), (99, 79)
    assert [rgb(picture, *place) for place in places] == [RED, GREEN, WHITE, BLACK, BLUE]
    assert rgb(picture, 60, 20)[:2] == (0, 0)


def test_a_screen_that_is_not_cleared_keeps_every_pixel_in_bounded_room(tmp_path):
    game, zero = built_ins(tmp_path)
    expected, chance, calls = pygame.Surface((100, 80)), random.Random(1), []
    for tick in range(400):
        for _ in range(chance.choice((0, 1, 1, 1, 1, 2, 9 * (tick % 9 == 0)))):
            place, color = (
                (chance.randrange(-5, 105), chance.randrange(80)),
                chance.choices(range(256), k=3),
            )
            zero.screen.draw.filled_circle(place, 3, color)
            pygame.draw.circle(expected, color, place, 3)
        if tick == 200:
            zero.screen.fill("red")
            expected.fill("red")
        game.step()
        calls.append(len(game.frame.images) + len(game.frame.shapes))
        if tick % 7 == 0:
            assert pixels(game.screenshot()) == pixels(expected)
    assert max(calls) <= canvas.MAX_PATCHES + 10
    assert len(session_of(game).assets.added) <= canvas.MAX_PATCHES + 10


@pytest.mark.parametrize(
    "cover",
    [
        "screen.blit('sky', (0, 0))",
        "screen.draw.filled_rect(screen.bounds(), 'red')",
        "screen.clear()",
    ],
)
def test_no_pixel_is_made_of_a_screen_that_is_covered(tmp_path, cover):
    game = drawn(tmp_path, "screen.blit('flag', (0, 0))", cover, "Actor('dot', (9, 9)).draw()")
    assert not session_of(game).assets.added
    assert game.frame.images[-1][:3] == ("images/dot.png", 9, 9)
    assert "images/flag.png" not in [call.image for call in game.frame.images]


def test_frames_between_ticks_move_no_painted_pixel(tmp_path):
    game, zero = built_ins(tmp_path)
    interpolator = FrameInterpolator()
    for size in range(1, 6):
        zero.screen.draw.filled_rect((0, 0, 4 * size, 4 * size), "red")
        game.step()
        interpolator.note(game.frame, [Pace(0, 0, 1, True)])
        assert interpolator.between(game.frame, 0.5).images == game.frame.images


def test_a_sheer_cover_hides_nothing(tmp_path):
    game = drawn(
        tmp_path,
        "screen.fill('white')",
        "veil = pygame.Surface((100, 80)); veil.set_alpha(128); screen.blit(veil, (0, 0))",
    )
    assert rgb(game.screenshot(), 5, 5) == pytest.approx((127, 127, 127), abs=1)


def test_a_crowded_picture_is_painted_once_and_keeps_its_words(tmp_path, monkeypatch):
    monkeypatch.setattr(canvas, "MAX_MARKS", 700)
    game = drawn(
        tmp_path,
        "screen.clear(); screen.draw.text('top', (0, 50))",
        "for n in range(2000): screen.draw.filled_rect((n % 100, n // 100, 1, 1), 'red')",
    )
    game.step(2)
    assert len(game.frame.shapes) <= canvas.MAX_REPEATED_MARKS
    assert game.frame.texts == ["top"]
    assert {rgb(game.screenshot(), x, y) for x in (0, 99) for y in (0, 19)} == {RED}


def test_pygame_draws_on_the_surface_in_order_even_if_it_is_kept(tmp_path):
    source = """
        import pygame
        kept = screen.surface
        def update():
            global under
            screen.fill("blue")
            under = kept.get_at((0, 0))[:3]
            pygame.draw.rect(kept, "red", (0, 0, 20, 20))
            screen.blit("dot", (0, 0))
        def on_key_down():
            global update
            update = lambda: kept.set_at((50, 50), "white")
    """
    game = play(tmp_path, source)
    game.press("a")
    picture = game.screenshot()
    assert [rgb(picture, n, n) for n in (0, 10, 30, 50)] == [BLUE, RED, BLUE, WHITE]
    assert game.scene.under == BLUE


def test_a_surface_is_drawn_as_it_was_at_the_call(tmp_path):
    picture = drawn(
        tmp_path,
        "screen.clear(); tile = pygame.image.load('images/dot.png').convert().convert_alpha()",
        "screen.blit(tile, (0, 0)); tile.fill('red'); screen.blit(tile, (10, 0))",
        "screen.blit('dot', (20, 0)); images.dot.fill('green'); screen.blit('dot', (30, 0))",
    ).screenshot()
    assert [rgb(picture, x, 1) for x in (1, 11, 21, 31)] == [BLUE, RED, BLUE, GREEN]


def test_draw_runs_only_when_something_happened(tmp_path):
    source = """
        draws = []
        def draw(): draws.append(1); screen.fill("red"); screen.draw.text("still", (0, 0))
        def on_key_down(): clock.schedule(int, 0.5)
    """
    game = play(tmp_path, source, ticks=10)
    game.click(1, 1)
    assert (len(game.scene.draws), game.frame.texts) == (1, ["still"])
    game.press("a")
    game.step(60)
    assert (len(game.scene.draws), rgb(game.screenshot(), 99, 79)) == (3, RED)


def text_box(folder, options, text="Hi"):
    line = f"screen.draw.text({text!r}, background='red', {options})"
    return pygame.Rect(inked(drawn(folder, "screen.clear()", line).screenshot()))


@pytest.mark.parametrize(
    ("options", "point", "place"),
    [
        ("pos=(5, 6)", "topleft", (5, 6)),
        ("bottomright=(90, 70)", "bottomright", (90, 70)),
        ("right=90, top=3", "topright", (90, 3)),
        ("pos=(90, 70), anchor=(1, 1)", "bottomright", (90, 70)),
        ("topleft=(10, 70), angle=90", "bottomleft", (10, 70)),
        ("center=(50, 40)", "center", (50, 40)),
    ],
)
def test_placing_text(tmp_path, options, point, place):
    assert getattr(text_box(tmp_path, options), point) == pytest.approx(
        place, abs=point == "center"
    )


def test_text_takes_the_room_of_pygames_font(tmp_path):
    box = text_box(tmp_path, "pos=(0, 0), fontsize=30", "Hello")
    font = pygame.Font(None, 30)
    assert box.size == font.size("Hello")
    wrapped = text_box(tmp_path, "pos=(0, 0), fontsize=30, width=60, lineheight=2", "Hello you")
    assert wrapped.size == (box.w, 2 * font.get_linesize() + font.size("you")[1])
    assert text_box(tmp_path, "pos=(0, 0), fontsize=30, owidth=2", "Hello") == box.inflate(
        6, 6
    ).move(3, 3)


@pytest.mark.parametrize(
    ("options", "has", "lacks"),
    [
        ("color='red', owidth=1, ocolor='blue'", {RED, BLUE}, {WHITE}),
        ("shadow=(1, 1), scolor='green'", {WHITE, GREEN}, set()),
        ("color='red', gcolor='blue'", {RED}, {WHITE}),
        ("color=(255, 0, 0, 0), owidth=1, ocolor='blue'", {BLUE}, {RED}),
        ("alpha=0.5", {(128, 128, 128)}, {WHITE}),
    ],
)
def test_the_looks_of_text(tmp_path, options, has, lacks):
    line = f"screen.draw.text('H', (9, 9), fontsize=70, {options})"
    picture = drawn(tmp_path, "screen.clear()", line).screenshot()
    colors = {rgb(picture, x, y) for x in range(60) for y in range(70)}
    assert has <= colors
    assert not lacks & colors


def test_a_textbox_is_filled_and_not_left(tmp_path):
    game = drawn(tmp_path, "screen.draw.textbox('one two', (10, 10, 60, 60), background='red')")
    box = pygame.Rect(inked(game.screenshot()))
    assert pygame.Rect(10, 10, 60, 60).contains(box)
    assert (box.h > 50, game.frame.texts) == (True, ["one two"])


def test_a_running_score_reuses_its_names(tmp_path):
    source = """
        n = 0
        def update(): global n; n += 1
        def draw(): screen.clear(); screen.draw.text(n, (0, 0)); screen.draw.text("", (0, 0))
    """
    game = play(tmp_path, source, ticks=100)
    assert (game.frame.texts[0], len(session_of(game).assets.added)) == ("100", 3)
