"""Make the pictures and sounds of Conkers. Each picture is an SVG, rendered at two sizes."""

import math
import wave
from pathlib import Path
from random import Random

import numpy as np
import resvg_py
from numpy.typing import NDArray

HERE = Path(__file__).parent
RATE = 22050
Samples = NDArray[np.float64]
INK = "#4a2530"
LETTERS = {
    "C": "M12-10A15 16 0 1 0 12 10",
    "O": "M0-16A14 16 0 0 0 0 16A14 16 0 0 0 0-16",
    "N": "M-12 16V-16L12 16V-16",
    "K": "M-11-16V16M11-16L-10 3M-3-3L12 16",
    "E": "M10-16H-10V16H10M-10 0H7",
    "R": "M-11 16V-16H2A9 9 0 0 1 2 2H-11M1 2L12 16",
    "S": "M10-12C4-19-11-17-11-8C-11 2 11-2 11 8C11 18-5 19-11 11",
}
PAINTS = "#d9482f", "#e98a24", "#5f9a48", "#3b8c9c", "#8d4f94"


def save(name: str, width: int, height: int, *parts: str) -> None:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(parts)}</svg>'
    )
    for suffix, zoom in ("", 1), ("@2x", 2):
        png = resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, skip_system_fonts=True)
        (HERE / f"images/{name}{suffix}.png").write_bytes(png)


def tag(name: str, *inside: str, **attributes: object) -> str:
    pairs = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {pairs}>{''.join(inside)}</{name}>"


def shape(path: str, fill: str, **more: object) -> str:
    return tag("path", d=path, fill=fill, **more)


def line(path: str, color: str, width: float, **more: object) -> str:
    return shape(path, "none", stroke=color, stroke_width=width, **more)


def oval(x: float, y: float, rx: float, ry: float, fill: str, **more: object) -> str:
    return tag("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill, **more)


def slab(width: int, height: int, inset: float, fill: str, radius: float = 3) -> str:
    size = {"width": width - 2 * inset, "height": height - 2 * inset}
    return tag("rect", x=inset, y=inset, rx=radius, fill=fill, **size)


def gradient(name: str, *colors: str, kind: str = "linear", **where: float) -> str:
    last = len(colors) - 1
    stops = (tag("stop", offset=n / last, stop_color=color) for n, color in enumerate(colors))
    return tag(f"{kind}Gradient", *stops, id=name, **(where or {"x2": 0, "y2": 1}))


def timber(width: int, height: int) -> str:
    """Its grain runs along its longer side."""
    random, long, short = Random(width), max(width, height), min(width, height)
    parts = [gradient("w", "#f6c57e", "#d9954e"), slab(long, short, 0, INK, 4)]
    parts.append(slab(long, short, 1.5, "url(#w)"))
    for y in range(6, short - 3, 5):
        x, length = random.uniform(10, long * 0.4), random.uniform(0.3, 0.5) * long
        parts.append(line(f"M{x} {y}q{length / 2} -2 {length} 0", "#b9713d", 1, opacity=0.7))
    parts.append(line(f"M4 3H{long - 4}", "#ffe9b8", 1.2))
    if short < 30:
        parts += [oval(x, short / 2, 1.5, 1.5, "#7d4a3a") for x in (7, long - 7)]
    return tag("g", *parts, transform="matrix(0 1 1 0 0 0)" if height > width else "scale(1)")


def crate() -> str:
    brace = line("M9 31L31 9", INK, 8.5) + line("M9 31L31 9", "#f0b86f", 6.5)
    nails = [oval(x, y, 1.1, 1.1, "#7d4a3a") for x in (4.5, 35.5) for y in (4.5, 35.5)]
    inside = slab(40, 40, 6.5, INK, 1) + slab(40, 40, 7.5, "#b9713d", 1)
    slats = line("M16 8V32M24 8V32", "#8a4f35", 1)
    return timber(40, 40) + inside + slats + brace + "".join(nails)


def stone(width: int, height: int) -> str:
    random = Random(height)
    pits = [
        oval(random.uniform(7, width - 7), random.uniform(8, height - 6), 2.4, 1.4, "#7b7c94")
        for _ in range(width * height // 260)
    ]
    face = slab(width, height, 0, INK, 5) + slab(width, height, 1.5, "url(#s)", 4)
    shine = line(f"M3.5 {height - 8}V6Q3.5 3.5 6 3.5H{width - 6}", "#e9e4ea", 1.5)
    return gradient("s", "#c5c0cf", "#8a89a0") + face + "".join(pits) + shine


def pumpkin(face: str) -> str:
    skin = gradient("p", "#ffbe4d", "#f5862a", "#cf4f22", kind="radial", cx=0.4, cy=0.3, r=0.8)
    stalk = line("M24 9Q24 4 28 3", INK, 6) + line("M24 9Q24 4 28 3", "#6f9a3e", 3.4)
    rim = [oval(x, 25, 15.5, 18.5, INK) for x in (17, 31)] + [oval(24, 25, 12, 19.5, INK)]
    lobes = [
        oval(x, 25, rx, ry, "url(#p)", stroke="#c4501f", stroke_width=0.7)
        for x, rx, ry in ((17, 13.8, 16.8), (31, 13.8, 16.8), (24, 10.5, 17.8))
    ]
    return skin + "".join(rim + lobes) + stalk + face


def conker() -> str:
    skin = gradient("c", "#c96a3a", "#8a3524", "#571f1f", kind="radial", cx=0.35, cy=0.3, r=0.8)
    body = oval(14, 14, 13.5, 13.5, "#381820") + oval(14, 14, 12, 12, "url(#c)")
    scar = oval(19, 19.5, 6.5, 4.2, "#edcfa0", transform="rotate(-45 19 19.5)")
    return skin + body + scar + line("M6.5 12Q7.5 7 12.5 5.8", "#ffd9b0", 2, opacity=0.85)


def tree(random: Random, x: float, y: float, size: float, bark: str, *leaves: str) -> str:
    parts = [shape("M-5 4Q-2-30-3-60H3Q2-30 6 4Z", bark), line("M0-26L-17-52M0-34L16-56", bark, 3)]
    for rise, color in enumerate(leaves):
        reach = 31 - 6 * rise
        parts.append(oval(4 * rise, -70 - 5 * rise, reach, reach * 0.7, color))
        for puff in range(20):
            turn, far = puff * math.tau / 20, random.uniform(0.8, 1.1) * reach
            radius = random.uniform(5, 10) - 1.2 * rise
            across, down = far * math.cos(turn) + 4 * rise, far * 0.7 * math.sin(turn) - 5 * rise
            parts.append(oval(across, down - 70, radius, radius, color))
    return tag("g", *parts, transform=f"translate({x} {y}) scale({size})")


def hill(base: float, swell: float, phase: float, x: float) -> float:
    return base + swell * math.sin(x / 170 + phase) + swell / 3 * math.sin(x / 67 + 2 * phase)


def orchard() -> list[str]:
    random = Random(7)
    parts = [
        gradient("sky", "#5f9fb8", "#a9c7c0", "#ffe0a8", "#ffb37a", "#ff9a6e"),
        gradient("sun", "#fffbe0", "#fff2c060", "#fff2c000", kind="radial", r=0.5),
        slab(960, 540, -8, "url(#sky)", 0),
        oval(470, 290, 250, 250, "url(#sun)"),
        oval(470, 290, 44, 44, "#fffbe8"),
    ]
    for x, y, size in (250, 110, 1), (640, 70, 0.7), (820, 170, 1.2), (420, 200, 0.55):
        puffs = "M-70 0Q-72-18-48-17Q-42-42-12-34Q8-54 30-26Q56-32 58-13Q78-14 76 0Z"
        place = f"translate({x} {y}) scale({size})"
        parts.append(shape(puffs, "#fff6e6", opacity=0.6, transform=place))
    ranges = [
        (325, 26, 0.4, "#e9b7a0", "#f7c9a0", 0),
        (372, 20, 2.6, "#d9957f", "#eeb088", 0.2),
        (425, 15, 4.9, "#b9715f", "#d48c66", 0.42),
    ]
    for number, (base, swell, phase, top, haze, size) in enumerate(ranges):
        for x in random.sample(range(0, 960, 14), 22 - 5 * number) if size else ():
            foot = hill(base, swell, phase, x) + 3
            parts.append(tree(random, x, foot, size * random.uniform(0.7, 1.2), top, top))
        edge = "".join(f"L{x} {hill(base, swell, phase, x):.1f}" for x in range(-8, 969, 8))
        parts += [
            gradient(f"h{number}", top, haze, haze),
            shape(f"M-8 540{edge}V540Z", f"url(#h{number})"),
        ]
    parts.append(tree(random, 22, 440, 3.1, "#5d3038", "#a8392f", "#d9582c", "#f08a30", "#fbb843"))
    return parts + meadow(random)


def meadow(random: Random) -> list[str]:
    """Its top is the game's `GROUND`."""
    top = "M-10 440H190L290 480H970"
    parts = [gradient("soil", "#84483a", "#4a2530"), shape(top + "V550H-10Z", "url(#soil)")]
    for color, down, width in ("#4a253060", 17, 14), ("#6f8a38", 10, 14), ("#a9b848", 4, 8):
        parts.append(line(top, color, width, transform=f"translate(0 {down})"))
    for _ in range(150):
        x = random.uniform(0, 960)
        y = float(np.interp(x, (190, 290), (440, 480)))
        parts.append(oval(x, y + 15, random.uniform(4, 8), random.uniform(3, 6), "#6f8a38"))
        parts.append(shape(f"M{x - 3} {y + 3}l-1-7 3 4 2-7 1 7 3-4-1 7Z", "#a9b848"))
    for _ in range(45):
        x, y = random.uniform(0, 960), random.uniform(510, 538)
        parts.append(oval(x, y, random.uniform(3, 8), random.uniform(2, 4), "#9a604c", opacity=0.4))
        x = random.uniform(290, 960)
        color, turn = random.choice(("#d9582c", "#f08a30", "#fbb843")), random.uniform(-30, 30)
        parts.append(
            oval(x, random.uniform(483, 492), 4, 1.7, color, transform=f"rotate({turn} {x} 486)")
        )
    return parts


def bough(path: str, width: float) -> str:
    light = line(path, "#d9954e", width / 4, transform="translate(-1.5 0)")
    return line(path, INK, width + 3) + line(path, "#a8643c", width) + light


def tone(pitch: float, seconds: float, *, bend: float = 1, noise: float = 0) -> Samples:
    count = int(seconds * RATE)
    phase = math.tau * np.cumsum(np.geomspace(pitch, pitch * bend, count)) / RATE
    fall = np.linspace(1, 0, count)
    hiss = np.convolve(np.random.default_rng(1).uniform(-1, 1, count), np.ones(6) / 3, "same")
    voice = (np.sin(phase) + 0.5 * fall**8 * np.sin(3.9 * phase)) * (1 - noise) + hiss * noise
    return np.asarray(voice * np.minimum(1, np.arange(count) / 30) * fall**4)


def record(name: str, samples: Samples) -> None:
    with wave.open(str(HERE / f"sounds/{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 9000).astype("<i2").tobytes())


def main() -> None:
    for folder in ("images", "sounds"):
        (HERE / folder).mkdir(exist_ok=True)
    # It has a margin, which shows when the camera shakes.
    save("orchard", 976, 556, tag("g", *orchard(), transform="translate(8 8)"))
    save("mast", 64, 204, bough("M8 199L32 4L56 199M14 152L45 110H19L40 66M14 152H50", 4))
    for name, size in {"post": (16, 80), "plank": (112, 16), "beam": (200, 16)}.items():
        save(name, *size, timber(*size))
    save("crate", 40, 40, crate())
    save("stone", 40, 40, stone(40, 40))
    save("wall", 32, 96, stone(32, 96))
    for number, (letter, path) in enumerate(LETTERS.items()):
        glyph = line(path, "#fff6e0", 7.5, transform="translate(32 32)")
        paint = slab(64, 64, 6, PAINTS[number % len(PAINTS)], 6)
        save(f"letter_{letter.lower()}", 64, 64, timber(64, 64), paint, glyph)
    cheeks = "".join(oval(x, 29, 3, 2, "#e8452e", opacity=0.55) for x in (11, 37))
    smug = line("M13 23q3.5 4 7 0M28 23q3.5 4 7 0M20 31q4 4 8 0", INK, 2)
    eyes = [
        oval(x, 22, 5, 5.6, "white", stroke=INK) + oval(x - 1.5, 22, 2, 2.4, INK) for x in (17, 31)
    ]
    save("pumpkin", 48, 48, pumpkin(cheeks + smug))
    save("pumpkin_scared", 48, 48, pumpkin(cheeks + "".join(eyes) + oval(24, 34, 3, 3.6, INK)))
    save("conker", 28, 28, conker())
    save("sling", 60, 110, bough("M30 104V58Q12 44 10 10M30 58Q48 44 50 10", 9))
    hub = oval(90, 9, 6, 6, "#fbb843", stroke=INK, stroke_width=1.5)
    stripes = "".join(line(f"M{x} 4V14", "#d9482f", 5) for x in (16, 34, 146, 164))
    save("sail", 180, 18, slab(180, 18, 0, INK, 6), slab(180, 18, 1.5, "#fff0d4", 5), stripes, hub)
    blade = shape("M1 6Q6-2 15 5Q8 14 1 6Z", "white") + line("M1 6L12 5", "#c9b9a9", 0.8)
    save("leaf", 16, 11, blade)
    tips = [(22 if n % 2 == 0 else 11, n * math.tau / 10) for n in range(10)]
    star = "L".join(f"{26 + far * math.sin(a):.1f} {27 - far * math.cos(a):.1f}" for far, a in tips)
    gold = gradient("g", "#ffe680", "#f9a92e")
    save("star", 52, 52, gold, shape(f"M{star}Z", "url(#g)", stroke=INK, stroke_width=3))
    record("knock", tone(320, 0.14, bend=0.85, noise=0.25))
    record("twang", tone(130, 0.35, bend=2.2, noise=0.15))
    record("splat", tone(260, 0.4, bend=0.25, noise=0.6) * 1.5)
    record("chime", tone(784, 0.9))


if __name__ == "__main__":
    main()
