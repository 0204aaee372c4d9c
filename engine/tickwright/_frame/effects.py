"""What a tick does once, as opposed to what it shows."""

from pathlib import Path
from typing import Any, NamedTuple, TypeAlias


class Said(NamedTuple):
    text: str
    is_aside: bool


class Copied(NamedTuple):
    text: str


class SoundFile:
    """Kept out of reprs and checksums, since it differs from one copy of a game to the next."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def path(self) -> Path:
        return self._path

    def __repr__(self) -> str:
        return "SoundFile(...)"


class _SoundFields(NamedTuple):
    name: str | None
    action: str
    volume: float
    loop: bool
    fade: float
    file: SoundFile | None


class SoundCall(_SoundFields):
    """One call to `engine.audio`. `action` is "play", "stop", "music", or "change" for a Voice's.

    What follows the tuple's own fields is not compared.
    """

    pitch: float = 1
    pan: float = 0
    at: tuple[float, float] | None = None
    bus: str | None = None
    """None for the usual one."""
    voice: int = 0
    """Which playing it starts, changes or stops, counted from 1; 0 for music and `audio.stop`."""


Effect: TypeAlias = Said | Copied | SoundCall

EFFECT_DEFAULTS: dict[str, dict[str, Any]] = {
    "sound": {
        "volume": 1,
        "loop": 0,
        "fade": 0,
        "pitch": 1,
        "pan": 0,
        "at": None,
        "bus": None,
        "voice": 0,
    },
    "say": {"aside": 0},
    "copy": {},
}


def effect_row(effect: Effect) -> tuple[str, dict[str, Any]]:
    """Its kind and its columns in a replay's checkpoint."""
    if isinstance(effect, Said):
        return "say", {"text": effect.text, "aside": effect.is_aside}
    if isinstance(effect, Copied):
        return "copy", {"text": effect.text}
    row = effect._asdict()
    del row["file"]
    row |= {"pitch": effect.pitch, "pan": effect.pan, "at": effect.at, "bus": effect.bus}
    return "sound", row | {"voice": 0 if effect.action == "play" else effect.voice}
