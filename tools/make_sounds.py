"""Synthesise the few quiet sounds of the showcase, the gallery and a new game."""

import math
import random
import struct
import wave
from pathlib import Path

RATE = 22_050
ROOT = Path(__file__).resolve().parents[1]

# Each note: when it starts, how long it rings, and its pitch at the start and at the end.
# A pitch of 0 is noise.
SOUNDS: dict[str, list[tuple[float, float, float, float]]] = {
    "step": [(0, 0.07, 170, 110), (0.1, 0.07, 150, 100)],
    "bump": [(0, 0.14, 110, 70)],
    "coin": [(0, 0.12, 988, 988), (0.07, 0.3, 1319, 1319)],
    "won": [(0.08 * n, 0.3, pitch, pitch) for n, pitch in enumerate((523, 659, 784))],
    "lost": [(0.18 * n, 0.4, pitch, pitch * 0.97) for n, pitch in enumerate((330, 277, 220))],
    "strike": [(0, 0.1, 0, 0), (0, 0.16, 1320, 1240), (0, 0.12, 1870, 1790), (0, 0.08, 240, 120)],
    "hurt": [(0, 0.07, 0, 0), (0, 0.18, 200, 80), (0.02, 0.14, 147, 70)],
    "drop": [(0, 0.08, 420, 260), (0.09, 0.06, 330, 220)],
    "cleared": [
        *((0.3 + 0.11 * n, 0.25, pitch, pitch) for n, pitch in enumerate((523, 659, 784))),
        *((0.66, 0.8, pitch, pitch) for pitch in (523, 784, 1047)),
    ],
    "spirit": [(0, 0.6, 392, 415), (0.05, 0.6, 587, 554)],
    "magic": [(0.035 * n, 0.2, 880 * 1.19**n, 900 * 1.19**n) for n in range(6)],
}
FOLDERS = {
    "sounds": tuple(SOUNDS),
    "engine/tickwright/_packaging/starter/sounds": ("coin", "hurt"),
    "examples/gallery/sounds": ("coin", "hurt", "step"),
}


def samples(notes: list[tuple[float, float, float, float]]) -> list[float]:
    mix = [0.0] * math.ceil(RATE * max(start + length for start, length, _, _ in notes) + 1)
    noise = random.Random(0)
    for start, length, first, last in notes:
        phase, count = 0.0, int(length * RATE)
        for index in range(count):
            share = index / count
            phase += 2 * math.pi * (first + (last - first) * share) / RATE
            loudness = min(1, index / (0.006 * RATE)) * (1 - share) ** 2
            tone = math.sin(phase) + 0.2 * math.sin(2 * phase) if first else noise.uniform(-2, 2)
            mix[int(start * RATE) + index] += loudness * tone
    return mix


def write(path: Path, mix: list[float]) -> None:
    gain = 0.16 * 32767 / max(map(abs, mix))
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(mix)}h", *(round(s * gain) for s in mix)))


def main() -> None:
    for folder, names in FOLDERS.items():
        for name in names:
            write(ROOT / folder / f"{name}.wav", samples(SOUNDS[name]))


if __name__ == "__main__":
    main()
