"""What goes into a bundle, for the desktop or the browser."""

import json
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from .._base.errors import UsageError
from .._project.addresses import name_of
from .._project.folders import file_of, folder_of, scenes_of, settings_of, showcase_folder
from .._session.spec import GameSpec
from .references import needed_by, with_references
from .sources import ASSET_FOLDERS, files_in, imported_names, module_file, named_assets

MAX_BYTES = 2**30
TRIAL_TICKS = 120
_SHOWCASE = ("pyproject.toml", "scenes", "sprites", *ASSET_FOLDERS)
"""In a checkout, the engine and its docs lie beside these."""


class Contents(NamedTuple):
    """The game's files go in as they are, and are opened as any other game folder's."""

    title: str
    folder: Path
    target: str
    """The first scene, as `play` names it from that folder."""
    args: list[Any]
    files: list[Path]
    code: list[Path]
    """What the game's scenes import, in their turn."""

    @classmethod
    def of(cls, spec: GameSpec, out: Path, used: Iterable[Path] = ()) -> "Contents":
        """`used` are files that the game was seen to open. Nothing is taken from `out`."""
        folder, scene = folder_of(spec.scene), name_of(spec.scene)
        settings, main_file = settings_of(folder), file_of(spec.scene)
        assert main_file
        title = (settings or {}).get("name") or (
            main_file.stem if settings is None else folder.name
        )
        code = imported_by([main_file, *_scene_files(folder)], folder)
        own = needed_with(code, folder) if settings is None else of_folder(folder, out)
        files = with_references([*own, *(f for f in used if f.is_relative_to(folder.parent))])
        if sum(file.stat().st_size for file in files) > MAX_BYTES:
            raise UsageError(f"{folder} holds over 1 GB. Give the game a folder of its own.")
        target = scene if ":" in scene else f"pyproject.toml:{scene}"
        return cls(str(title), folder, target, json.loads(spec.args_json), files, code)

    @property
    def name(self) -> str:
        """For a file."""
        return re.sub(r"[^\w-]+", "-", self.title).strip("-") or "game"


def copy_in(files: list[Path], folder: Path, copies: Path) -> Path:
    """Each keeps its place relative to the others, so "../art" still works. Gives the game's folder."""
    files = [file for file in files if file.anchor == folder.anchor]
    root = Path(os.path.commonpath([folder, *(file.parent for file in files)]))
    for file in files:
        (copy := copies / file.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    for file in files:
        for needed in needed_by(copies / file.relative_to(root)):
            if not Path(os.path.normpath(needed)).is_relative_to(copies):
                raise UsageError(
                    f"{file} names {needed} by its whole path, which a player's machine won't have. "
                    "Move that into the game's folder, and name it from there."
                )
    return copies / folder.relative_to(root)


def of_folder(folder: Path, out: Path) -> list[Path]:
    files = [file for file in files_in(folder) if out not in file.parents]
    if folder == showcase_folder():
        files = [file for file in files if file.relative_to(folder).parts[0] in _SHOWCASE]
    named = (asset for f in files if f.suffix == ".py" for asset in named_assets(f, folder))
    return [*files, *(asset for asset in named if not asset.is_relative_to(folder))]


def _scene_files(folder: Path) -> Iterable[Path]:
    for target in scenes_of(folder).values():
        module = target.rpartition(":")[0]
        if file := module_file(module.removesuffix(".py").replace("/", "."), folder):
            yield file


def imported_by(files: list[Path], folder: Path) -> list[Path]:
    """The files, and the folder's modules that they lead to."""
    code = list(dict.fromkeys(files))
    for file in code:  # It grows meanwhile.
        names = [".".join(file.relative_to(folder).parts[:-1]), *imported_names(file, folder)]
        found = (module_file(name, folder) for name in names if name)
        code += [module for module in dict.fromkeys(found) if module and module not in code]
    return code


def needed_with(code: list[Path], folder: Path) -> list[Path]:
    """The code and its assets. A game of one file may share its folder with anything."""
    usual = (file for name in ASSET_FOLDERS for file in files_in(folder / name))
    return sorted(
        {*code, *usual, *(asset for file in code for asset in named_assets(file, folder))}
    )
