"""What the loop needs of a machine."""

from typing import Any, NamedTuple, Protocol, TypeAlias

from .._base.geometry import Box
from .._frame.frame import Frame
from .._input.events import Event
from .._session.output import Output
from .._sim.audio import Mix

RENDERERS = "auto", "gpu", "software"
STICK_STEPS = 64
"""A stick is reported in this many steps each way, so that its tremble does not fill the log."""


class TypedEarly(NamedTuple):
    """What a key would have typed. It counts if a field has opened by the time that its turn comes."""

    text: str


class Closed:
    """The player has closed the window."""


PlatformEvent: TypeAlias = Event | TypedEarly | Closed


class Platform(Protocol):
    refresh_rate: float | None
    """The display's frames a second, unless that is 60 or unknown."""

    is_fullscreen: bool

    @property
    def renderer_name(self) -> str:
        """For a person to read."""

    @property
    def size(self) -> tuple[int, int]:
        """The window's."""

    def poll(self) -> list[PlatformEvent]:
        """What has happened since the last call."""

    def present(self, frame: Frame) -> bool:
        """Show the frame, and say whether that changed anything."""

    def screenshot(self, frame: Frame) -> Any:
        """The frame as the window shows it, as a surface."""

    def apply(self, output: Output) -> None:
        """Play a tick's sounds, and set the clipboard and the window's size."""

    def place_caret(self, caret: Box | None) -> None:
        """Let text be typed there; with None, keep input methods away from the game's keys."""

    def restart_sound(self, mix: Mix) -> None:
        """Another run has taken over, so only its music plays."""

    def devices(self) -> list[Event]:
        """The events that tell a new run what is plugged in."""
