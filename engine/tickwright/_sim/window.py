"""What a game may set of its window."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, get_args

from .._assets.library import FolderAssets
from .._base.errors import unknown
from .._frame.frame import CURSORS
from .recording import image_name

if TYPE_CHECKING:
    from .stack import SceneStack

Scaling = Literal["smooth", "pixels"]


class Window:
    """`engine.window`. Its settings belong to the whole game, and last from scene to scene."""

    __slots__ = "_assets", "_stack"  # So that a misspelt setting is an error.

    def __init__(self, stack: SceneStack, assets: FolderAssets) -> None:
        self._stack, self._assets = stack, assets

    @property
    def scaling(self) -> Scaling:
        """How a scene fills a larger window.

        "smooth" draws it at the window's resolution. "pixels" draws it at its own size, and
        enlarges that by a whole number.
        """
        return "pixels" if self._stack.window.is_pixelated else "smooth"

    @scaling.setter
    def scaling(self, scaling: Scaling) -> None:
        if scaling not in get_args(Scaling):
            raise ValueError(unknown("scaling", scaling, get_args(Scaling)))
        self._stack.window = self._stack.window._replace(is_pixelated=scaling == "pixels")

    @property
    def fullscreen(self) -> bool:
        """Whether it fills the screen. The player's F11 changes it too."""
        return self._stack.is_fullscreen

    @fullscreen.setter
    def fullscreen(self, is_on: bool) -> None:
        if is_on not in (True, False):
            raise TypeError(f"fullscreen is True or False, not {is_on!r}.")
        self._stack.is_fullscreen = bool(is_on)

    @property
    def cursor(self) -> str | None:
        """The mouse pointer: an image, which points with its middle; None to hide it; or a name.

        The names are "arrow", "hand", "text", "crosshair", "move", "wait", "no", "resize_x" and
        "resize_y".
        """
        return self._stack.window.cursor

    @cursor.setter
    def cursor(self, cursor: str | None) -> None:
        image = None
        if cursor is not None and cursor not in CURSORS:
            cursor = image_name(cursor)
            if "." not in cursor and cursor.partition("#")[0] not in self._assets.game.added:
                raise ValueError(unknown("cursor", cursor, CURSORS))
            image = self._assets.image(cursor)
        self._stack.window = self._stack.window._replace(cursor=cursor, cursor_image=image)

    @property
    def icon(self) -> str | None:
        """The image in the title bar and the task bar, or None for the usual one."""
        return self._stack.window.icon

    @icon.setter
    def icon(self, icon: str | None) -> None:
        name = None if icon is None else image_name(icon)
        image = None if name is None else self._assets.image(name)
        self._stack.window = self._stack.window._replace(icon=name, icon_image=image)
