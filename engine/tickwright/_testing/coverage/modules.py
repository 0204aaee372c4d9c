"""Loading a game's own modules with probes, apart from any that this process has imported."""

import ast
import copy
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, ModuleType

from ..._base.compiling import compile_plainly, game_compiler
from ..._base.game_code import is_game_file
from ..._project.importing import GameFinder
from .probes import Hits, compile_with_probes


class ProbedModules:
    """The Python files under a game's folder. Each is compiled once, and run anew for each game."""

    def __init__(self, folder: str) -> None:
        self.hits = Hits()
        self.paths: dict[str, str] = {}
        """Of the files that were loaded, by their names within the folder."""
        self._folder = os.path.join(folder, "")
        self._code: dict[tuple[object, ...], CodeType] = {}

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """In this block, whatever the game imports is new, and has probes."""
        displaced = self._take_out()
        # Behind the built-in and frozen modules, as any file is.
        sys.meta_path.insert(sys.meta_path.index(PathFinder), finder := GameFinder())
        token = game_compiler.set(self._compile)
        try:
            yield
        finally:
            game_compiler.reset(token)
            sys.meta_path.remove(finder)
            self._take_out()
            sys.modules.update(displaced)

    def owns(self, file: object) -> bool:
        is_inside = isinstance(file, str) and file.startswith(self._folder)
        return is_inside and str(file).endswith(".py") and is_game_file(str(file))

    def _take_out(self) -> dict[str, ModuleType]:
        own = {
            name: module
            for name, module in list(sys.modules.items())
            if name not in ("__main__", "__mp_main__") and self._is_own(module)
        }
        for name in own:
            del sys.modules[name]
        return own

    def _is_own(self, module: object) -> bool:
        fields = getattr(module, "__dict__", {})
        if fields.get("__file__") is None and "__path__" in fields:
            # A package without an __init__.py holds on to its modules too.
            inside = (value for value in list(fields.values()) if isinstance(value, ModuleType))
            return any(self.owns(vars(value).get("__file__")) for value in inside)
        return self.owns(fields.get("__file__"))

    def _compile(self, tree: ast.Module, path: str) -> CodeType:
        if not self.owns(path):
            return compile_plainly(tree, path)
        # A file that calls `run` is compiled in parts.
        if (key := (path, *(node.lineno for node in tree.body))) not in self._code:
            name = Path(path.removeprefix(self._folder)).as_posix()
            self._code[key] = compile_with_probes(copy.deepcopy(tree), path, name, self.hits)
            self.paths[name] = path
        return self._code[key]
