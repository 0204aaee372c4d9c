"""SDL's mixer. The sound card is opened for the first sound, and not before."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from ..._base.cache import LruCache
from ..._frame.effects import SoundCall
from ..speaker import CHANNELS
from .channels import Channel

CACHE_BYTES = 128 * 2**20


class SdlMixer:
    def __init__(self) -> None:
        self._is_ready: bool | None = None
        self._sounds: LruCache[pygame.Sound] = LruCache(CACHE_BYTES)
        self._unplayable: set[Path] = set()

    def effect(self, number: int, call: SoundCall) -> Channel | None:
        sound = self._open() and self._sound(call)
        return Channel(number, sound, call.loop) if sound else None

    def music(self, call: SoundCall) -> "_Music | None":
        assert call.file
        if not self._open():
            return None
        try:
            pygame.mixer.music.load(call.file.path)
        except (pygame.error, OSError) as error:
            print(f"Can't play {call.name}: {error}", file=sys.stderr)
            return None
        return _Music(call.loop)

    def close(self) -> None:
        if self._is_ready:
            pygame.mixer.quit()

    def _open(self) -> bool:
        if self._is_ready is None:
            try:
                with _standard_error_shut():
                    pygame.mixer.init()
                pygame.mixer.set_num_channels(2 * CHANNELS)
                self._is_ready = True
            except (pygame.error, NotImplementedError):
                self._is_ready = False
        return self._is_ready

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


class _Music:
    def __init__(self, loops: bool) -> None:
        self._loops, self._has_started, self._is_paused = loops, False, False

    def follow(self, volume: float, is_paused: bool) -> bool:
        music = pygame.mixer.music
        music.set_volume(volume)
        if not self._has_started:
            self._has_started = True
            music.play(-self._loops)
        elif not (self._is_paused or music.get_busy()):
            return False
        if is_paused != self._is_paused:
            (music.pause if is_paused else music.unpause)()
            self._is_paused = is_paused
        return True

    def stop(self) -> None:
        pygame.mixer.music.stop()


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
