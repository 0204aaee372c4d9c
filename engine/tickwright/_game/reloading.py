"""Running the input so far on code and assets that have changed."""

import importlib.util
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from .._core.disks import RealDisk
from .._core.journal import Answer, Journal
from .._render.images import IMAGE_SUFFIXES
from .._render.library import SOUND_SUFFIXES
from .._render.text.typefaces import FONT_SUFFIXES
from .folders import is_library_file, walk_game

T = TypeVar("T")
MAX_FOLDERS = 300
_MAP_SUFFIXES = (".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".json", ".xml", ".map")
_WATCHED = (".py", ".toml", *IMAGE_SUFFIXES, *FONT_SUFFIXES, *SOUND_SUFFIXES, *_MAP_SUFFIXES)


class NotingDisk(RealDisk):
    """Remembers which files the game read, and which it wrote itself."""

    def __init__(self) -> None:
        self.was_read: set[str] = set()
        self.was_written: set[str] = set()

    def read(self, name: str) -> bytes:
        self.was_read.add(_absolute(name))
        return super().read(name)

    def write(self, name: str, data: bytes) -> None:
        self.was_written.add(_absolute(name))
        super().write(name, data)


def _absolute(name: str) -> str:
    return os.path.abspath(os.path.expanduser(name))


def stamps(folder: Path, disk: NotingDisk) -> dict[str, tuple[int, int]]:
    """When each file that a person might edit was last saved, and its size."""
    files = set(disk.was_read)
    for root, names in islice(walk_game(folder), MAX_FOLDERS):
        files.update(os.path.join(root, n) for n in names if n.lower().endswith(_WATCHED))
    found = {}
    for file in files:
        with suppress(OSError, ValueError):
            status = os.stat(file)
            found[file] = status.st_mtime_ns, status.st_size
    return found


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


class ForgivingJournal(Journal):
    """Gives the old answers where they still fit, and reads afresh where they don't.

    Until it goes live it writes nothing, and takes a write that is new to have worked.
    """

    def __init__(self, old: list[Answer], edited: set[str]) -> None:
        super().__init__()
        self._old, self._edited = old[::-1], edited
        self.replaying = True

    def ask(self, question: str, find_out: Callable[[], T], path: str | None = None) -> T:
        if self.replaying:
            old = self._old.pop() if self._old and self._old[-1].question == question else None
            if question in ("write_text", "save"):
                old = old or Answer(question, None)
            elif old is None or (path and _absolute(path) in self._edited):
                old, self.position = self._learn(question, find_out), self.position - 1
                self.answers.pop()
            self.answers.append(old)
        return super().ask(question, find_out, path)
