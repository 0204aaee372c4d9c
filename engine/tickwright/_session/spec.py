"""All that a game is a function of, apart from its input."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from .._base.errors import UsageError
from .._sim.engine import SimulationEngine
from .._sim.scene import Scene


class Origin(Protocol):
    """Where a game's first scene comes from. Only the layer above knows about folders and modules."""

    folder: Path

    @property
    def imports(self) -> AbstractContextManager[None] | None:
        """What the game's code must run inside, to find its own modules."""

    def name(self) -> str:
        """What another process can find the scene by."""

    def folder_of(self, scene: type) -> Path: ...

    def files(self, assets: Iterable[Path]) -> dict[str, Path]:
        """The game's code that is loaded, and those assets, by their names within its folder."""


class Rules(NamedTuple):
    """The version of the engine's own behaviour. A run keeps the one that it began with."""

    version: int = 2
    engine: type[SimulationEngine] = SimulationEngine


class GameSpec(NamedTuple):
    scene: type[Scene]
    args_json: str
    seed: int
    origin: Origin
    rules: Rules = Rules()

    def paths_in_args(self) -> list[str]:
        """The absolute ones, however deep in lists and dicts."""
        strings = dict.fromkeys(_strings_in(json.loads(self.args_json)))
        return [text for text in strings if os.path.isabs(text) and len(Path(text).parts) > 2]

    def make_scene(self) -> Scene:
        args = json.loads(self.args_json)
        try:
            return self.scene(*args)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            import inspect

            wanted = list(inspect.signature(self.scene).parameters.values())
            names = ", ".join(parameter.name for parameter in wanted)
            takes = f"the arguments ({names})" if names else "no arguments"
            hint = " The engine comes to `start(self, engine)`." * ("engine" in names.split(", "))
            raise UsageError(
                f"{self.scene.__name__} takes {takes}, but was given {len(args)}.{hint}",
                status=1 if len(args) < len(wanted) else 2,
            ) from None


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item)


def with_strings_replaced(value: Any, replacements: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [with_strings_replaced(item, replacements) for item in value]
    if isinstance(value, dict):
        return {key: with_strings_replaced(item, replacements) for key, item in value.items()}
    return replacements.get(value, value) if isinstance(value, str) else value
