"""What the core needs to know of assets. `Game` supplies the real thing."""

from contextvars import ContextVar
from pathlib import Path
from typing import Any, Protocol

from .._frame.calls import SoundFile


class Assets(Protocol):
    folder: Path
    image_sizes: dict[str, tuple[int, int]]
    """The images that have passed their check."""

    @property
    def library(self) -> Any:
        """An unchanging view of the assets for the renderer, replaced when one is added."""

    def image_size(self, name: str) -> tuple[int, int]:
        """Check the image, and raise an error that explains a missing or damaged one."""

    def find(self, name: str, what: str, suffixes: tuple[str, ...]) -> Path:
        """A file of the game's, which a replay's fingerprint then covers."""

    def note_file(self, path: Path) -> None: ...

    def check_sound(self, name: str) -> SoundFile: ...

    def check_font(self, font: str | None) -> None: ...

    def lay_out(
        self,
        text: str,
        size: float,
        width: float | None,
        bold: bool,
        font: str | None,
        pitch: float | None = None,
    ) -> Any:
        """Something with the `width` and the `height` that the text is drawn at."""

    def missing_glyphs(self, text: str) -> str: ...

    def add_image(self, name: str, surface: Any) -> None: ...


active_assets: ContextVar[Assets | None] = ContextVar("active_assets", default=None)
"""Set only while a scene's code runs, so that `Entity.box` can learn an image's size."""
