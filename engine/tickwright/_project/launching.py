"""What `run(...)` asks for, and how an import of the game's file gets to hear of it."""

from contextvars import ContextVar
from typing import Any, NamedTuple

from .._sim.scene import Scene


class Launch(NamedTuple):
    """A scene class, with what its file gave to `run`."""

    scene: type[Scene]
    args: tuple[Any, ...] = ()
    seed: int | None = None
    unread: str = ""
    """An argument that only running the file would tell, as it is written there."""


class Halt(BaseException):
    """Unwinds from `run` to the top level of the file."""


class Capture:
    def __init__(self) -> None:
        self.runs: list[Launch] = []
        self.can_halt = False


active_capture: ContextVar[Capture | None] = ContextVar("capture", default=None)


def capture_run(launch: Launch) -> bool:
    """False, unless a game's file is being imported. Then the import ends here."""
    if (capture := active_capture.get()) is None:
        return False
    capture.runs.append(launch)
    if capture.can_halt:
        raise Halt
    return True
