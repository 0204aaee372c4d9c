"""A game's door to files and saves."""

import errno
import json
import os
import re
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from .disks import Disk, MemoryDisk
from .files import MAX_FILE_BYTES, decode, encode, with_newlines
from .journal import Journal
from .places import subject_for

T = TypeVar("T")
SAVE_FORMAT = 1
_ATOMS = frozenset((str, int, float, bool, type(None)))


class Storage:
    """Files and saves: `engine.storage`.

    What is read, and whether each write worked, is recorded. A replay or a rewind gets the same
    answers and touches no file. Every failure is an `OSError`.
    """

    def __init__(self, journal: Journal, files: Disk, saves: Disk, folder: Path) -> None:
        self._journal, self._files, self._saves, self._folder = journal, files, saves, folder
        self._warned: set[str] = set()

    def read_text(self, path: str | os.PathLike[str]) -> str:
        """The text of a file of up to 32 MB, with every line ending in "\\n".

        UTF-8, UTF-16, UTF-32 and Windows-1252 are told apart. A relative path is taken from the
        working directory; for a file of the game's own, start from `engine.folder`.
        """
        name = os.fspath(path)
        return self._ask("read_text", lambda: decode(self._files.read(name)), name)

    def write_text(self, path: str | os.PathLike[str], text: str) -> None:
        """Write the text as UTF-8. If that fails at any step, the old file is left whole."""
        if not isinstance(text, str):
            raise TypeError(f"write_text takes a string, not {type(text).__name__}.")
        name = os.fspath(path)
        self._write(
            "write_text", self._files, name, lambda: self._files.write(name, _encoded(text))
        )
        self._journal.know("read_text", name, with_newlines(text))

    def save(self, name: str, data: Any, *, version: int = 1) -> None:
        """Keep JSON data under a name: in the user's data folder, or under `Game` in memory.

        The save before it is kept too. Raise `version` when the data changes its form.
        """
        file = _file_name(name)
        try:
            text = json.dumps({"format": SAVE_FORMAT, "version": int(version), "data": data})
        except (TypeError, ValueError) as error:
            raise TypeError(f"The save {name!r} must be JSON data: {error}.") from None
        if not (self._journal.replaying or name in self._warned) and (keys := _odd_keys(data)):
            self._warned.add(name)
            print(
                f"The save {name!r} has the key {keys[0]!r}, which will be loaded as the string "
                f"{next(iter(json.loads(json.dumps({keys[0]: 0}))))!r}: JSON's keys are strings.",
                file=sys.stderr,
            )

        def write() -> None:
            new = _encoded(text)
            with suppress(FileNotFoundError):
                old = self._saves.read(file)
                self._saves.write(f"{file}.{'previous' if _whole(old) else 'damaged'}", old)
            self._saves.write(file, new)

        self._write("save", self._saves, file, write)
        self._journal.know("load", file, text)

    def load(
        self,
        name: str,
        default: Any = None,
        *,
        version: int = 1,
        upgrade: Callable[[Any, int], Any] | None = None,
    ) -> Any:
        """A copy of what was saved under the name, or `default` if nothing was.

        If the newest save is damaged, it is the one before, or else `default`, with a warning.
        Data of an older version goes through `upgrade(data, its_version)`, if that is given.
        A newer version is an OSError.
        """
        file = _file_name(name)
        try:
            save = json.loads(self._ask("load", lambda: self._newest_whole_save(file), file))
        except FileNotFoundError:
            return default
        if save["format"] > SAVE_FORMAT or (saved_as := save.get("version", 1)) > version:
            raise OSError(errno.EILSEQ, "The save is from a newer version of the game", file)
        return upgrade(save["data"], saved_as) if upgrade and saved_as < version else save["data"]

    def _newest_whole_save(self, file: str) -> str:
        if text := _whole(self._saves.read(file)):
            return text
        with suppress(FileNotFoundError):
            text = _whole(self._saves.read(f"{file}.previous"))
        # An error here would keep the player out of the game for good.
        outcome = "the one before it is used" if text else "the game starts without it"
        warnings.warn(f"{file} is damaged, so {outcome}.", RuntimeWarning, stacklevel=7)
        if text is None:
            raise FileNotFoundError(errno.ENOENT, "No save is whole")
        return text

    def _ask(self, question: str, find_out: Callable[[], T], name: str) -> T:
        return self._journal.ask(question, find_out, subject_for(name, self._folder), name)

    def _write(self, question: str, disk: Disk, name: str, write: Callable[[], None]) -> None:
        if self._journal.is_left_behind:
            return
        self._ask(question, write, name)
        if self._journal.replaying and isinstance(disk, MemoryDisk):
            write()  # Memory belongs to the run, so it is rebuilt with it.


def _odd_keys(data: Any) -> list[Any]:
    """Those of the first dict that has keys other than strings."""
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            if keys := [key for key in value if not isinstance(key, str)]:
                return keys
            value = list(value.values())
        # Most long lists hold only numbers, and looking at their types at once is far quicker.
        if isinstance(value, list | tuple) and not _ATOMS.issuperset(map(type, value)):
            pending += value
    return []


def _whole(data: bytes) -> str | None:
    with suppress(OSError, ValueError, RecursionError):
        match json.loads(text := decode(data)):
            case {"format": int(number)} if number > SAVE_FORMAT:
                return text
            case {"format": int(), "data": _} as save if type(save.get("version", 1)) is int:
                return text
    return None


def _encoded(text: str) -> bytes:
    if len(data := encode(text)) > MAX_FILE_BYTES:
        raise OSError(errno.EFBIG, "The text is larger than the limit of 32 MB")
    return data


def _file_name(name: str) -> str:
    """A name that every file system takes, and that no other save shares."""
    if not isinstance(name, str) or not 0 < len(name) <= 100:
        raise ValueError(f"A save's name is a string of 1 to 100 characters, not {name!r}.")
    if re.fullmatch(r"[a-z0-9_-]+", name):
        return f"save-{name}.json"
    import hashlib

    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:16]
    return f"save-{re.sub(r'[^a-z0-9_-]', '_', name.lower())}.{digest}.json"
