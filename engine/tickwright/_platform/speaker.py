"""Playing a frame's sounds: which are on, how loud, and how they fade."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple, Protocol

from .._base.ticks import TICKS_PER_SECOND
from .._frame.effects import SoundCall
from .._sim.audio import EFFECTS, MUSIC, Heard, Mix

CHANNELS = 32


class Channel(Protocol):
    def update(self, volume: float, pitch: float, pan: float) -> bool:
        """Call it every tick; the first call starts it. False once it has ended."""

    def stop(self) -> None: ...


class Track(Protocol):
    def follow(self, volume: float, is_paused: bool) -> bool:
        """Likewise, for music."""

    def stop(self) -> None: ...


class Mixer(Protocol):
    """What makes the noise. With no sound card, or a file that won't decode, it gives None."""

    def effect(self, number: int, call: SoundCall) -> Channel | None: ...

    def music(self, call: SoundCall) -> Track | None: ...


class _Fade:
    """The level of one playing. Fades are made here: SDL's take the volume over, and block."""

    def __init__(self, call: SoundCall) -> None:
        self.call = call
        self.level = self.goal = 0.0
        self.ticks_left, self.is_ending = 0, False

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


class _Effect(NamedTuple):
    fade: _Fade
    heard: Callable[[], Heard]
    channel: Channel


class Speaker:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._effects: dict[int, _Effect] = {}
        """By channel, oldest first."""
        self._music: tuple[_Fade, Track] | None = None
        self._next_music: SoundCall | None = None

    def play(self, calls: Iterable[SoundCall], mix: Mix) -> None:
        """Call it every tick."""
        for effect in self._effects.values():
            effect.fade.advance()
        for call in calls:
            if call.action == "music":
                self._change_music(call)
            elif call.action == "stop":
                self._stop_effects(call)
            elif call.action == "play":
                self._add_effect(call, mix)
        self._update_effects(mix)
        self._advance_music(mix)

    def start_over(self, mix: Mix) -> None:
        """After a rewind: only the music and the loops of that moment play."""
        while self._effects:
            self._effects.popitem()[1].channel.stop()
        music = mix.music or SoundCall(None, "music", 0, False, 0, None)
        self.play([music, *mix.loops()], mix)

    def _stop_effects(self, call: SoundCall) -> None:
        for effect in self._effects.values():
            begun = effect.fade.call
            if begun.voice == call.voice if call.voice else begun.file == call.file:
                effect.fade.fade_to(0, call.fade, end=True)

    def _add_effect(self, call: SoundCall, mix: Mix) -> None:
        heard = mix.listen_to(call)
        if call.at and call.volume and not (call.loop or heard().volume):
            return  # A battle out of earshot must not take the channels.
        number = self._channel_to_use()
        if channel := self._mixer.effect(number, call):
            if old := self._effects.pop(number, None):
                old.channel.stop()
            self._effects[number] = _Effect(_begun(call, 1), heard, channel)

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
        voice, self._next_music = self._music and self._music[0], call
        if voice and voice.call.file == call.file and voice.call.loop and call.loop:
            voice.fade_to(call.volume, call.fade)
            self._next_music = None
        elif voice:
            voice.fade_to(0, call.fade, end=True)

    def _advance_music(self, mix: Mix) -> None:
        if self._music:
            self._music[0].advance()
            self._follow_music(*self._music, mix)
        if (call := self._next_music) and not self._music:
            self._next_music = None
            if call.file and (track := self._mixer.music(call)):
                self._music = _begun(call, call.volume), track
                self._follow_music(*self._music, mix)

    def _follow_music(self, fade: _Fade, track: Track, mix: Mix) -> None:
        if fade.is_over or not track.follow(mix.gain(MUSIC) * fade.level, mix.music_paused):
            track.stop()
            self._music = None
