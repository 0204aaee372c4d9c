"""The showcase, the examples and Pygame Zero programs play in a browser as on the desktop."""

import zipfile

import pygame
import pytest
from PIL import Image
from web_pages import WAITS_FOR_THE_TEST

from helpers import ROOT, solid, tickwright, write
from tickwright import Game
from tools.manual.tutorial import steps, write_folder


@pytest.fixture(scope="module")
def showcase(export):
    return export(ROOT)


def open_scene(player, label):
    menu = Game("menu")
    menu.step()
    box = next(control.box for control in menu.frame.controls if control.label == label)
    width, height = menu.frame.size
    size = player.page.viewport_size
    zoom = min(size["width"] / width, size["height"] / height)
    x, y = (box.center[0] - width / 2) * zoom, (box.center[1] - height / 2) * zoom
    player.page.mouse.click(size["width"] / 2 + x, size["height"] / 2 + y)
    player.step(40)


@pytest.mark.parametrize(
    "label, keys",
    [
        (None, []),
        ("Winter Carnival", []),
        ("Plotter", ["x", "Enter"]),
        ("Ouija", ["Space", "Space"]),
        ("Wizards", ["1", "Enter"]),
    ],
)
def test_a_scene_looks_as_on_the_desktop(showcase, visit, label, keys):
    player = visit(showcase, "seed=1&ticks=240&record", (1000, 700), WAITS_FOR_THE_TEST)
    if label:
        open_scene(player, label)
    player.press(*keys)
    player.until_tick(240)
    game = player.on_the_desktop(ROOT)
    assert player.page.title() == game.frame.title
    assert (len(game.scenes) > 1) == bool(label)
    assert player.difference_from(game) < 1


def test_the_dungeon_is_walked_saved_and_loaded_after_a_reload(export, visit):
    player = visit(export(ROOT, "crawl", "demo"), "record", (1000, 700))
    player.press("ArrowRight", "v")
    player.page.keyboard.type("Zoë's.map")
    player.press("Enter")
    saved = player.download()
    assert saved.name == "Zoë's.map"
    game = player.on_the_desktop(ROOT)
    assert "You enter the hall" in game.frame.texts
    loaded = Game("crawl", saved)
    loaded.step()
    assert "You find yourself in the hall" in loaded.frame.texts


@pytest.mark.parametrize("name", ["platformer", "shooter", "wick"])
def test_an_example_plays_and_its_replay_verifies_under_node(export, visit, name):
    folder = ROOT / "examples" / name
    player = visit(export(folder), "seed=1&record")
    player.until_tick(30)
    player.press("Enter")
    player.page.keyboard.down("ArrowRight")
    player.step(150)
    player.screenshot()
    done = tickwright("replay", player.replay(), "--verify", cwd=folder)
    assert (done.returncode, "Pyodide under Node" in done.stdout) == (0, True), done
    assert "Verified" in done.stdout


def test_a_new_game_is_small_and_fits_itch_io(export, visit, tmp_path):
    tickwright("new", tmp_path / "mine")
    site = export(tmp_path / "mine")
    names = zipfile.ZipFile(f"{site}.zip").namelist()
    assert "index.html" in names and len(names) < 1000
    assert sorted(names) == sorted(p.relative_to(site).as_posix() for p in site.rglob("*.*"))
    player, asked = visit(site), []
    player.page.context.on("request", lambda request: asked.append(request.url))
    player.reload()
    files = [
        site / (url.split(f"/{site.name}/")[1].partition("?")[0] or "index.html") for url in asked
    ]
    assert 5e6 < sum(file.stat().st_size for file in files) < 14e6


def test_the_tutorial_ends_with_a_game_in_a_browser(export, visit, tmp_path):
    write_folder(steps()[17], folder := tmp_path / "starfall")
    player = visit(site := export(folder), "seed=3&ticks=200&record", (768, 432))
    player.until_tick(200)
    assert (site.name, player.page.title()) == ("starfall-web", "Starfall")
    assert "<title>Starfall</title>" in (site / "index.html").read_text("utf-8")
    assert player.difference_from(player.on_the_desktop(folder)) < 1


EVERYTHING = """
    import numpy
    from pygame import Color, Rect, Vector2
    from tickwright import Scene
    class Everything(Scene):
        size, background = (400, 300), "slategray"
        def update(self, engine):
            for n, name in enumerate({names}):
                engine.draw(name, 24 + 36 * n, 24)
            engine.draw("images/rgba.png#0,0,20,12@90", 20, 70, scale=2)
            engine.draw("images/photo.jpg", 330, 240, scale=30, angle=20, opacity=0.3)
            engine.draw("images/photo.jpg", 200, 150, scale=300, opacity=0.2)
            engine.draw_many("images/rgba.png", numpy.arange(600).reshape(-1, 2) % (390, 7) + (0, 280))
            engine.draw_rect(Rect(60, 50, 70, 40), Color("gold"), radius=9, thickness=3)
            engine.draw_circle(Vector2(170, 70), 20, "tomato")
            engine.draw_polygon([(200, 50), (260, 60), (215, 95)], "lime")
            engine.draw_text("[b]Zoë [i]שלום[/i][/b] क 😀 [image=images/rgba.png]", 10, 100, markup=True)
            engine.draw_text("a long line—that wraps", 10, 130, width=150, font="mono", outline="black")
            with engine.canvas("small", (24, 24)):
                engine.fill("navy")
                engine.draw_circle((12, 12), 9, "white")
                engine.effect("blur", radius=3)
            engine.draw_panel("small", (200, 130, 90, 60), 8)
            with engine.lighting("gray"):
                engine.draw_light((100, 220), 120, blockers=[(120, 200, 20, 40)])
            engine.effect("bloom")
"""


def test_every_kind_of_image_and_drawing_looks_as_on_the_desktop(export, visit, tmp_path):
    (images := tmp_path / "images").mkdir()
    source = Image.merge(
        "RGBA", [Image.linear_gradient("L").rotate(n * 70).resize((31, 29)) for n in range(4)]
    )
    source.save(images / "rgba.png")
    source.convert("RGB").save(images / "photo.jpg")
    source.convert("RGB").save(images / "keyed.png", transparency=source.getpixel((0, 0))[:3])
    source.save(images / "scan.tiff")
    source.save(images / "new.avif")
    source.convert("LA").save(images / "grey.png")
    source.convert("1").save(images / "bits.png")
    source.quantize(13).save(images / "palette.png", bits=4)
    source.convert("L").convert("I;16").save(images / "deep.png")
    source.save(images / "lossless.webp", lossless=True)
    source.convert("RGB").save(images / "old.bmp")
    names = sorted(f"images/{file.name}" for file in images.iterdir())
    write(tmp_path / "all.py", EVERYTHING.format(names=names))
    player = visit(export(tmp_path, "all.py"), "ticks=3&record", (400, 300))
    player.until_tick(3)
    assert player.difference_from(player.on_the_desktop(tmp_path)) < 1.5


ZERO = """
    import pgzrun, pygame, random
    WIDTH, HEIGHT = 320, 200
    pygame.mixer.init()
    hero = Actor("hero", (40, 100))
    def draw():
        screen.{start}
        hero.draw()
        screen.draw.filled_circle((200, 150), 20, "gold")
        screen.draw.line((0, 190), (320, 170), "white")
        screen.draw.rect(Rect(250, 100, 40, 30), "red")
        screen.draw.text(f"Score {{hero.x}}", center=(160, 30), fontsize=40, owidth=1, ocolor="red")
    def on_key_down(key):
        if key == keys.RIGHT == pygame.K_RIGHT:
            hero.x += images.hero.get_width()
            hero.angle = 30
    pgzrun.go()
"""


@pytest.mark.parametrize(
    "start", ["fill('navy', 'teal')", "draw.filled_rect((0, 0, 320, 60), 'navy')"]
)
def test_a_pygame_zero_program_plays_whether_or_not_it_clears(export, visit, tmp_path, start):
    (tmp_path / "images").mkdir()
    pygame.image.save(solid((30, 20), "orange"), tmp_path / "images/hero.png")
    file = write(tmp_path / "zero.py", ZERO.format(start=start))
    player = visit(export(tmp_path, "zero.py"), size=(320, 200))
    player.step()
    player.press("ArrowRight")
    game = Game(file)
    game.step(5)
    game.press("right")
    game.step(5)
    assert tuple(player.screenshot().get_at((70, 100)))[:3] == (255, 165, 0)
    assert player.difference_from(game) < 4
