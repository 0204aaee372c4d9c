"""Running the input so far on code and assets that have changed."""

import importlib.util
import os
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from .._assets.finding import IMAGE_SUFFIXES, SOUND_SUFFIXES
from .._base.game_code import is_library_file
from .._frame.filters import SHADER_SUFFIXES
from .._storage.disks import RealDisk
from .._text.typefaces import FONT_SUFFIXES
from .folders import walk_game

MAX_FOLDERS = 300
_MAP_SUFFIXES = (".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".json", ".xml", ".map")
_WATCHED = (
    ".py",
    ".toml",
    *IMAGE_SUFFIXES,
    *FONT_SUFFIXES,
    *SOUND_SUFFIXES,
    *SHADER_SUFFIXES,
    *_MAP_SUFFIXES,
)

Stamp: TypeAlias = tuple[int, int]
"""When a file was last saved, and its size. A missing one, which may yet be made, has zeros."""


class NotingDisk(RealDisk):
    """Remembers which files the game read, and which it wrote itself."""

    def __init__(self) -> None:
        self.was_read: dict[str, Stamp] = {}
        """Each as it was when it was first read."""
        self.was_written: set[str] = set()

    def read(self, name: str) -> bytes:
        if (file := absolute(name)) not in self.was_read:
            self.was_read[file] = _stamp(file)
        return super().read(name)

    def write(self, name: str, data: bytes) -> None:
        self.was_written.add(absolute(name))
        super().write(name, data)


def absolute(name: str) -> str:
    return os.path.abspath(os.path.expanduser(name))


def stamps(folder: Path, disk: NotingDisk) -> dict[str, Stamp]:
    """Of each file that a person might edit."""
    files = set(disk.was_read)
    for root, names in islice(walk_game(folder), MAX_FOLDERS):
        files.update(os.path.join(root, n) for n in names if n.lower().endswith(_WATCHED))
    return {file: _stamp(file) for file in files}


def _stamp(file: str) -> Stamp:
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return 0, 0
    return status.st_mtime_ns, status.st_size


def forget_modules(folder: Path) -> None:
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or name == "__main__" or is_library_file(file):
            continue
        if (
            Path(file).is_relative_to(folder)
            and "site-packages" not in Path(file).relative_to(folder).parts
        ):
            del sys.modules[name]
            # Python trusts its bytecode if an edit kept the size and came within the same second.
            with suppress(OSError):
                os.remove(importlib.util.cache_from_source(file))
    importlib.invalidate_caches()
