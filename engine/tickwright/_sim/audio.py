"""Sound, as entries in the frame. Only a window turns them into noise."""

from __future__ import annotations

import math
from collections import UserDict
from collections.abc import Callable, MutableMapping
from typing import Any, NamedTuple

from .._assets.library import FolderAssets
from .._base.geometry import Numbers, Point, check_finite
from .._frame.effects import Effect, SoundCall
from .camera import Camera, Placed

EFFECTS, MUSIC = "effects", "music"
_VOICES_KEPT = 256
_SILENT_AT = 3
"""A placed sound fades from the view's edge to nothing, this many half views from the middle."""


class _Buses(UserDict[str, float]):
    def __missing__(self, name: str) -> float:
        return 1

    def __setitem__(self, name: str, volume: float) -> None:
        self.data[_bus_name(name)] = _level(volume)


class Heard(NamedTuple):
    """How a voice sounds from where the camera is, before its bus and the game's volume."""

    volume: float
    pitch: float
    pan: float


class Mix:
    """What all of a game's scenes share."""

    music_paused = False

    def __init__(self) -> None:
        self.volume: float = 1
        self.muted = False
        self.music: SoundCall | None = None
        self.buses = _Buses({EFFECTS: 1, MUSIC: 1})
        self._count = 0
        self._recent: dict[int, Voice] = {}
        self._loops: dict[int, Voice] = {}

    def gain(self, bus: str) -> float:
        return 0 if self.muted else self.volume * self.buses[bus]

    def listen_to(self, call: SoundCall) -> Callable[[], Heard]:
        """What says, from tick to tick, how the effect that this call began sounds."""
        voice = self._loops.get(call.voice) or self._recent.get(call.voice)
        return voice._heard if voice else lambda: Heard(call.volume, call.pitch, call.pan)

    def loops(self) -> list[SoundCall]:
        """Calls that would start the loops that are on now."""
        return [voice._call("play") for voice in self._loops.values()]

    def _add(self, voice: Voice, loops: bool) -> int:
        self._count += 1
        kept = self._loops if loops else self._recent
        kept[self._count] = voice
        if len(kept) > _VOICES_KEPT:
            del kept[next(iter(kept))]
        return self._count


class Voice:
    """One playing of an effect, from `engine.audio.play`. Set or tween its fields as it plays.

    Once it has ended, changing or stopping it does no harm.
    """

    def __init__(
        self,
        audio: Audio,
        call: SoundCall,
        pitch: float,
        pan: float,
        at: Numbers | Placed | None,
        bus: str,
    ) -> None:
        self._audio, self._first, self._bus = audio, call, _bus_name(bus)
        self._volume, self._pitch, self._pan = call.volume, _pitch(pitch), _pan(pan)
        self._at = _place(at)
        self._is_stopped = False
        self._number = audio._mix._add(self, call.loop)
        audio._emit(self._call("play", call.fade))

    @property
    def volume(self) -> float:
        """From 0 to 1."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._change("_volume", _level(volume))

    @property
    def pitch(self) -> float:
        """Its speed: 2 is an octave up and takes half the time. From 1/16 to 16."""
        return self._pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        self._change("_pitch", _pitch(pitch))

    @property
    def pan(self) -> float:
        """From -1, all in the left speaker, to 1."""
        return self._pan

    @pan.setter
    def pan(self, pan: float) -> None:
        self._change("_pan", _pan(pan))

    @property
    def at(self) -> Numbers | Placed | None:
        """Its point in the world, or something with `x` and `y` that it follows, or None."""
        return self._at

    @at.setter
    def at(self, at: Numbers | Placed | None) -> None:
        self._change("_at", _place(at))

    def stop(self, *, fade: float = 0) -> None:
        """End this playing alone, over `fade` seconds."""
        check_finite(fade, "fade", 0)
        if not self._is_stopped:
            self._is_stopped = True
            self._audio._mix._loops.pop(self._number, None)
            self._audio._emit(self._call("stop", fade))

    def _change(self, name: str, value: object) -> None:
        is_new = value != getattr(self, name)
        setattr(self, name, value)
        if is_new and not self._is_stopped:
            self._audio._emit(self._call("change"))

    def _call(self, action: str, fade: float = 0) -> SoundCall:
        first = self._first
        call = SoundCall(first.name, action, self._volume, first.loop, fade, first.file)
        call.pitch, call.pan, call.at = self._pitch, self._pan, self._point()
        if call.at:
            self._audio._camera()  # A scene makes it on first use, which must not be the speaker's.
        call.bus, call.voice = None if self._bus == EFFECTS else self._bus, self._number
        return call

    def _point(self) -> Point | None:
        at = self._at
        return at if at is None or isinstance(at, tuple) else (float(at.x), float(at.y))

    def _heard(self) -> Heard:
        if (point := self._point()) is None:
            return Heard(self._volume, self._pitch, self._pan)
        camera = self._audio._camera()
        (x, y), (middle_x, middle_y) = (
            camera.to_screen(*point),
            camera.to_screen(camera.x, camera.y),
        )
        half_view = max(1, camera.visible.w * camera.zoom, camera.visible.h * camera.zoom) / 2
        across, down = (x - middle_x) / half_view, (y - middle_y) / half_view
        nearness = (_SILENT_AT - math.hypot(across, down)) / (_SILENT_AT - 1)
        if not nearness > 0:
            return Heard(0, self._pitch, self._pan)
        # Even at the view's edge, a little reaches the far ear.
        pan = _pan(self._pan + 0.8 * across)
        return Heard(self._volume * min(1, nearness) ** 2, self._pitch, pan)


class Audio:
    """Effects and music: `engine.audio`. A name is a WAV, OGG, MP3 or FLAC file of the game's.

    Volumes run from 0 to 1, and `fade` is in seconds. With no sound card there is silence.
    """

    def __init__(
        self,
        mix: Mix,
        assets: FolderAssets,
        emit: Callable[[Effect], None],
        camera: Callable[[], Camera],
    ) -> None:
        self._mix, self._assets, self._emit, self._camera = mix, assets, emit, camera

    @property
    def volume(self) -> float:
        """The whole game's volume."""
        return self._mix.volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._mix.volume = _level(volume)

    @property
    def muted(self) -> bool:
        """If true, the whole game is silent. The frame still holds what was played."""
        return self._mix.muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._mix.muted = bool(muted)

    @property
    def music_paused(self) -> bool:
        """While it is true, the music waits where it is."""
        return self._mix.music_paused

    @music_paused.setter
    def music_paused(self, paused: bool) -> None:
        self._mix.music_paused = bool(paused)

    @property
    def buses(self) -> MutableMapping[str, float]:
        """The volume of "effects", of "music" and of any bus of your own. Each starts at 1."""
        return self._mix.buses

    def play(
        self,
        name: str,
        *,
        volume: float = 1,
        loop: bool = False,
        fade: float = 0,
        pitch: float = 1,
        pan: float = 0,
        at: Numbers | Placed | None = None,
        bus: str = EFFECTS,
    ) -> Voice:
        """Start an effect. One that loops goes on until it is stopped.

        With `at`, a point in the world or an entity, it is heard from where the camera is.
        """
        return Voice(self, self._call("play", name, volume, loop, fade), pitch, pan, at, bus)

    def stop(self, name: str, *, fade: float = 0) -> None:
        """End every playing of that effect."""
        call, loops = self._call("stop", name, 0, False, fade), self._mix._loops
        for number in [n for n, voice in loops.items() if voice._first.file == call.file]:
            del loops[number]
        self._emit(call)

    def music(
        self, name: str | None, *, volume: float = 1, loop: bool = True, fade: float = 0
    ) -> None:
        """Change the music, or end it with None. A loop that is on already only changes volume."""
        call, old = self._call("music", name, volume, loop, fade), self._mix.music
        if call != old or not loop:
            self._mix.music = call
            self._emit(call)

    def _call(
        self, action: str, name: str | None, volume: float, loop: bool, fade: float
    ) -> SoundCall:
        if name is None and action != "music":
            raise TypeError("A sound is a name such as 'sounds/jump.wav', not None.")
        file = None if name is None else self._assets.check_sound(name)
        return SoundCall(
            name, action, _level(volume), bool(loop), check_finite(fade, "fade", 0), file
        )


def _level(volume: float) -> float:
    return min(1, max(0, check_finite(volume, "volume")))


def _pan(pan: float) -> float:
    return min(1, max(-1, check_finite(pan, "pan")))


def _pitch(pitch: float) -> float:
    if check_finite(pitch, "pitch") <= 0:
        raise ValueError(f"pitch is a speed above 0, where 2 is an octave up, not {pitch!r}.")
    return min(16, max(1 / 16, pitch))


def _bus_name(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f'A bus is a name such as "voices", not {name!r}.')
    return name


def _place(at: Any) -> Point | Placed | None:
    """A point is copied, so that a list or a vector that changes later moves no sound."""
    if at is None:
        return None
    is_followed = hasattr(at, "x") and hasattr(at, "y") and not hasattr(at, "__len__")
    try:
        x, y = (at.x, at.y) if is_followed else at
    except (TypeError, ValueError):
        raise TypeError(f"at is a point (x, y), or something with x and y, not {at!r}.") from None
    point = float(check_finite(x, "at's x")), float(check_finite(y, "at's y"))
    return at if is_followed else point
