"""What the core needs to know of assets. `Game` supplies the real thing."""

from contextvars import ContextVar
from pathlib import Path
from typing import Any, Protocol


class Assets(Protocol):
    folder: Path
    image_sizes: dict[str, tuple[int, int]]
    """The images that have passed their check."""

    @property
    def library(self) -> Any:
        """An unchanging view of the assets for the renderer, replaced when one is added."""

    def image_size(self, name: str) -> tuple[int, int]:
        """Check the image, and raise an error that explains a missing or damaged one."""

    def add_image(self, name: str, surface: Any) -> None: ...


active_assets: ContextVar[Assets | None] = ContextVar("active_assets", default=None)
"""Set only while a scene's code runs, so that `Entity.box` can learn an image's size."""
