"""One effect on SDL's mixer, which has no pitch of its own."""

from time import monotonic
from typing import Any

import pygame

from ..speaker import CHANNELS

_PIECE_SECONDS = 0.07
"""One piece plays while the next waits, so a frame may take this long without a gap."""
_LONGEST_WHOLE = 2
"""In seconds. Resampling more at once would hold up the frame."""
_HANDOVER_MS = 60
"""SDL fades by one step for each buffer that it mixes, so a shorter fade would click."""


def _balance(pan: float) -> tuple[float, float]:
    return min(1, 1 - pan), min(1, 1 + pan)


def _resampled(samples: Any, positions: Any) -> Any:
    """The samples at these fractional positions, as floats. They wrap round at the end."""
    whole = positions.astype(int)
    before, after = (
        samples.take(at, axis=0, mode="wrap").astype("f4") for at in (whole, whole + 1)
    )
    return before + (after - before) * (positions - whole).astype("f4")[:, None]


class Channel:
    """Plays a sound whole while its pitch holds, and otherwise in short, resampled pieces.

    Each has a twin, CHANNELS higher, on which it goes on once its pitch changes.
    """

    def __init__(self, number: int, sound: pygame.Sound, loops: bool) -> None:
        self._number, self._sound, self._loops = number, sound, loops
        self._channel = pygame.Channel(number)
        self._rate, _, _ = pygame.mixer.get_init() or (44100, 0, 0)
        self._started: float | None = None
        self._pitch, self._pan = 1.0, 0.0
        self._position: float | None = None
        """The sample that the next piece starts at, once it plays in pieces."""
        self.stop()

    def stop(self) -> None:
        for number in (self._number, self._number + CHANNELS):
            channel = pygame.Channel(number)
            channel.stop()
            channel.stop()  # The first stop starts the piece that was waiting.

    def update(self, volume: float, pitch: float, pan: float) -> bool:
        """Call it every tick; the first call starts it. False once it has ended."""
        if self._started is None:
            self._start(volume, pitch, pan)
        elif self._position is None and not self._channel.get_busy():
            return False
        elif self._position is None and pitch != self._pitch:
            self._samples()  # Importing NumPy takes a while, so the old channel plays on meanwhile.
            self._position = (monotonic() - self._started) * self._rate * self._pitch
            self._channel.fadeout(_HANDOVER_MS)
            self._channel = pygame.Channel(self._number + CHANNELS)
            self._channel.set_volume(volume)
            self._feed(pitch, pan, fades_in=True)
        if self._position is None:
            self._set_volume(volume, pan)
            return True
        self._channel.set_volume(volume)
        self._feed(pitch, pan)
        return self._channel.get_busy()

    def _start(self, volume: float, pitch: float, pan: float) -> None:
        self._started, self._pitch, self._pan = monotonic(), pitch, pan
        sound = self._sound
        if pitch != 1:
            import numpy  # A game with plain sounds starts without it.

            samples = self._samples()
            if not 2 * pitch <= len(samples) <= _LONGEST_WHOLE * self._rate * pitch:
                self._position = 0
                return
            # A whole number of steps, so that a loop meets its own start.
            count = round(len(samples) / pitch)
            positions = numpy.linspace(0, len(samples), count, endpoint=False)
            sound = pygame.Sound(buffer=_resampled(samples, positions).astype(samples.dtype))
        self._set_volume(volume, pan)
        self._channel.play(sound, -self._loops)

    def _set_volume(self, volume: float, pan: float) -> None:
        if pan:
            left, right = _balance(pan)
            self._channel.set_volume(volume * left, volume * right)
        else:
            self._channel.set_volume(volume)

    def _samples(self) -> Any:
        """A row for each instant and a column for each speaker, without a copy."""
        import numpy

        samples = numpy.asarray(self._sound)
        return samples if samples.ndim == 2 else samples[:, None]

    def _feed(self, pitch: float, pan: float, fades_in: bool = False) -> None:
        while self._channel.get_queue() is None or not self._channel.get_busy():
            if (piece := self._piece(pitch, pan, fades_in)) is None:
                return
            fades_in = False
            (self._channel.queue if self._channel.get_busy() else self._channel.play)(piece)

    def _piece(self, pitch: float, pan: float, fades_in: bool) -> pygame.Sound | None:
        """It glides from the last piece's pitch and pan. SDL forgets a pan between two pieces."""
        import numpy

        assert self._position is not None
        samples, count = self._samples(), round(_PIECE_SECONDS * self._rate)
        if not len(samples) or (self._position >= len(samples) and not self._loops):
            return None
        steps = numpy.linspace(self._pitch, pitch, count)
        positions = self._position + steps.cumsum() - steps
        piece = _resampled(samples, positions)
        if piece.shape[1] > 1:
            piece[:, :2] *= numpy.linspace(_balance(self._pan), _balance(pan), count)
        if fades_in:
            length = self._rate * _HANDOVER_MS // 1000
            piece[:length] *= numpy.linspace(0, 1, length)[:, None]
        if not self._loops:
            piece[positions > len(samples) - 1] = 0
        self._position, self._pitch, self._pan = float(positions[-1] + pitch), pitch, pan
        return pygame.Sound(buffer=piece.astype(samples.dtype))
