"""What several commands share."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from .._base.errors import UsageError
from .._project.folders import enclosing_game_folder, scenes_of, showcase_folder
from .._project.launching import Launch
from .._project.loading import find_scene
from .._storage.atomic import write_atomically

_KINDS: dict[str, tuple[tuple[str, ...], tuple[bytes, ...]]] = {
    "picture": ((".png", ".jpg", ".jpeg", ".gif"), (b"\x89PNG", b"\xff\xd8", b"GIF8")),
    "replay": ((".replay",), (b"tickwright replay",)),
}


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
        folder = "this game folder (`.`), " if here else ""
        raise UsageError(f"Name {folder}a .py file or a scene: {', '.join(names)}.", status=1)
    launch = find_scene(options.scene)
    if launch.unread and "argv" not in launch.unread and not options.args:
        print(
            f"The file gives `{launch.unread}` to run(), which is only known when Python runs it. "
            "Playing without: type the scene's arguments after the file's name.",
            file=sys.stderr,
        )
    return launch._replace(args=tuple(options.args) or options.usual_args or launch.args)


def check_output(path: str | None, replaces: str | None = None) -> None:
    """Refuse before the work a file that can't be written, or that exists and is of another kind."""
    if path is None:
        return
    if os.path.isdir(path):
        raise UsageError(f"Can't write {path}: it is a folder.")
    if not os.path.isdir(Path(path).parent):
        raise UsageError(f"Can't write {path}: there is no folder {Path(path).parent}.")
    if replaces is None and os.path.exists(path):
        raise UsageError(f"{path} exists already. Name another file, or delete that one.")
    if replaces and os.path.isfile(path) and not _is_of_kind(path, replaces):
        raise UsageError(f"{path} exists, and is no {replaces}. Name another file.")


def _is_of_kind(path: str, kind: str) -> bool:
    suffixes, beginnings = _KINDS[kind]
    try:
        with open(path, "rb") as file:
            head = file.read(32)
    except OSError as error:
        raise UsageError(f"Can't write {path}: {error.strerror}.") from None
    return path.lower().endswith(suffixes) or head.startswith(beginnings) or not head


def unused_name(stem: str, suffix: str) -> str:
    names = (f"{stem}{f'_{n}' if n > 1 else ''}{suffix}" for n in range(1, 10**6))
    return next(name for name in names if not Path(name).exists())


def write_output(path: str, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"Can't write {path}: {error.strerror}.") from None


def write_picture(path: str, picture: Any) -> None:
    from .._render.software.pictures import encoded

    write_output(
        path, encoded(picture, "jpg" if path.lower().endswith((".jpg", ".jpeg")) else "png")
    )
