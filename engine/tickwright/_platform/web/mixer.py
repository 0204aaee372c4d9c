"""Sound, as a list of the voices that are on. The page makes its own match that."""

from itertools import count
from pathlib import Path
from typing import Any

from ..._frame.effects import SoundCall
from .outbox import Outbox


class WebMixer:
    def __init__(self, outbox: Outbox) -> None:
        self.voices: dict[int, tuple[Any, ...]] = {}
        """By number: a file, whether it loops, its volume, pitch and pan, and whether it is paused."""
        self._outbox, self._numbers = outbox, count()
        self._files: set[Path] = set()

    def effect(self, number: int, call: SoundCall) -> "_Voice":
        return self.music(call)

    def music(self, call: SoundCall) -> "_Voice":
        assert call.file
        if (path := call.file.path) not in self._files:
            self._files.add(path)
            self._outbox.send("sound", str(path), self._outbox.attach(path.read_bytes()))
        number = next(self._numbers)
        self.voices[number] = str(path), call.loop, 0, 1, 0, False
        return _Voice(self.voices, number)

    def note_ended(self, number: int) -> None:
        self.voices.pop(number, None)


class _Voice:
    def __init__(self, voices: dict[int, tuple[Any, ...]], number: int) -> None:
        self._voices, self._number = voices, number

    def update(self, volume: float, pitch: float, pan: float, is_paused: bool = False) -> bool:
        if old := self._voices.get(self._number):
            self._voices[self._number] = (
                *old[:2],
                float(volume),
                float(pitch),
                float(pan),
                is_paused,
            )
        return old is not None

    def follow(self, volume: float, is_paused: bool) -> bool:
        return self.update(volume, 1, 0, is_paused)

    def stop(self) -> None:
        self._voices.pop(self._number, None)
