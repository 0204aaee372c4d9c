"""A game's door to files and saves."""

import errno
import json
import os
import re
from typing import Any

from .disks import Disk, MemoryDisk
from .files import MAX_FILE_BYTES, decode, encode
from .journal import Journal

SAVE_FORMAT = 1


class Storage:
    """Files and saves: `engine.storage`.

    What is read, and whether each write worked, is recorded. A replay or a rewind gets the same
    answers and touches no file. Every failure is an `OSError`.
    """

    def __init__(self, journal: Journal, files: Disk, saves: Disk) -> None:
        self._journal, self._files, self._saves = journal, files, saves

    def read_text(self, path: str | os.PathLike[str]) -> str:
        """The text of a file of up to 32 MB, with every line ending in "\\n".

        UTF-8, UTF-16, UTF-32 and Windows-1252 are told apart. A relative path is taken from the
        working directory; for a file of the game's own, start from `engine.folder`.
        """
        name = os.fspath(path)
        return self._journal.ask("read_text", lambda: decode(self._files.read(name)), name)

    def write_text(self, path: str | os.PathLike[str], text: str) -> None:
        """Write the text as UTF-8. If that fails at any step, the old file is left whole."""
        if not isinstance(text, str):
            raise TypeError(f"write_text takes a string, not {type(text).__name__}.")
        self._write("write_text", self._files, os.fspath(path), text)

    def save(self, name: str, data: Any) -> None:
        """Keep JSON data under a name: in the user's data folder, or under `Game` in memory."""
        try:
            text = json.dumps({"format": SAVE_FORMAT, "data": data})
        except (TypeError, ValueError) as error:
            raise TypeError(f"The save {name!r} must be JSON data: {error}.") from None
        self._write("save", self._saves, _file_name(name), text)

    def load(self, name: str, default: Any = None) -> Any:
        """A copy of what was saved under the name, or `default` if nothing was."""
        file = _file_name(name)
        try:
            text = self._journal.ask("load", lambda: decode(self._saves.read(file)), file)
        except FileNotFoundError:
            return default
        try:
            save = json.loads(text)
            if save["format"] <= SAVE_FORMAT:
                return save["data"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise OSError(errno.EILSEQ, "The save is damaged", file) from None
        raise OSError(errno.EILSEQ, "The save is from a newer Tickwright", file)

    def _write(self, question: str, disk: Disk, name: str, text: str) -> None:
        def write() -> None:
            data = encode(text)
            if len(data) > MAX_FILE_BYTES:
                raise OSError(errno.EFBIG, "The text is larger than the limit of 32 MB")
            disk.write(name, data)

        self._journal.ask(question, write, name)
        if self._journal.replaying and isinstance(disk, MemoryDisk):
            write()  # Memory belongs to the run, so it is rebuilt with it.


def _file_name(name: str) -> str:
    """A name that every file system takes, and that no other save shares."""
    if not isinstance(name, str) or not 0 < len(name) <= 100:
        raise ValueError(f"A save's name is a string of 1 to 100 characters, not {name!r}.")
    if re.fullmatch(r"[a-z0-9_-]+", name):
        return f"save-{name}.json"
    import hashlib

    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:16]
    return f"save-{re.sub(r'[^a-z0-9_-]', '_', name.lower())}.{digest}.json"
