"""From a scene, a path or a replay to what a session runs."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, SupportsIndex

from .._base.game_code import LIBRARY
from .._session.fingerprint import environment, file_digest
from .._session.playback import Record
from .._session.spec import GameSpec
from .._sim.hints import is_baseless
from .._sim.hooks import not_a_scene
from .._sim.scene import Scene
from .addresses import file_within, name_of, scene_named
from .folders import file_of, folder_of
from .loading import find_scene
from .local_modules import local_modules_of


class SceneOrigin:
    def __init__(self, scene: type[Scene]) -> None:
        self.folder, self.imports, self._scene = folder_of(scene), local_modules_of(scene), scene

    def name(self) -> str:
        return name_of(self._scene)

    def folder_of(self, scene: type) -> Path:
        return folder_of(scene)

    def files(self, assets: Iterable[Path]) -> dict[str, Path]:
        folder = self.folder
        loaded = [*sys.modules.values(), *(self.imports.modules.values() if self.imports else ())]
        files = (getattr(module, "__dict__", {}).get("__file__") for module in loaded)
        code = [Path(f) for f in files if isinstance(f, str) and f.startswith(str(folder))]
        return {
            path.relative_to(folder).as_posix(): path
            for path in sorted(filter(None, [file_of(self._scene), *code, *assets]))
            if path.is_relative_to(folder)
            and not path.is_relative_to(LIBRARY)
            and (not path.is_relative_to(sys.prefix) or folder.is_relative_to(sys.prefix))
        }


def spec_for(
    scene: type[Scene] | str | os.PathLike[str], args: Sequence[Any] = (), seed: int = 0
) -> GameSpec:
    if isinstance(scene, str | os.PathLike):
        launch = find_scene(scene)
        scene, args = launch.scene, args or launch.args
    if isinstance(scene, Scene):
        name = type(scene).__name__
        raise TypeError(f"Pass the class and its arguments, ({name}, ...), not {name}(...).")
    if not (isinstance(scene, type) and issubclass(scene, Scene)):
        kind = scene if isinstance(scene, type) else type(scene)
        mend = f". {not_a_scene(kind)}" if is_baseless(kind) else f", not {scene!r}."
        raise TypeError(f"A game starts from a subclass of Scene or a path{mend}")
    if not isinstance(seed, SupportsIndex):
        raise TypeError(f"A seed is a whole number, not {seed!r}.")
    try:
        args_json = json.dumps(list(args), default=os.fspath)
    except (TypeError, ValueError):
        raise TypeError(
            f"A scene's arguments must be JSON values, so that a replay can hold them: {args!r}"
        ) from None
    return GameSpec(scene, args_json, int(seed), SceneOrigin(scene))


def open_replay(path: str | Path, game: Path | None = None) -> Record:
    """Its scene is looked up in `game`, a folder or a file, by default where you stand."""
    from .._session.replay_reader import read_replay

    return read_replay(path, lambda name: spec_for(scene_named(name, game)))


def changes_since(record: Record) -> list[str]:
    found = [
        f"{name} was {record.environment.get(name)} and is {now}"
        for name, now in environment().items()
        if record.environment.get(name) != now
    ]
    for name, digest in record.files.items():
        path = file_within(record.spec.origin.folder, name)
        if path is None or file_digest(path) != digest:
            kind = "code" if name.endswith(".py") else "asset"
            found.append(f"the {kind} {name} {'has changed' if path else 'is missing'}")
    return found
