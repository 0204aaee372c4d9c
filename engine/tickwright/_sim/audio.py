"""Sound, as entries in the frame. Only a window turns them into noise."""

from collections.abc import Callable

from .._assets.library import FolderAssets
from .._base.geometry import check_finite
from .._frame.effects import Effect, SoundCall
from .camera import Camera


class Mix:
    """What all of a game's scenes share."""

    def __init__(self) -> None:
        self.volume: float = 1
        self.muted = False
        self.music: SoundCall | None = None


class Audio:
    """Effects and music: `engine.audio`. A name is a WAV, OGG, MP3 or FLAC file of the game's.

    Volumes run from 0 to 1, and `fade` is in seconds. With no sound card there is silence.
    """

    def __init__(
        self,
        mix: Mix,
        assets: FolderAssets,
        emit: Callable[[Effect], None],
        camera: Callable[[], Camera] | None = None,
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

    def play(self, name: str, *, volume: float = 1, loop: bool = False, fade: float = 0) -> None:
        """Start an effect. One that loops goes on until `stop`."""
        self._emit(self._call("play", name, volume, loop, fade))

    def stop(self, name: str, *, fade: float = 0) -> None:
        """End every playing of that effect."""
        self._emit(self._call("stop", name, 0, False, fade))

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
