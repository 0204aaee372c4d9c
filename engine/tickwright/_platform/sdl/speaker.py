"""Playing a frame's sounds. With no sound card, or a file that won't decode, there is silence."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import pygame

from ..._base.cache import LruCache
from ..._base.ticks import TICKS_PER_SECOND
from ..._frame.effects import SoundCall
from ..._sim.audio import Mix

CHANNELS = 32
CACHE_BYTES = 128 * 2**20


@dataclass
class _Voice:
    """One playing of a sound. Its fades are made here: SDL's take the volume over, and block."""

    call: SoundCall
    level: float = 0
    goal: float = 0
    ticks_left: int = 0
    is_ending: bool = False

    def fade_to(self, goal: float, seconds: float, *, end: bool = False) -> None:
        self.goal, self.is_ending = goal, end
        self.ticks_left = round(min(seconds, 3600) * TICKS_PER_SECOND)
        self.level = self.level if self.ticks_left else goal

    def advance(self) -> None:
        if self.ticks_left:
            self.level += (self.goal - self.level) / self.ticks_left
            self.ticks_left -= 1

    @property
    def is_over(self) -> bool:
        return self.is_ending and not self.ticks_left


def _begun(call: SoundCall) -> _Voice:
    voice = _Voice(call)
    voice.fade_to(call.volume, call.fade)
    return voice


class Speaker:
    def __init__(self) -> None:
        self._is_ready: bool | None = None
        self._sounds: LruCache[pygame.Sound] = LruCache(CACHE_BYTES)
        self._unplayable: set[Path] = set()
        self._voices: dict[int, _Voice] = {}
        """By channel, oldest first."""
        self._master = 1.0
        self._music: _Voice | None = None
        self._next_music: SoundCall | None = None

    def play(self, calls: Iterable[SoundCall], mix: Mix) -> None:
        """Call it every tick. The sound card is opened for the first sound, and not before."""
        self._master = 0 if mix.muted else mix.volume
        self._advance_effects()
        for call in calls:
            if self._open():
                (self._change_music if call.action == "music" else self._effect)(call)
        self._advance_music()

    def start_over(self, mix: Mix) -> None:
        """After a rewind: only the music of that moment plays."""
        if self._is_ready:
            pygame.mixer.stop()
        self.play(
            [mix.music or SoundCall(None, "music", 0, False, 0, None)] if self._is_ready else [],
            mix,
        )

    def close(self) -> None:
        if self._is_ready:
            pygame.mixer.quit()

    def _open(self) -> bool:
        if self._is_ready is None:
            try:
                with _standard_error_shut():
                    pygame.mixer.init()
                pygame.mixer.set_num_channels(CHANNELS)
                self._is_ready = True
            except (pygame.error, NotImplementedError):
                self._is_ready = False
        return self._is_ready

    def _effect(self, call: SoundCall) -> None:
        if call.action == "stop":
            for voice in self._voices.values():
                if voice.call.file == call.file:
                    voice.fade_to(0, call.fade, end=True)
            self._apply_effects()
        elif sound := self._sound(call):
            number = self._channel_to_use()
            self._voices.pop(number, None)
            voice = self._voices[number] = _begun(call)
            channel = pygame.Channel(number)
            channel.set_volume(self._master * voice.level)
            channel.play(sound, -call.loop)

    def _sound(self, call: SoundCall) -> pygame.Sound | None:
        assert call.file
        path = call.file.path
        sound = self._sounds.get(path)
        if sound is None and path not in self._unplayable:
            try:
                sound = pygame.Sound(path)
                self._sounds.store(path, sound, int(sound.get_length() * 4 * 48_000))
            except (pygame.error, OSError) as error:
                self._unplayable.add(path)
                print(f"Can't play {call.name}: {error}", file=sys.stderr)
        return sound

    def _channel_to_use(self) -> int:
        """A free one, or else that of the oldest effect, sparing loops."""
        free = (number for number in range(CHANNELS) if number not in self._voices)
        once = (number for number, voice in self._voices.items() if not voice.call.loop)
        return next(chain(free, once, self._voices))

    def _advance_effects(self) -> None:
        for voice in self._voices.values():
            voice.advance()
        self._apply_effects()

    def _apply_effects(self) -> None:
        for number, voice in list(self._voices.items()):
            channel = pygame.Channel(number)
            if voice.is_over or not channel.get_busy():
                channel.stop()
                del self._voices[number]
            else:
                channel.set_volume(self._master * voice.level)

    def _change_music(self, call: SoundCall) -> None:
        voice, self._next_music = self._music, call
        if voice and voice.call.file == call.file and voice.call.loop and call.loop:
            voice.fade_to(call.volume, call.fade)
            self._next_music = None
        elif voice:
            voice.fade_to(0, call.fade, end=True)

    def _advance_music(self) -> None:
        if self._music:
            self._music.advance()
            if self._music.is_over or not pygame.mixer.music.get_busy():
                pygame.mixer.music.stop()
                self._music = None
        if self._next_music and not self._music:
            self._start_music(self._next_music)
        if self._music:
            pygame.mixer.music.set_volume(self._master * self._music.level)

    def _start_music(self, call: SoundCall) -> None:
        self._next_music, voice = None, _begun(call)
        if call.file is not None:
            try:
                pygame.mixer.music.load(call.file.path)
                pygame.mixer.music.set_volume(self._master * voice.level)
                pygame.mixer.music.play(-call.loop)
                self._music = voice
            except (pygame.error, OSError) as error:
                print(f"Can't play {call.name}: {error}", file=sys.stderr)


@contextmanager
def _standard_error_shut() -> Iterator[None]:
    """With no sound card, ALSA prints a page of complaints from C."""
    if sys.platform != "linux":
        yield
        return
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
