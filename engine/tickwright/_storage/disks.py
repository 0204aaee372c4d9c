"""Where a game's files and saves really go."""

import errno
import os
import zlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Protocol

from .atomic import write_atomically
from .files import read_bytes


class Disk(Protocol):
    """Files by name. A failure is an OSError."""

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, data: bytes) -> None: ...

    def anew(self) -> "Disk":
        """The disk for a second run: memory starts as it did, and what is real stays as it is."""
        return self


class RealDisk(Disk):
    """Ordinary paths, from the working directory."""

    def read(self, name: str) -> bytes:
        return read_bytes(os.path.expanduser(name))

    def write(self, name: str, data: bytes) -> None:
        write_atomically(os.path.expanduser(name), data)


class FolderDisk(Disk):
    """Files in one folder, which is found and made when it is first needed."""

    def __init__(self, folder: Path | Callable[[], Path]) -> None:
        self._folder = folder

    @cached_property
    def folder(self) -> Path:
        return self._folder if isinstance(self._folder, Path) else self._folder()

    def read(self, name: str) -> bytes:
        return read_bytes(self.folder / name)

    def write(self, name: str, data: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / name, data)


class ScratchDisk(Disk):
    """Writes stay inside one folder. Reads look there first, then at the real disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def read(self, name: str) -> bytes:
        place = self._place(name)
        return read_bytes(place) if os.path.isfile(place) else RealDisk().read(name)

    def write(self, name: str, data: bytes) -> None:
        place = self._place(name)
        if os.path.isdir(os.path.dirname(os.path.abspath(os.path.expanduser(name)))):
            place.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(place, data)

    def _place(self, name: str) -> Path:
        try:
            meant = Path(os.path.realpath(self._folder / os.path.expanduser(name)))
        except ValueError:
            raise OSError(errno.EINVAL, "Not a valid file name") from None
        if meant.is_relative_to(self._folder):
            return meant
        return self._folder / ".elsewhere" / f"{zlib.crc32(os.fsencode(meant)):08x}"


class MemoryDisk(Disk):
    """Keeps what is written; what was never written is read from `under`, if there is one."""

    def __init__(self, under: Disk | None = None, files: dict[str, bytes] | None = None) -> None:
        self.files = {} if files is None else files
        self._at_start = self.files.copy()
        self.under = under

    def read(self, name: str) -> bytes:
        if name in self.files:
            return self.files[name]
        if self.under is None:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        return self.under.read(name)

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data

    def anew(self) -> Disk:
        return MemoryDisk(self.under, self._at_start.copy())
