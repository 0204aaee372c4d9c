"""Make Starbloom's pictures and sounds. Run it again after changing one."""

import math
import wave
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

HERE = Path(__file__).parent
RATE = 22050
Samples = NDArray[np.float64]
PALETTE = {
    "k": "#150f2b", "w": "#ffffff", "s": "#b4c3e6", "d": "#5f6ca3", "c": "#55e6ff",
    "b": "#2a7de1", "y": "#ffe066", "o": "#ff8f3c", "p": "#ff5fa8", "m": "#a82f84",
    "g": "#8df06e", "t": "#2a9d74",
}  # fmt: skip

# Left halves: everything that flies is symmetrical.
SHIP = """
.......w ......sw ......sw .....dsc .....dcc .p...dcb .w..dswb .s.dswww
.sdbswws dsbbswsd dsbdssdd dd..dkdk"""
MOTH = """
.m...y.. mpm...y. mppm..mm mpwpmmpp mppppmyk .mpppmpp ..mmmmpw .mppm.mp
.mpm..mp ..m....m"""
POD = """
.....ttt ...ttggg ..tggwwg .tggwggg .tgggkkk otggkyyy otggkywk otggkyyk
.ttggkkk .o.ttggg .o..ottt ....o..y"""


def sprite(half: str, rows_below: tuple[str, ...] = ()) -> pygame.Surface:
    rows = [row + row[::-1] for row in (*half.split(), *rows_below)]
    image = pygame.Surface((len(rows[0]), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                image.set_at((x, y), PALETTE[letter])
    return image


def save(name: str, *frames: pygame.Surface, scale: int = 3) -> None:
    width, height = frames[0].size
    sheet = pygame.Surface((width * len(frames), height), pygame.SRCALPHA)
    for index, frame in enumerate(frames):
        sheet.blit(frame, (index * width, 0))
    pygame.image.save(pygame.transform.scale_by(sheet, scale), HERE / f"images/{name}.png")


def flower(turn: float) -> pygame.Surface:
    image = pygame.Surface((56, 56), pygame.SRCALPHA)
    for x, y in np.ndindex(56, 56):
        far, angle = math.hypot(x - 27.5, y - 27.5), math.atan2(y - 27.5, x - 27.5)
        outer = 15 + 12 * abs(math.cos(4 * (angle + turn)))
        inner = 11 + 8 * abs(math.sin(4 * (angle - turn)))
        rings = [(2.5, "k"), (4, "o"), (6, "y"), (7.5, "w"), (9, "k"), (inner - 3, "b")]
        rings += [(inner - 1, "c"), (inner + 0.5, "k"), (outer - 5, "m"), (outer - 1.2, "p")]
        letter = next((letter for edge, letter in [*rings, (outer, "w")] if far < edge), None)
        if letter:
            image.set_at((x, y), PALETTE[letter])
    return image


def nebula() -> pygame.Surface:
    """Whole waves each way, so that it tiles as it scrolls."""
    x, y = np.indices((180, 180)) * math.tau / 180
    cloud = np.sin(x + y + np.sin(2 * y)) + 0.6 * np.sin(2 * x - y + np.cos(3 * x + 2 * y))
    cloud += 0.25 * np.sin(5 * y + 3 * np.sin(3 * x))
    dither = np.tile([[0, 0.5], [0.75, 0.25]], (90, 90))
    shades = np.array([(9, 8, 24), (13, 11, 33), (19, 14, 44), (28, 17, 56), (38, 20, 66)])
    level = np.clip(cloud * 1.4 + 1.2 + dither, 0, 4).astype(int)
    return pygame.surfarray.make_surface(shades[level])


def tone(start: float, end: float, seconds: float, noise: float = 0) -> Samples:
    count = int(seconds * RATE)
    phase = np.cumsum(np.geomspace(start, end, count)) / RATE
    hiss = np.random.default_rng(1).uniform(-1, 1, 4096)[(phase * 8).astype(int) % 4096]
    voice = np.tanh(2 * np.sin(math.tau * phase)) * (1 - noise) + hiss * noise
    envelope = np.minimum(1, np.arange(count) / 60) * np.linspace(1, 0, count) ** 2
    return np.asarray(voice * envelope)


def tune(semitones: list[int], seconds: float) -> Samples:
    pitches = [440 * 2 ** (note / 12) for note in semitones]
    return np.concatenate([tone(pitch, pitch, seconds) for pitch in pitches])


def record(name: str, samples: Samples) -> None:
    with wave.open(str(HERE / f"sounds/{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 7000).astype("<i2").tobytes())


def main() -> None:
    for folder in ("images", "sounds"):
        (HERE / folder).mkdir(exist_ok=True)
    flames = ("....oyo.", ".....o..", "........"), ("....ywy.", "....oyo.", ".....o..")
    save("ship", *(sprite(SHIP, flame) for flame in flames))
    save("moth", sprite(MOTH))
    save("pod", sprite(POD))
    save("boss", *(flower(step * math.pi / 48) for step in range(12)))
    save("nebula", nebula(), scale=4)
    save("shot", sprite(".w cw cw cw bc bc .b .b"), scale=2)
    save("star", sprite("d d"), scale=1)
    for name, rim in ("pink", "p"), ("blue", "b"):
        save(name, sprite(f".{rim} {rim}w {rim}w .{rim}"), scale=2)
    save("gold", sprite("..o .oy oyw oyw .oy ..o"), scale=2)
    record("shot", tone(1300, 500, 0.06) * 0.3)
    record("pop", tone(500, 60, 0.25, noise=0.7))
    record("hurt", tone(400, 40, 0.45, noise=0.35))
    record("bomb", tone(220, 20, 0.9, noise=0.85))
    record("win", tune([0, 4, 7, 12, 7, 12, 16, 19], 0.11))
    record("lose", tune([0, -2, -5, -9, -12], 0.18))
    chords = [(0, 3, 7, 12), (-4, 0, 3, 8), (-2, 2, 5, 10), (-5, -1, 2, 7)]
    lead = tune([chord[i] for chord in chords for i in (0, 1, 2, 3, 2, 3, 1, 2)], 0.12)
    bass = tune([chord[0] - drop for chord in chords for drop in (24, 24, 12, 24)], 0.24)
    record("music", np.resize(lead, len(bass)) * 0.35 + bass * 0.6)


if __name__ == "__main__":
    main()
