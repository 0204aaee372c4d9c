"""Finding each student's work, and copying it for one test."""

import os
import shutil
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path

from ..._base.errors import UsageError
from ..._project.folders import enclosing_game_folder

MAX_BYTES = 500 * 2**20
MAX_ARCHIVES = 20
_CLUTTER = ("__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini")


def find_submissions(folder: Path, out: Path) -> tuple[dict[str, Path], list[str]]:
    """Each folder or ZIP file by its student's name, and the names of the other files."""
    if folder.resolve() == out.resolve():
        raise UsageError("The results need a folder of their own: give --out another.")
    try:
        entries = [each for each in folder.iterdir() if not _is_clutter(each)]
    except OSError as error:
        raise UsageError(f"Can't read the submissions in {folder}: {error.strerror}.") from None
    entries = [each for each in entries if each.resolve() != out.resolve()]
    found = {each.stem: each for each in entries if _is_zip(each)}
    found |= {each.name: each for each in entries if each.is_dir()}
    if not found:
        raise UsageError(f"{folder} holds no submission. Give each student a folder or a ZIP file.")
    others = sorted(each.name for each in entries if not (each.is_dir() or _is_zip(each)))
    return dict(sorted(found.items(), key=lambda item: (item[0].casefold(), item[0]))), others


def copy_submission(source: Path, copy: Path, wanted: Collection[str]) -> Path:
    """Returns the folder in the copy that the tests expect. `wanted` holds the strings in them."""
    copy.mkdir(parents=True)
    try:
        if source.is_dir():
            _copy_folder(source, copy)
        room = MAX_BYTES - (0 if source.is_dir() else _unpack(source, copy, MAX_BYTES))
        opened: set[Path] = set()
        while len(opened) < MAX_ARCHIVES and (archive := _unopened_archive(copy, opened)):
            opened.add(archive)
            room -= _unpack(archive, copy, room)
    except (OSError, zipfile.BadZipFile, RuntimeError) as error:
        raise UsageError(f"The submission can't be read: {error}") from None
    if not any(_files(copy)):
        raise UsageError("The submission is missing: no file was handed in.")
    root = _root(copy, set(map(_folded, wanted)))
    _add_spellings(root, wanted)
    if (course := enclosing_game_folder(copy.parent)) and course == enclosing_game_folder(root):
        with open(root / "pyproject.toml", "a") as file:  # Else the assets would be the course's.
            file.write("\n[tool.tickwright]\n")
    return root


def _is_clutter(path: Path) -> bool:
    is_environment = os.path.exists(path / "pyvenv.cfg")
    return path.name.startswith(".") or path.name in _CLUTTER or is_environment


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _files(folder: Path) -> Iterator[Path]:
    """The ordinary ones, the nearest first. A link counts only if it is to a file in the folder."""
    folders, top = [folder], folder.resolve()
    for each in folders:  # It grows meanwhile.
        for entry in sorted(entry for entry in each.iterdir() if not _is_clutter(entry)):
            if entry.is_dir() and not entry.is_symlink():
                folders.append(entry)
            elif entry.is_file() and entry.resolve().is_relative_to(top):
                yield entry


def _check_size(size: int, room: int) -> None:
    if size > room:
        raise UsageError(f"The submission is larger than the limit of {MAX_BYTES >> 20} MB.")


def _copy_folder(source: Path, copy: Path) -> None:
    files = list(_files(source))
    _check_size(sum(file.stat().st_size for file in files), MAX_BYTES)
    for file in files:
        (target := copy / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)


def _unopened_archive(folder: Path, opened: set[Path]) -> Path | None:
    """One that may hold the code, while there is none."""
    files = [file for file in _files(folder) if file not in opened]
    return None if any(map(_is_python, files)) else next(filter(_is_zip, files), None)


def _unpack(file: Path, folder: Path, room: int) -> int:
    """Returns the bytes that it took of the `room`."""
    with zipfile.ZipFile(file) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        _check_size(size, room)
        for entry in archive.infolist():
            entry.filename = entry.filename.replace("\\", "/")  # As Windows may write them.
            archive.extract(entry, folder)
    return size


def _folded(name: str) -> str:
    return unicodedata.normalize(
        "NFC", name
    ).casefold()  # A Mac keeps an accent apart from its letter.


def _is_python(file: Path) -> bool:
    return file.suffix.lower() == ".py"


def _root(copy: Path, wanted: set[str]) -> Path:
    """Unzipping puts the work in a folder within a folder, or in several."""
    code = [file for file in _files(copy) if _is_python(file) or file.name == "pyproject.toml"]
    named = [file for file in code if _folded(file.name) in wanted]
    root = (
        named[0].parent if named else Path(os.path.commonpath([f.parent for f in code] or [copy]))
    )
    while root != copy and _folded(root.name) in wanted - {_folded(copy.name)}:
        if root.name.casefold() == (named or code)[0].stem.casefold():
            break  # As in walker/walker.py.
        root = root.parent  # The tests name this folder themselves.
    return root


def _add_spellings(root: Path, wanted: Collection[str]) -> None:
    """The student's own spelling stays, as their other files may use it."""
    spellings: dict[str, list[str]] = {}
    files = list(_files(root))
    modules = (f"{stem}.py" for stem in (*wanted, *(f.stem for f in files if _is_python(f))))
    for name in sorted({*wanted, *modules}):
        spellings.setdefault(_folded(name), []).append(name)
    for file in files:
        places = [root]
        for part in file.relative_to(root).parts:
            places = [
                p / name for p in places for name in {part, *spellings.get(_folded(part), ())}
            ]
        for place in places:
            if not place.exists():
                place.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, place)
