"""Naming a file so that the name means the same on another machine."""

import os
from pathlib import Path

GAME, HOME = "<game>", "~"


def portable_parts(path: str, folder: Path) -> list[str]:
    """The way to an absolute path: from the game's folder, or from the home folder if it is there."""
    home = Path(os.path.expanduser("~"))
    for short, start in ((GAME, folder), (HOME, home)):
        if Path(path).is_relative_to(start) and start.parent != start:
            return [short, *Path(path).relative_to(start).parts]
    try:
        return [GAME, *Path(os.path.relpath(path, folder)).parts]
    except ValueError:  # On Windows, another drive.
        return [GAME, "..", Path(path).name]


def local_path(parts: list[str], folder: Path) -> str:
    start = folder if parts[0] == GAME else os.path.expanduser("~")
    return os.path.normpath(os.path.join(start, *parts[1:]))


def subject_for(name: str, folder: Path) -> str:
    """What a replay calls a file that was read or written. It never has to be found again."""
    if not os.path.isabs(name):
        return name
    parts = portable_parts(name, folder)
    return f"<elsewhere>/{parts[-1]}" if parts[1:2] == [".."] else "/".join(parts)
