"""Playing a frame's sounds. With no sound card, or a file that won't decode, there is silence."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from .._core.audio import Mix
from .._core.calls import SoundCall

CHANNELS = 32


class Speaker:
    def __init__(self) -> None:
        self._is_ready: bool | None = None
        self._sounds: dict[Path, pygame.Sound | None] = {}
        self._levels: dict[int, float] = {}
        self._master = 1.0
        self._music: SoundCall | None = None
        self._next_music: SoundCall | None = None

    def play(self, calls: Iterable[SoundCall], mix: Mix) -> None:
        """Call it every tick. The sound card is opened for the first sound, and not before."""
        if (master := 0 if mix.muted else mix.volume) != self._master:
            self._master = master
            self._apply_volumes()
        for call in calls:
            if self._open():
                (self._change_music if call.action == "music" else self._effect)(call)
        if self._next_music and not pygame.mixer.music.get_busy():
            self._start_music(self._next_music)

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
        if call.file is None:
            return
        path, fade = call.file.path, _milliseconds(call)
        if path not in self._sounds:
            try:
                self._sounds[path] = pygame.Sound(path)
            except (pygame.error, OSError) as error:
                self._sounds[path] = None
                print(f"Can't play {call.name}: {error}", file=sys.stderr)
        if (sound := self._sounds[path]) is None:
            return
        if call.action == "stop":
            sound.fadeout(fade) if fade else sound.stop()
            return
        # A fade-in takes over the channel's volume, so then the sound carries the call's too.
        sound.set_volume(self._master * (call.volume if fade else 1))
        if channel := sound.play(-call.loop, fade_ms=fade):
            self._levels[id(sound)] = call.volume if fade else 1
            if not fade:
                channel.set_volume(call.volume)

    def _change_music(self, call: SoundCall) -> None:
        music, old = pygame.mixer.music, self._music
        if old and old.name == call.name and old.loop and call.loop and not self._next_music:
            self._music = call
            self._apply_volumes()
            return
        if not (self._next_music and call.fade):  # SDL blocks if told to fade twice.
            music.fadeout(_milliseconds(call)) if call.fade else music.stop()
        self._next_music = call

    def _start_music(self, call: SoundCall) -> None:
        self._music, self._next_music = call, None
        if call.file is not None:
            try:
                pygame.mixer.music.load(call.file.path)
                self._apply_volumes()
                pygame.mixer.music.play(-call.loop, fade_ms=_milliseconds(call))
            except (pygame.error, OSError) as error:
                print(f"Can't play {call.name}: {error}", file=sys.stderr)

    def _apply_volumes(self) -> None:
        for sound in filter(None, self._sounds.values()):
            sound.set_volume(self._master * self._levels.get(id(sound), 1))
        if self._music:
            pygame.mixer.music.set_volume(self._master * self._music.volume)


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


def _milliseconds(call: SoundCall) -> int:
    return round(min(call.fade, 3600) * 1000)
