"""`storage` and `open`. Both go through the engine, so that a replay reads and writes no file."""

from __future__ import annotations

import base64
import errno
import io
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import here
from .resources import ASSET_SUFFIXES

if TYPE_CHECKING:
    from tickwright import SimulationEngine


class Storage(dict[Any, Any]):
    def __init__(self, engine: SimulationEngine, name: str) -> None:
        self._storage = engine.storage
        self.path = name[:100]
        """The name of its save. Where that lies is up to whatever runs the game."""
        self.load()

    def __setitem__(self, key: Any, value: Any) -> None:
        _as_json({key: value}, here)
        super().__setitem__(key, value)

    def load(self) -> None:
        self.clear()
        self.update(self._storage.load(self.path, {}))
        self._saved = json.dumps(self)

    def save(self) -> None:
        if (text := _as_json(self, lambda: f"{self.path}.py")) != self._saved:
            self._storage.save(self.path, json.loads(text))
            self._saved = text


def _as_json(data: object, place: Callable[[], str]) -> str:
    try:
        return json.dumps(data)
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"{place()}: storage holds only numbers, strings, lists, dicts, booleans and None: "
            f"{error}."
        ) from None


class _Buffer(io.BytesIO):
    """A file that is being written. It reaches the disk when it is closed, or the tick ends."""

    def __init__(self, data: bytes, keep: Callable[[bytes], None]) -> None:
        super().__init__(data)
        self._keep, self._kept = keep, data

    def commit(self) -> None:
        if not self.closed and (data := self.getvalue()) != self._kept:
            self._kept = data
            self._keep(data)

    def close(self) -> None:
        try:
            self.commit()
        finally:
            super().close()


class Disk:
    """Text files are real files. The engine records only text, so binary ones are written as saves.

    So is everything in a bundle, whose folder is thrown away after each run.
    """

    def __init__(self, engine: SimulationEngine, folder: Path) -> None:
        self._storage, self._folder = engine.storage, folder
        self._is_bundled = getattr(sys, "frozen", False)
        self._open: list[_Buffer] = []

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if isinstance(file, int):
            return open(file, mode, *args, **options)
        self.commit()
        path, is_binary = self._folder / os.fsdecode(file), "b" in mode
        if "x" in mode and self.exists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), os.fspath(file))
        data = b""
        if "r" in mode or ("a" in mode and self.exists(path)):
            data = self._read(path, is_binary)
        else:
            self._write(path, is_binary, data)
        if "r" in mode and "+" not in mode:
            stream: Any = io.BufferedReader(io.BytesIO(data))  # type: ignore[type-var,unused-ignore]
        else:
            stream = _Buffer(data, lambda data: self._write(path, is_binary, data))
            stream.seek(len(data) if "a" in mode else 0)
            self._open.append(stream)
        if is_binary:
            return stream
        return io.TextIOWrapper(stream, "utf-8", newline="\n", write_through=True)

    def exists(self, file: Any) -> bool:
        return os.path.isdir(self._folder / os.fsdecode(file)) or self.isfile(file)

    def isfile(self, file: Any) -> bool:
        path = self._folder / os.fsdecode(file)
        if self._storage.load(self._save_name(path)) is not None:
            return True
        if path.suffix.lower() in ASSET_SUFFIXES:
            return os.path.isfile(path)
        try:
            self._storage.read_text(path)
        except OSError as error:  # One that is there but holds no text has another number.
            return error.errno in (errno.EILSEQ, errno.EFBIG)
        return True

    def commit(self) -> None:
        self._open = [buffer for buffer in self._open if not buffer.closed]
        for buffer in self._open:
            buffer.commit()

    def _save_name(self, path: Path) -> str:
        with suppress(ValueError):
            path = path.relative_to(self._folder)
        return f"file {path.as_posix()[-95:]}"

    def _read(self, path: Path, is_binary: bool) -> bytes:
        if (is_binary or self._is_bundled) and (
            saved := self._storage.load(self._save_name(path))
        ) is not None:
            return base64.b64decode(saved)
        return path.read_bytes() if is_binary else self._storage.read_text(path).encode()

    def _write(self, path: Path, is_binary: bool, data: bytes) -> None:
        if is_binary or self._is_bundled:
            self._storage.save(self._save_name(path), base64.b64encode(data).decode())
        else:
            self._storage.write_text(path, data.decode())
