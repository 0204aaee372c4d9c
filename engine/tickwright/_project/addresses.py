"""Naming a scene so that another process can find it, and only within its own game."""

import ast
import os
import sys
from pathlib import Path, PurePosixPath

from .._base.errors import UsageError, unknown
from .._sim.scene import Scene
from .._storage.files import read_python
from .._zero.recognition import SCENE_NAME, is_zero_program
from .folders import enclosing_game_folder, file_of, folder_of, scenes_of, showcase_folder
from .loading import load_file, load_registered


def name_of(scene: type[Scene]) -> str:
    """Its registered name, or else `file:Class` from its folder."""
    folder, file = folder_of(scene), file_of(scene)
    place = file.relative_to(folder).as_posix() if file else "<no file>"
    for name, target in scenes_of(folder).items():
        module, _, class_name = target.rpartition(":")
        is_loaded = getattr(sys.modules.get(module), class_name, None) is scene
        is_its_file = place in (module, f"{module.replace('.', '/')}.py")
        if is_loaded or (is_its_file and class_name == scene.__qualname__):
            return name
    return f"{place}:{scene.__qualname__}"


def file_within(folder: Path, name: str) -> Path | None:
    """The file, unless it is missing or the name leads out of the folder."""
    if "\0" in name or PurePosixPath(name).is_absolute():
        return None
    path = folder / name
    return (
        path if os.path.isfile(path) and path.resolve().is_relative_to(folder.resolve()) else None
    )


def scene_named(name: str, game: Path | None = None) -> type[Scene]:
    """From `game`, a file or a folder; by default from where you stand, then from the showcase."""
    start = Path(os.path.abspath(game or "."))
    start = start if start.is_dir() else start.parent
    folders = [enclosing_game_folder(start) or start, start, showcase_folder()]
    file, _, class_name = name.rpartition(":")
    if game and game.suffix == ".py" and file and _defines(game, class_name):
        return load_file(game, class_name).scene
    for folder in folders:
        if name in scenes_of(folder):
            return load_registered(folder, name).scene
        path = file_within(folder, file) if file.endswith(".py") else None
        if path is not None and _defines(path, class_name):
            return load_file(path, class_name).scene
    if "<" in name:
        raise UsageError(
            f"The scene {name} was defined in a function or at a prompt, so it can't be found again."
        )
    known = {name for folder in folders for name in scenes_of(folder)}
    problem = (
        f"There is no scene {name!r} in {folders[0]}." if file else unknown("scene", name, known)
    )
    raise UsageError(f"{problem} Stand in the game's folder, or name it with --game.")


def _defines(path: Path, class_name: str) -> bool:
    """Asked before importing, so that a name from outside can't run just any script."""
    try:
        tree = ast.parse(read_python(path), str(path))
    except OSError:
        return False
    if class_name == SCENE_NAME and is_zero_program(tree):
        return True
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and node.bases)
    return any(node.name == class_name for node in classes)
