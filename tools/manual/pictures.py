"""The pictures of the tutorial and the gallery."""

import re
from pathlib import Path

import pygame
from PIL import Image

from tickwright import Game
from tickwright._render.software.pictures import mismatch

from .poses import GALLERY, gallery_games, tutorial_games
from .tutorial import PAGE

PICTURES = PAGE.parent / "pictures"
OVERVIEW = (
    ("shapes", "walking", "fireworks", "tiled_level"),
    ("torchlight", "conversation", "pathfinding", "crate_stack"),
    ("options_screen", "galaxy", "inventory", "xylophone"),
)
THUMBNAIL = 256, 144
WINDOW_SIZES = {17: (768, 540)}
"""For a step of the tutorial that is seen at another size than the scene's."""


def image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def save(image: Image.Image, name: str) -> None:
    """As WebP, since a PNG of a gradient or a light is several times the size."""
    path = PICTURES / f"{name}.webp"
    path.parent.mkdir(exist_ok=True)
    image.save(path, quality=88, method=6)


def failed_snapshot() -> pygame.Surface:
    """What the gallery's snapshot test shows when the sails have turned too far."""
    game = Game(GALLERY / "shapes.py")
    game.step(55)
    expected = Path(GALLERY, "pictures/test_snapshot/test_the_windmill.png")
    found = mismatch(expected, game.screenshot(), 2, 0)
    assert found is not None
    return found[1]


def overview(images: dict[str, Image.Image]) -> Image.Image:
    width, height = THUMBNAIL
    sheet = Image.new("RGB", (width * len(OVERVIEW[0]), height * len(OVERVIEW)))
    for row, names in enumerate(OVERVIEW):
        for column, name in enumerate(names):
            thumbnail = images[name].resize(THUMBNAIL, Image.Resampling.LANCZOS)
            sheet.paste(thumbnail, (column * width, row * height))
    return sheet


def make_pictures() -> None:
    shown = re.findall(r"pictures/tutorial/(\d+)", PAGE.read_text("utf-8"))
    for number, game in tutorial_games(sorted(set(map(int, shown)))):
        save(image_of(game.screenshot(WINDOW_SIZES.get(number))), f"tutorial/{number}")

    images = {name: image_of(game.screenshot()) for name, game in gallery_games()}
    images["test_snapshot"] = image_of(failed_snapshot()).reduce(2)
    jump = Game(GALLERY / "jumping.py")
    jump.hold("right", 60)
    images["test_jumping"] = image_of(jump.screenshot())
    for name, image in images.items():
        save(image, f"gallery/{name}")
    save(overview(images), "gallery")
