"""The scene that stands for a Pygame Zero program."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from tickwright import Scene, SimulationEngine

from .program import Program
from .recognition import SCENE_NAME


class ProgramScene(Scene):
    """The program's globals are its attributes, and all of them are in `globals`."""

    _path: ClassVar[Path]
    _read: ClassVar[Callable[[Path], str]]

    def start(self, engine: SimulationEngine) -> None:
        self._program = Program(engine, self._path, type(self)._read)
        self._program.start()
        self._follow_settings(engine)
        engine.spawn(_save_on_leaving(self._program, engine))

    def update(self, engine: SimulationEngine) -> None:
        try:
            self._program.tick()
        except SystemExit as error:
            if error.code:
                raise
            engine.pop()
        self._follow_settings(engine)
        self._program.canvas().show()

    @property
    def globals(self) -> dict[str, Any]:
        return self._program.namespace

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self.globals:
            raise AttributeError(f"{self._path.name} has no global {name!r}.", name=name, obj=self)
        return self.globals[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(Scene, name):
            super().__setattr__(name, value)
        else:
            self.globals[name] = value

    def __checksum__(self) -> dict[str, Any]:
        return {name: value for name, value in self.globals.items() if not name.startswith("_")}

    def _follow_settings(self, engine: SimulationEngine) -> None:
        self.title = self._program.title
        if (size := self._program.canvas().size) != self.size:
            self.size = size
            engine.request_size(*size)


async def _save_on_leaving(program: Program, engine: SimulationEngine) -> None:
    try:
        await engine.until(lambda: False)
    finally:
        program.save()


def scene_for(path: Path, module_name: str, read: Callable[[Path], str]) -> type[Scene]:
    """Nothing of the program runs until the scene starts. `read` gives a Python file's text."""
    return type(
        SCENE_NAME, (ProgramScene,), {"__module__": module_name, "_path": path, "_read": read}
    )
