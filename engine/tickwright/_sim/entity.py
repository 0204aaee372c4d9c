"""The base class of things that have a place and a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from .._assets.library import FolderAssets, active_assets
from .._base.geometry import Box, Numbers, Point, to_point
from .hooks import misspelt_hook

if TYPE_CHECKING:
    from .engine import SimulationEngine

_OTHER = 1
_active, _make = active_assets.get, tuple.__new__
_DEFAULTS = ("x", 0), ("y", 0), ("image_name", None), ("is_facing_right", True)


class Entity:
    """A thing at (x, y) that draws its image there. An `__init__` need not call this class's."""

    x: float
    """The x of its centre."""
    y: float
    """The y of its centre."""
    image_name: str | None
    """The image that `update` draws, if any."""
    is_facing_right: bool
    """If false, the image is mirrored."""

    __assets: FolderAssets | None
    __box_size: Point | None = None
    __own_size: Any
    """The same, in a field that is quick to read; `_OTHER` if its class has a `box` of its own."""
    __is_terrain = False
    __may_be_misspelt = False

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        entity = super().__new__(cls)
        object.__setattr__(entity, "_Entity__assets", active_assets.get())
        is_plain = cls.box is Entity.box and not cls.__is_terrain
        object.__setattr__(entity, "_Entity__own_size", cls.__box_size if is_plain else _OTHER)
        # Not class attributes, which would keep CPython from its fast way to these fields.
        for name, default in _DEFAULTS:
            if not hasattr(cls, name):
                object.__setattr__(entity, name, default)
        return entity

    def __init__(self, x: float = 0, y: float = 0, image_name: str | None = None) -> None:
        self.x, self.y = x, y
        if image_name is not None:
            self.image_name = image_name

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if isinstance(size := vars(cls).get("box"), tuple | list):
            cls.__box_size = _box_size(size)
            del cls.box
        cls.__is_terrain = hasattr(cls, "boxes_in")
        # Its callers may not be defined yet, so the verdict waits for the first update.
        cls.__may_be_misspelt = misspelt_hook(cls, "update") is not None

    @property
    def box(self) -> Box:
        """The area that it takes up, centred on (x, y), by default of its image's size.

        Assign (width, height), on the entity or in its class, for another size.
        """
        width, height = self.__box_size or self.__image_size()
        return _make(Box, (self.x - width / 2, self.y - height / 2, width, height))

    @box.setter
    def box(self, size: Numbers) -> None:
        self.__box_size = _box_size(size)
        if self.__own_size is not _OTHER:
            self.__own_size = self.__box_size

    def overlaps(self, other: Entity | Numbers) -> bool:
        """Whether its box shares any area with another entity's, or with a box."""
        if not isinstance(other, Entity):
            return Box(*self.box).overlaps(other)
        try:  # Games call this for every pair, so the usual case makes no Box.
            mine, theirs = self.__own_size, other.__own_size
            if (mine is None or theirs is None) and (assets := self.__assets) is _active():
                sizes: Any = assets.image_sizes  # type: ignore[union-attr]
                mine, theirs = mine or sizes[self.image_name], theirs or sizes[other.image_name]
            (width, height), (across, down) = mine, theirs
            left, x = self.x - width * 0.5, other.x - across * 0.5
            if x >= left + width or left >= x + across:
                return False
            top, y = self.y - height * 0.5, other.y - down * 0.5
            if y >= top + height or top >= y + down:
                return False
        except (AttributeError, KeyError, TypeError):
            pass
        return Box(*self.box).overlaps(other.box)

    def update(self, engine: SimulationEngine) -> None:
        """Draw the image."""
        if self.__may_be_misspelt:
            if problem := misspelt_hook(type(self), "update"):
                raise TypeError(problem)
            type(self).__may_be_misspelt = False
        if self.__assets is None:
            self.__assets = engine._assets
        if self.image_name is not None:
            engine.draw(self.image_name, self.x, self.y, self.is_facing_right)

    def __image_size(self) -> Point:
        name = type(self).__name__
        if self.image_name is None:
            raise ValueError(f"{name} has no size: set its image_name, or box = (width, height).")
        assets = self.__assets = active_assets.get() or self.__assets
        if assets is None:
            raise ValueError(
                f"{name} is in no game yet, so the size of {self.image_name!r} is unknown. "
                "Put it in a scene, or set box = (width, height)."
            )
        return assets.image_size(self.image_name)

    @staticmethod
    def _entities_near(
        items: Any, left: float, top: float, right: float, bottom: float
    ) -> list[Any]:
        """The items, in order, less some entities that are sure to be clear of the area.

        It makes no `Box`, and so takes a twentieth of the time of asking each for its own.
        """
        sizes: Any = assets.image_sizes if (assets := _active()) else {}
        found, known, low, high = [], None, left, right
        for item in items:
            try:
                size = item.__own_size or sizes[item.image_name]
                if size is not known:
                    if size is _OTHER:
                        found.append(item)
                        continue
                    low, high, known = left - size[0] * 0.51, right + size[0] * 0.51, size
                x = item.x
                if x < low or x > high or item.y + size[1] < top or item.y - size[1] > bottom:
                    continue
            except (AttributeError, KeyError, TypeError):
                pass
            found.append(item)
        return found


entities_near = Entity._entities_near


def _box_size(size: Numbers) -> Point:
    return to_point(
        size, "An entity's box follows its x and y, so what you assign", "(width, height)"
    )
