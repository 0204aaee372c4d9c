"""`sounds`, `music` and `tone`. What is playing is worked out from the files' lengths, not heard."""

from __future__ import annotations

import math
import re
from collections import deque
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .clock import EARLY, Clock
from .errors import here, unsupported
from .rects import number_of
from .resources import Files

if TYPE_CHECKING:
    from tickwright import SimulationEngine

SINE, SINE_HERTZ = Path(__file__).with_name("tone.wav"), 441
_NOTE = re.compile(r"([A-G])([#b]?)([0-8])")
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2, "#": 1, "b": -1, "": 0}
_TONE_FADE = 0.03
_VOICES_KEPT = 32


def _length_of(path: Path) -> float:
    from tinytag import TinyTag, TinyTagException

    try:
        return TinyTag.get(path, tags=False).duration or 0.0
    except TinyTagException as error:
        raise ValueError(f"{here()}: The sound {path.name} is damaged: {error}") from None


class Mixer:
    """What one run's sounds share."""

    def __init__(self, engine: SimulationEngine, files: Files) -> None:
        self.audio, self.files = engine.audio, files
        self.clock = Clock()
        """Its own, since a program may clear the other, and that one's timers cause a redraw."""
        self.playing: deque[Playing] = deque(maxlen=_VOICES_KEPT)
        self._sounds: dict[Path, Sound] = {}

    def named(self, name: str) -> Sound:
        path = self.files.find("sounds", name)
        if path not in self._sounds:
            self._sounds[path] = Sound(self, path)
        return self._sounds[path]

    def start(self, playing: Playing) -> Playing:
        if len(self.playing) == _VOICES_KEPT:
            over = next((each for each in self.playing if not each.get_busy()), None)
            oldest = over or min(self.playing, key=lambda each: each.end)
            oldest.stop()
            self.playing.remove(oldest)
        self.playing.append(playing)
        return playing

    def stop(self) -> None:
        for playing in self.playing:
            playing.stop()


class Playing:
    """One playing of a sound, with the usual methods of pygame's Channel."""

    def __init__(self, sound: Sound, voice: Any, end: float) -> None:
        self.sound, self.end, self._voice, self._volume = sound, end, voice, 1.0

    def get_busy(self) -> bool:
        return self.sound._mixer.clock.t + EARLY < self.end

    def get_sound(self) -> Sound:
        return self.sound

    def stop(self) -> None:
        self.fadeout(0)

    def fadeout(self, milliseconds: float) -> None:
        if self.get_busy():
            self._voice.stop(fade=max(0, milliseconds) / 1000)
            self.end = min(self.end, self.sound._mixer.clock.t + milliseconds / 1000)

    def get_volume(self) -> float:
        return self._volume

    def set_volume(self, volume: float, right: float | None = None) -> None:
        self._volume = volume if right is None else max(volume, right)
        if self.get_busy():
            self._voice.volume = self._volume * self.sound.get_volume()
            if right is not None and self._volume:
                self._voice.pan = (right - volume) / self._volume


class Sound:
    def __init__(self, mixer: Mixer, path: Path) -> None:
        self._mixer, self._path, self._volume = mixer, path, 1.0

    def __deepcopy__(self, memo: object) -> Sound:
        return self

    def play(self, loops: int = 0, maxtime: float = 0, fade_ms: float = 0) -> Playing:
        seconds = math.inf if number_of(loops) < 0 else self.get_length() * (loops + 1)
        seconds = min(seconds, maxtime / 1000) if maxtime > 0 else seconds
        mixer, voice = self._mixer, self._start(bool(loops), fade_ms / 1000)
        if (loops or maxtime > 0 or self._path == SINE) and seconds < math.inf:
            fade = _TONE_FADE if self._path == SINE else 0
            mixer.clock.schedule(lambda: voice.stop(fade=fade), seconds)
        return mixer.start(Playing(self, voice, mixer.clock.t + seconds))

    def stop(self) -> None:
        self.fadeout(0)

    def fadeout(self, milliseconds: float) -> None:
        for playing in self._playings():
            playing.fadeout(milliseconds)

    def get_length(self) -> float:
        return self._length

    def get_num_channels(self) -> int:
        return len(self._playings())

    def get_volume(self) -> float:
        return self._volume

    def set_volume(self, volume: float) -> None:
        self._volume = min(1.0, max(0.0, number_of(volume)))
        for playing in self._playings():
            playing.set_volume(playing.get_volume())

    @cached_property
    def _length(self) -> float:
        return _length_of(self._path)

    def _start(self, loop: bool, fade: float) -> Any:
        name = self._mixer.files.asset_name(self._path)
        return self._mixer.audio.play(name, volume=self._volume, loop=loop, fade=fade)

    def _playings(self) -> list[Playing]:
        return [each for each in self._mixer.playing if each.sound is self and each.get_busy()]


class _Note(Sound):
    """One sine wave, looped at another pitch."""

    def __init__(self, mixer: Mixer, hertz: float, seconds: float) -> None:
        super().__init__(mixer, SINE)
        self._pitch, self._length = hertz / SINE_HERTZ, seconds

    def _start(self, loop: bool, fade: float) -> Any:
        return self._mixer.audio.play(
            str(SINE), volume=self._volume, loop=True, fade=fade, pitch=self._pitch
        )


class Tone:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer

    def create(self, pitch: float | str, duration: float) -> Sound:
        if not isinstance(pitch, str):
            hertz = number_of(pitch)
        elif note := _NOTE.fullmatch(pitch):
            semitones = _SEMITONES[note[1]] + _SEMITONES[note[2]] + 12 * (int(note[3]) - 4)
            hertz = round(440 * 2 ** (semitones / 12), 3)
        else:
            raise ValueError(f"{here()}: A note is written as 'E4', 'A#5' or 'Bb3', not {pitch!r}.")
        return _Note(self._mixer, max(1, hertz), max(0, number_of(duration)))

    def play(self, pitch: float | str, duration: float) -> None:
        self.create(pitch, duration).play()


class Music:
    set_pos = staticmethod(unsupported("music.set_pos", "A track plays from its start."))

    def __init__(self, mixer: Mixer, on_end: Callable[[], object]) -> None:
        self._audio, self._files, self._on_end = mixer.audio, mixer.files, on_end
        self._track: Path | None = None
        self._queue: deque[Path] = deque()
        self._volume, self._loops = 1.0, 0
        self._position, self._end = 0.0, math.inf

    def play(self, name: str) -> None:
        self.play_file(self._files.find("music", name), -1)

    def play_once(self, name: str) -> None:
        self.play_file(self._files.find("music", name), 0)

    def queue(self, name: str) -> None:
        self.queue_file(self._files.find("music", name))

    def play_file(self, path: Path, loops: int) -> None:
        self._queue.clear()
        self._start(path, loops)

    def queue_file(self, path: Path) -> None:
        if self._track is None:
            self._start(path, 0)
        else:
            self._queue.append(path)

    def stop(self) -> None:
        self._queue.clear()
        self._track = None
        self._audio.music(None)

    def fadeout(self, duration: float) -> None:
        self._queue.clear()
        self._end = min(self._end, self._position + number_of(duration))
        self._audio.music(None, fade=max(0, duration))

    def pause(self) -> None:
        self._audio.music_paused = True

    def unpause(self) -> None:
        self._audio.music_paused = False

    def rewind(self) -> None:
        if self._track:
            self._start(self._track, self._loops)

    def is_playing(self, name: object = None) -> bool:
        """Pygame Zero 1.2 wants a name here, and ignores it."""
        return self._track is not None and not self._audio.music_paused

    def get_pos(self) -> int:
        return round(self._position * 1000) if self._track else -1

    def get_volume(self) -> float:
        return self._volume

    def set_volume(self, volume: float) -> None:
        self._volume = min(1.0, max(0.0, number_of(volume)))
        self._audio.buses["music"] = self._volume

    def advance(self, dt: float) -> None:
        if not self.is_playing():
            return
        self._position += dt
        if self._position + EARLY >= self._end:
            self._track = None
            if self._queue:
                self._start(self._queue.popleft(), 0)
            else:
                self._audio.music(None)
            self._on_end()

    def _start(self, path: Path, loops: int) -> None:
        if path == self._track and loops:
            self._audio.music(None)  # The engine would let a loop that is on already go on.
        self._audio.music(self._files.asset_name(path), loop=bool(loops))
        self._end = math.inf if loops < 0 else _length_of(path) * (loops + 1)
        self._track, self._loops, self._position = path, loops, 0.0
        self.unpause()
