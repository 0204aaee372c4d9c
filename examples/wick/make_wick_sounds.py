"""Make Wick's sounds and music."""

import math
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent
RATE = 22050
Samples = NDArray[np.float64]


def tone(start: float, end: float, seconds: float, noise: float = 0) -> Samples:
    count = int(seconds * RATE)
    phase = np.cumsum(np.geomspace(start, end, count)) / RATE
    hiss = np.interp(phase * 8 % 4095, range(4096), np.random.default_rng(1).uniform(-1, 1, 4096))
    voice = np.sin(math.tau * phase + np.sin(2 * math.tau * phase) / 2)
    envelope = np.minimum(1, np.arange(count) / 90) * np.linspace(1, 0, count) ** 3
    return np.asarray((voice * (1 - noise) + hiss * noise) * envelope)


def bells(semitones: list[int], beat: float, ring: float) -> Samples:
    """Each note rings on under the next, and the end rings into the start, so that it loops."""
    samples = np.zeros(int(len(semitones) * beat * RATE))
    for index, note in enumerate(semitones):
        sound = tone(220 * 2 ** (note / 12), 220 * 2 ** (note / 12), ring)
        np.add.at(samples, (int(index * beat * RATE) + np.arange(len(sound))) % len(samples), sound)
    return samples


def record(name: str, samples: Samples) -> None:
    with wave.open(str(HERE / f"sounds/{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 7000).astype("<i2").tobytes())


def main() -> None:
    record("shot", tone(900, 250, 0.14, noise=0.5) * 0.5)
    record("pop", tone(330, 90, 0.2, noise=0.3))
    record("hurt", tone(240, 45, 0.4, noise=0.4) * 1.6)
    record("kindle", tone(60, 500, 1.1, noise=0.8) * 2)
    record("bell", tone(440, 440, 1.2))
    crackles = np.random.default_rng(2).random(2 * RATE) ** 2500
    record("fire", np.convolve(crackles, tone(900, 300, 0.012, noise=0.8), "same"))
    lead = bells([0, 7, 12, 15, 14, 7, 10, 7, -4, 3, 8, 12, 11, 7, 2, -1], 0.45, 1.6)
    record("music", lead * 0.4 + bells([-12, -14, -16, -17], 1.8, 3)[: len(lead)] * 0.6)


if __name__ == "__main__":
    main()
