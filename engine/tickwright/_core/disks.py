"""Where a game's files and saves really go."""

import errno
import os
from pathlib import Path
from typing import Protocol

from .files import read_bytes, write_atomically


class Disk(Protocol):
    """Files by name. A failure is an OSError."""

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, data: bytes) -> None: ...


class RealDisk:
    """Ordinary paths, from the working directory."""

    def read(self, name: str) -> bytes:
        return read_bytes(os.path.expanduser(name))

    def write(self, name: str, data: bytes) -> None:
        write_atomically(os.path.expanduser(name), data)


class FolderDisk:
    """Files in one folder, which is made when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> bytes:
        return read_bytes(self.folder / name)

    def write(self, name: str, data: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / name, data)


class MemoryDisk:
    """Keeps what is written; what was never written is read from `under`, if there is one."""

    def __init__(self, under: Disk | None = None) -> None:
        self.files: dict[str, bytes] = {}
        self.under = under

    def read(self, name: str) -> bytes:
        if name in self.files:
            return self.files[name]
        if self.under is None:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        return self.under.read(name)

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data
