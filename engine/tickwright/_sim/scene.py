"""The base class of scenes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from types import CoroutineType, GeneratorType
from typing import TYPE_CHECKING, Any

from .._base.colors import Color
from .hooks import async_hook_error, check_hooks
from .objects import Objects

if TYPE_CHECKING:
    from .engine import SimulationEngine


class Scene:
    """One screen of a game. Subclass it; an `__init__` need not call this class's."""

    title: str = ""
    """The window's title. A scene without one keeps that of the scene below."""
    size: tuple[int, int] = (800, 600)
    """The logical size, letterboxed in any window. For a resizable scene, the size it opens at."""
    background: Color = "black"
    """The colour under everything. An overlay's is not used."""
    resizable: bool = False
    """If true, the scene takes the window's size: read `engine.width` and `engine.height`."""
    min_size: tuple[int, int] = (1, 1)
    """A resizable scene is never smaller than this; a smaller window shows it scaled down."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # A list in the class would be shared by every game.
        if isinstance(objects := vars(cls).get("objects"), list | tuple):
            if objects:
                raise TypeError(
                    f"Every {cls.__name__} would share these objects. Make them in `start`, as in "
                    "self.objects.append(...)."
                )
            del cls.objects

    @property
    def objects(self) -> list[Any]:
        """What `update` updates, in order: anything that has `update(engine)`.

        Assigning a list copies it.
        """
        try:
            return self.__objects
        except AttributeError:
            self.__objects: list[Any] = Objects()
            return self.__objects

    @objects.setter
    def objects(self, objects: Iterable[Any]) -> None:
        self.__objects = objects if isinstance(objects, Objects) else Objects(objects)

    def start(self, engine: SimulationEngine) -> None:
        """Runs once, before the first update."""

    def update(self, engine: SimulationEngine) -> None:
        """Runs every tick, and by default updates `objects`.

        An object added meanwhile is first updated in the next tick. One that `engine.remove`
        removed is not updated again.
        """
        removed, camera, copy = engine._removed, engine._camera, self.objects.copy()
        objects = copy if engine._owners is None else _marked(copy, engine)
        if camera is not None and camera._target is not None:
            objects = engine._following.watching(objects, camera._target, engine)
        for item in objects:
            if removed and id(item) in removed:
                continue
            try:
                result = item.update(engine)
            except (AttributeError, TypeError):
                _explain_failed_update(item)
                raise
            if result is not None:
                refuse_coroutine(result, item, "update")


def _marked(objects: list[Any], engine: SimulationEngine) -> Iterator[Any]:
    assert engine._owners
    for item in [*objects, None]:
        owner = None if item is None else id(item)
        engine._owners.marks.append((owner, len(engine._sprites), len(engine._commands)))
        if item is not None:
            yield item
    engine._marked = objects


def refuse_coroutine(result: object, owner: object, hook: str) -> None:
    if isinstance(result, CoroutineType | GeneratorType):
        result.close()
        raise async_hook_error(owner, hook)


def _explain_failed_update(item: object) -> None:
    if isinstance(item, type):
        name = item.__name__
        raise TypeError(f"objects holds the class {name}. Did you mean {name}(...)?") from None
    try:
        check_hooks(item, "update")
    except TypeError as problem:
        raise problem from None
