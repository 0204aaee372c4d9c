"""Finding a program's files by their short names, and what `images` and `sounds` have in common."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from .errors import here, unknown

T = TypeVar("T")
_SUFFIXES = {
    "images": (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp"),
    "sounds": (".wav", ".ogg", ".oga", ".mp3", ".flac"),
    "music": (".mp3", ".ogg", ".oga", ".wav", ".flac"),
    "fonts": (".ttf", ".otf"),
}
ASSET_SUFFIXES = frozenset(suffix for kind in _SUFFIXES.values() for suffix in kind)


class MissingFileError(KeyError, AttributeError):
    """Programs catch the first around `images.load(name)`, and the second around `images.name`."""

    def __str__(self) -> str:
        return str(self.args[0])


class Files:
    """The folders beside the program. The engine's own names start at `root`, which may be higher."""

    def __init__(self, folder: Path, root: Path) -> None:
        self.folder, self._root = folder, root
        self._found: dict[tuple[str, str], Path] = {}

    def find(self, kind: str, name: str) -> Path:
        """Letter case is forgiven, as it is on the machines that most programs were written on."""
        if not isinstance(name, str | os.PathLike):
            raise TypeError(f"{here()}: A file in {kind}/ goes by its name, not by {name!r}.")
        if (kind, name) not in self._found:
            self._found[kind, name] = self._search(kind, os.fspath(name))
        return self._found[kind, name]

    def asset_name(self, path: Path) -> str:
        path = Path(os.path.normpath(self.folder / path))
        return (
            path.relative_to(self._root) if path.is_relative_to(self._root) else path
        ).as_posix()

    def _search(self, kind: str, name: str) -> Path:
        *folders, last = (kind, *name.replace("\\", "/").split("/"))
        place = Path(name).parent if os.path.isabs(name) else self.folder
        for folder in () if os.path.isabs(name) else folders:
            place = _entry(place, [folder], Path.is_dir) or place / folder
        names = [last, *(last + suffix for suffix in _SUFFIXES[kind])]
        if path := _entry(place, names, Path.is_file):
            return path
        others = (path.stem for path in place.glob("*") if path.suffix.lower() in _SUFFIXES[kind])
        raise MissingFileError(unknown(f"file in {kind}/ named", name, others))


def _entry(folder: Path, names: list[str], fits: Callable[[Path], bool]) -> Path | None:
    listing = sorted(os.listdir(folder)) if folder.is_dir() else []
    exact = [name for name in names if name in listing]
    alike = (each for name in names for each in listing if each.casefold() == name.casefold())
    return next((folder / name for name in exact or alike if fits(folder / name)), None)


class Loader(Generic[T]):
    """Gives a file as `loader.name`, `loader.folder.name` or `loader.load("name")`."""

    def __init__(self, folder: Path, load: Callable[[str], T], prefix: str = "") -> None:
        self._folder, self._load, self._prefix = folder, load, prefix

    def load(self, name: str) -> T:
        return self._load(self._prefix + name)

    def unload(self, name: str) -> None:
        """There is no need: the engine's caches have budgets."""

    def unload_all(self) -> None:
        pass

    def __getattr__(self, name: str) -> "T | Loader[T]":
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self.load(name)
        except MissingFileError:
            if not (self._folder / name).is_dir():
                raise
        return Loader(self._folder / name, self._load, f"{self._prefix}{name}/")
