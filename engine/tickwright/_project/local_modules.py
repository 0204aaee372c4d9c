"""The modules beside a game's file, where no game folder makes them importable."""

import sys
from pathlib import Path
from types import ModuleType

_HANDLE = "_tickwright_neighbours"


class LocalModules:
    """They can be imported only inside `with` this, so that two games' `level.py` don't clash."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self.modules: dict[str, ModuleType] = {}
        self._outside: list[tuple[dict[str, ModuleType], int]] = []

    def has(self, name: str) -> bool:
        top = self._directory / name.partition(".")[0]
        return top.with_suffix(".py").is_file() or any(top.glob("*.py"))

    def attach_to(self, scene: type) -> None:
        setattr(scene, _HANDLE, self)

    def __enter__(self) -> None:
        displaced = {name: sys.modules.pop(name) for name in self.modules if name in sys.modules}
        sys.modules.update(self.modules)
        sys.path.insert(0, str(self._directory))
        self._outside.append((displaced, len(sys.modules)))

    def __exit__(self, *error: object) -> None:
        displaced, known = self._outside.pop()
        sys.path.remove(str(self._directory))
        if len(sys.modules) > known:
            for name, module in list(sys.modules.items())[known:]:
                if self._holds(name, module):
                    self.modules[name] = module
        for name in self.modules:
            sys.modules.pop(name, None)
        sys.modules.update(displaced)

    def _holds(self, name: str, module: ModuleType) -> bool:
        top = self._directory / name.partition(".")[0]
        file = Path(getattr(module, "__file__", None) or top)
        return file == top.with_suffix(".py") or (top.is_dir() and file.is_relative_to(top))


def local_modules_of(scene: type) -> LocalModules | None:
    return getattr(scene, _HANDLE, None)
