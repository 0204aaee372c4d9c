"""What several commands share."""

import argparse
import io
from pathlib import Path

import pygame
from pygame import Surface

from .._core.errors import UsageError
from .._core.files import write_atomically
from .._game.folders import enclosing_game_folder, scenes_of, showcase_folder
from .._game.loading import Launch, find_scene


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)


def add_scene_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scene", nargs="?", metavar="SCENE|FILE.py", help="a scene's name or a file"
    )
    parser.add_argument("args", nargs="*", metavar="ARG", help="arguments for the scene")


def chosen_scene(options: argparse.Namespace) -> Launch:
    if options.scene is None and not options.is_bare:
        here = enclosing_game_folder(Path.cwd())
        names = {**(scenes_of(here) if here else {}), **scenes_of(showcase_folder())}
        raise UsageError(f"Name a .py file or a scene: {', '.join(names)}.", status=1)
    launch = find_scene(options.scene)
    return launch._replace(args=tuple(options.args) or options.usual_args or launch.args)


def check_output(path: str | None) -> None:
    """Refuse before the work, not after it, a file that can't be written."""
    if path is not None and Path(path).is_dir():
        raise UsageError(f"Can't write {path}: it is a folder.")
    if path is not None and not Path(path).parent.is_dir():
        raise UsageError(f"Can't write {path}: there is no folder {Path(path).parent}.")


def check_new_output(path: str | None) -> None:
    check_output(path)
    if path is not None and Path(path).exists():
        raise UsageError(f"{path} exists already. Name another file, or delete that one.")


def unused_name(stem: str, suffix: str) -> str:
    names = (f"{stem}{f'_{n}' if n > 1 else ''}{suffix}" for n in range(1, 10**6))
    return next(name for name in names if not Path(name).exists())


def write_output(path: str, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"Can't write {path}: {error.strerror}.") from None


def write_picture(path: str, picture: Surface) -> None:
    data = io.BytesIO()
    is_jpeg = path.lower().endswith((".jpg", ".jpeg"))
    pygame.image.save(picture, data, "jpg" if is_jpeg else "png")
    write_output(path, data.getvalue())
