"""Playing a frame's sounds. With no sound card, or a file that won't decode, there is silence."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import pygame

from ..._base.cache import LruCache
from ..._base.ticks import TICKS_PER_SECOND
from ..._frame.effects import SoundCall
from ..._sim.audio import EFFECTS, MUSIC, Heard, Mix
from .channels import CHANNELS, Channel

CACHE_BYTES = 128 * 2**20


@dataclass
class _Fade:
    """The level of one playing. Fades are made here: SDL's take the volume over, and block."""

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


def _begun(call: SoundCall, level: float) -> _Fade:
    fade = _Fade(call)
    fade.fade_to(level, call.fade)
    return fade


@dataclass
class _Effect:
    fade: _Fade
    heard: Callable[[], Heard]
    channel: Channel


class Speaker:
    def __init__(self) -> None:
        self._is_ready: bool | None = None
        self._sounds: LruCache[pygame.Sound] = LruCache(CACHE_BYTES)
        self._unplayable: set[Path] = set()
        self._effects: dict[int, _Effect] = {}
        """By channel, oldest first."""
        self._music_gain = 1.0
        self._is_music_paused = False
        self._music: _Fade | None = None
        self._next_music: SoundCall | None = None

    def play(self, calls: Iterable[SoundCall], mix: Mix) -> None:
        """Call it every tick. The sound card is opened for the first sound, and not before."""
        self._music_gain = mix.gain(MUSIC)
        for effect in self._effects.values():
            effect.fade.advance()
        for call in calls:
            if not self._open():
                break
            if call.action == "music":
                self._change_music(call)
            elif call.action == "stop":
                self._stop_effects(call)
            elif call.action == "play":
                self._add_effect(call, mix)
        self._update_effects(mix)
        self._advance_music(mix.music_paused)

    def start_over(self, mix: Mix) -> None:
        """After a rewind: only the music and the loops of that moment play."""
        while self._effects:
            self._effects.popitem()[1].channel.stop()
        music = mix.music or SoundCall(None, "music", 0, False, 0, None)
        self.play([music, *mix.loops()] if self._is_ready else [], mix)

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

    def _stop_effects(self, call: SoundCall) -> None:
        for effect in self._effects.values():
            begun = effect.fade.call
            if begun.voice == call.voice if call.voice else begun.file == call.file:
                effect.fade.fade_to(0, call.fade, end=True)

    def _add_effect(self, call: SoundCall, mix: Mix) -> None:
        heard = mix.listen_to(call)
        if call.at and call.volume and not (call.loop or heard().volume):
            return  # A battle out of earshot must not take the channels.
        if sound := self._sound(call):
            number = self._channel_to_use()
            self._effects.pop(number, None)
            self._effects[number] = _Effect(
                _begun(call, 1), heard, Channel(number, sound, call.loop)
            )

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
        effects = self._effects
        free = (n for n in range(CHANNELS) if n not in effects or effects[n].fade.is_over)
        once = (number for number, effect in effects.items() if not effect.fade.call.loop)
        return next(chain(free, once, effects))

    def _update_effects(self, mix: Mix) -> None:
        for number, effect in list(self._effects.items()):
            fade, (volume, pitch, pan) = effect.fade, effect.heard()
            volume *= fade.level * mix.gain(EFFECTS if fade.call.bus is None else fade.call.bus)
            if fade.is_over or not effect.channel.update(volume, pitch, pan):
                effect.channel.stop()
                del self._effects[number]

    def _change_music(self, call: SoundCall) -> None:
        voice, self._next_music = self._music, call
        if voice and voice.call.file == call.file and voice.call.loop and call.loop:
            voice.fade_to(call.volume, call.fade)
            self._next_music = None
        elif voice:
            voice.fade_to(0, call.fade, end=True)

    def _advance_music(self, is_paused: bool) -> None:
        if self._music:
            self._music.advance()
            if self._music.is_over or not (self._is_music_paused or pygame.mixer.music.get_busy()):
                pygame.mixer.music.stop()
                self._music = None
        if self._next_music and not self._music:
            self._start_music(self._next_music)
        if self._music:
            pygame.mixer.music.set_volume(self._music_gain * self._music.level)
            if is_paused != self._is_music_paused:
                (pygame.mixer.music.pause if is_paused else pygame.mixer.music.unpause)()
                self._is_music_paused = is_paused

    def _start_music(self, call: SoundCall) -> None:
        self._next_music, voice = None, _begun(call, call.volume)
        if call.file is not None:
            try:
                pygame.mixer.music.load(call.file.path)
                pygame.mixer.music.set_volume(self._music_gain * voice.level)
                pygame.mixer.music.play(-call.loop)
                self._music, self._is_music_paused = voice, False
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
