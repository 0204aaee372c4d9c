"""Saves and written files, which the page keeps in the browser's database."""

import errno
import os

from ..._storage.disks import Disk, MemoryDisk, RealDisk
from .outbox import Outbox


class SavesDisk(MemoryDisk):
    def __init__(self, outbox: Outbox, files: dict[str, bytes], under: Disk | None = None) -> None:
        """`files` holds all that the page has kept, of both kinds."""
        super().__init__(under, files)
        self._outbox = outbox

    def write(self, name: str, data: bytes) -> None:
        super().write(name, data)
        self._outbox.send("store", name, self._outbox.attach(data))

    def anew(self) -> Disk:
        return self


class FilesDisk(SavesDisk):
    """Its names are whole paths, which sets them apart from saves. Under it are the game's files."""

    def __init__(self, outbox: Outbox, files: dict[str, bytes]) -> None:
        super().__init__(outbox, files, RealDisk())

    def read(self, name: str) -> bytes:
        return super().read(_whole(name))

    def write(self, name: str, data: bytes) -> None:
        if name.endswith("/") or os.path.isdir(path := _whole(name)):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        super().write(path, data)
        self._outbox.send("offer", os.path.basename(path), self._outbox.attach(data))


def _whole(name: str) -> str:
    if "\0" in name:
        raise OSError(errno.EINVAL, "Not a valid file name")
    return os.path.abspath(os.path.expanduser(name))
