"""What a game's code needs: the files that it imports and names, and the packages that it uses."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path

from .._assets.finding import IMAGE_SUFFIXES, SOUND_SUFFIXES
from .._project.folders import walk_game
from .._storage.files import read_python
from .._text.typefaces import FONT_SUFFIXES
from .references import DATA_SUFFIXES, TILED_SUFFIXES

ASSET_FOLDERS = ("images", "sounds", "music", "maps", "fonts")
_ASSET_SUFFIXES = (
    *IMAGE_SUFFIXES,
    *SOUND_SUFFIXES,
    *FONT_SUFFIXES,
    *TILED_SUFFIXES,
    *DATA_SUFFIXES,
    ".glsl",
)


def parsed(file: Path) -> ast.Module:
    return ast.parse(read_python(file), str(file))


def files_in(folder: Path) -> Iterator[Path]:
    return (Path(root, name) for root, names in walk_game(folder) for name in names)


def imported_names(file: Path, folder: Path) -> Iterator[str]:
    """The dotted name of everything that the file imports; some are not modules."""
    package = file.relative_to(folder).parts[:-1]
    for node in ast.walk(parsed(file)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            module = ".".join([*base, *filter(None, [node.module])])
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


def module_file(name: str, folder: Path) -> Path | None:
    stem = folder.joinpath(*name.split("."))
    return next(
        (f for f in (stem / "__init__.py", stem.parent / f"{stem.name}.py") if f.is_file()), None
    )


def named_assets(file: Path, folder: Path) -> Iterator[Path]:
    """The files that its strings name. A string such as f"images/{name}.png" names a folder."""
    for node in ast.walk(parsed(file)):
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            continue
        name = node.value.partition("#")[0]
        is_hidden = name.startswith(".") and not name.startswith(("./", "../"))
        if not name or is_hidden or name.startswith("/") or "\0" in name or os.path.isabs(name):
            continue
        path = Path(os.path.normpath(folder / name))
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and ("/" in name or name in ASSET_FOLDERS):
            yield from _assets_in(path, folder)
        elif "/" in name and os.path.isdir(path.parent):  # As in f"art/hero_{number}.png".
            nearby = _assets_in(path.parent, folder)
            yield from (each for each in nearby if str(each).startswith(str(path)))


def _assets_in(directory: Path, folder: Path) -> Iterator[Path]:
    """From outside the game's folder, only the kinds of file that the engine reads."""
    if folder.is_relative_to(directory):
        return
    for file in files_in(directory):
        if directory.is_relative_to(folder) or file.suffix.lower() in _ASSET_SUFFIXES:
            yield file
