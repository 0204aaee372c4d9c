"""Make Wick's pictures."""

import math
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pygame

HERE = Path(__file__).parent
INK = "#17111f"
PALETTE = {
    "k": INK, "w": "#fff6e4", "y": "#ffd35c", "o": "#ff8a33", "R": "#f0604d", "r": "#c23a45",
    "d": "#7d2446", "f": "#ffd2a6", "n": "#8f5b3c", "N": "#c98d55", "m": "#573440",
    "S": "#cfc6c4", "s": "#9d94a3", "z": "#6a6380", "Z": "#45405c", "C": "#d9fff5",
    "c": "#7fe6d6", "t": "#3aa3a8", "T": "#276378", "b": "#e8dcc0", "g": "#7f9a52",
}  # fmt: skip

HERO = """
.....rRR........ ....rRRRRr...... ...rRRRrrrr..... ...rRrrddddr.... ..rrRrdffffd..N.
..rrrrdfkfkf..n. ..drrrdfffff..n. ...ddrrdfff...n. ....yyyyyyo..ff. ...drryorrrrrff.
..ddrrorrRrdd.n. ..ddrrrrrRr..... .dddrrrrrRr..... .ddddrrrrrr....."""
LEGS = {
    "stand": "....mm..mm...... ....nnn.nnn.....",
    "stride": "...mm....mm..... ..nn......nn....",
    "pass": ".....mmmm....... ......nnn.......",
}
# These are left halves.
KEEPER = """
......cc ....ccCC ...cCCcc ..cCcTTT ..cCTCCC ..cCTCkC ..ccTCCC ..tcTwww .tccctww .tccctww
tcCcCctw tcCcCcct .tccCccc .ttcCcCc ..tcccCc ..ttctcc ...t.ttc ...t..tt .......t"""
FACE = """
............cccc .........cccCCCC .......ccCCCCCCC ......cCCCCCcccc .....cCCCCcctttt
....cCCCCctTTTTT ....cCCCctTTtttt ...cCCCctTtccccc ...cCCCcTtcCCCCC ...cCCctTcwwwwCC
..ccCCctTwwwwwwC ..cCCCcTTtcttttC ..cCCCcTtccTkwtC ..cCCCcTtcCckkcC ..cCCccTtcCCcccC
..cCCctTtcCCCCcC ..ccCctTttcCCctc .tccCctTTtcwwwtt .tccCctTTwwwwwww .tccCcctwwwwwwCt
.ttcCCctwwCwwCtT .ttccCcttCwwwwCC ttttcCcctCwwCwww tttTccCcttCwCwww ttTTtcCCctCwwCww
tTTTttcCcttCwCww TTTTTtccCcttCwCw TTTTTttccCcttCww"""
PILLAR = """
..SSSSSS .SSSSSSS .SSSSSSS .sSSSSSS .sssssss ..ZZZZZZ ...zzzzz ...zsSzS ...zsSzS ...zsSzS
...zsSzS ...zsSzS ...zsSzS ...zsSzS ...zsSzS ...zsSzS ...zsSzS ...zsSzS ...zsSzS ...zssss
..sSSSSS ..zsssss .SSSSSSS .sssssss .zzzzzzz .ZZZZZZZ"""
URN = """
....NNNN ...Nmmmm ...NNNNN .....mmm ....nnNN ...nNNNN ..nNNNNN ..mdydyd ..mnNNNN ..mnnNNN
...mnnnn ....mmnn ....mmmm"""
TOMB = """
.....SSS ...SSSSS ..sSSSSS ..sSSSSz ..sSSSSz ..sSSzzz ..sSSSSz ..sSSSSz ..sSSSSz ..ssSSSS
..zsssss .gSSSSSS .ggsgsss .ZZZZZZZ"""
BRAZIER = """
....yyyyyyyy ..yyNmmmmmmm .yNmmkZkZZkZ .yNmkZzkZzkz .NyyNmmkkZkk .nNNyyyyyyyy ..nnNNNNNNNN
..mnnnNnnNnn ...mmnnnnnnn .....mmmmmnn .........mnN ........mnNN ....SSSSnNNy ...SSSSSSnnn
...sSSSSSSSS ...zssssssss ...ZZzzzzzzz"""
CRYSTAL = """
.......C........ ......CCc....... ......CCc...c... ..c...Cct..Cct.. ..Cc..Cct..Cct..
..Cct.Cct.Cct... ...CctCctCctt... ...CccCcttctT... ....ttccttTT.... ..zZTTtTTTTZzz.."""
BONES = """
..bbb........... .bbbbb.......... .bkbkb.....b.b.. ..bsb.......b... ..b.b......b....
..........b..... .....bsb.b.b.... ................ ................"""


def blank(width: int, height: int) -> pygame.Surface:
    return pygame.Surface((width, height), pygame.SRCALPHA)


def sprite(grid: str, size: tuple[int, int], *, mirrored: bool = False) -> pygame.Surface:
    """It stands in the middle of the bottom edge, with a dark line round it."""
    image, rows = blank(*size), [row + row[::-1] if mirrored else row for row in grid.split()]
    for y, row in enumerate(rows, size[1] - len(rows) - 1):
        for x, letter in enumerate(row, (size[0] - len(row)) // 2):
            if letter != ".":
                image.set_at((x, y), PALETTE[letter])
    return outlined(image)


def outlined(image: pygame.Surface) -> pygame.Surface:
    result = blank(*image.size)
    edge = pygame.mask.from_surface(image).to_surface(setcolor=INK, unsetcolor=(0, 0, 0, 0))
    result.blits([(edge, step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))])
    result.blit(image)
    return result


def save(name: str, *frames: pygame.Surface) -> None:
    width, height = frames[0].size
    sheet = blank(width * len(frames), height)
    sheet.blits([(frame, (index * width, 0)) for index, frame in enumerate(frames)])
    pygame.image.save(sheet, HERE / f"images/{name}.png")


def hero(legs: str, is_low: bool = False) -> pygame.Surface:
    return sprite(" ".join(HERO.split()[: -1 if is_low else None]) + " " + LEGS[legs], (18, 18))


def shade(step: int) -> pygame.Surface:
    """A ball of soot, whose tufts ripple as it hops."""
    image, squash = blank(14, 14), (0, 0.5, 0, -0.5)[step]
    for x, y in np.ndindex(14, 14):
        dx, dy = (x - 6.5) / (1 + squash / 6), (y - 7 - squash) * (1 + squash / 6)
        edge = 4.9 + 0.9 * math.sin(7 * math.atan2(dy, dx) + step * math.pi / 2)
        if (far := math.hypot(dx, dy)) < edge:
            is_rim = far > edge - 1.6 and dy < 0.5
            image.set_at((x, y), "#6b4aa0" if is_rim else "#2f2150" if dy < 2 else "#221838")
    return outlined(image)


def flame(width: int, height: int, step: int) -> pygame.Surface:
    image, turn = blank(width, height), step * math.tau / 6
    for x, y in np.ndindex(width, height):
        up = 1 - (y + 0.5) / height
        across = (x + 0.5) / width * 2 - 1 + 0.3 * up * math.sin(7 * up - turn)
        heat = min(1, (up * 4 + 0.3) ** 0.5) * (1 - up**1.6) - abs(across)
        heat += 0.16 * up * math.sin(9 * across + 11 * up - 2 * turn)
        for least, letter in (0, "R"), (0.16, "o"), (0.4, "y"), (0.66, "w"):
            if heat > least:
                image.set_at((x, y), PALETTE[letter])
    return image


def glow() -> pygame.Surface:
    image = blank(32, 32)
    for x, y in np.ndindex(32, 32):
        share = max(0, 1 - math.hypot(x - 15.5, y - 15.5) / 16)
        image.set_at((x, y), (255, 255, 255, round(255 * share**2.2)))
    return image


def logo() -> pygame.Surface:
    """The I is a candle, which the game lights."""
    image, letters = blank(160, 56), blank(160, 56)
    strokes = [
        [(10, 14), (19, 47), (32, 24), (45, 47), (54, 14)],
        [(119, 17), (110, 14), (101, 16), (96, 24), (96, 38), (101, 45), (110, 47), (119, 44)],
        [(131, 14), (131, 47)],
        [(150, 14), (133, 32), (138, 28), (151, 47)],
    ]
    for stroke in strokes:
        for start, end in pairwise(stroke):
            for x, y in np.linspace(start, end, 40):
                pygame.draw.circle(letters, "white", (x + 8 * (x < 60), y), 4)
    for top, color in (0, "#fff0b0"), (17, "#ffd35c"), (30, "#ffab45"), (41, "#f07a33"):
        shaded = pygame.mask.from_surface(letters).to_surface(
            setcolor=color, unsetcolor=(0, 0, 0, 0)
        )
        image.blit(shaded, (0, top), (0, top, 160, 56))
    for color, box in (
        ("#cdb9a0", (75, 10, 11, 41)), ("#fff6e4", (75, 9, 7, 42)), ("#fff6e4", (82, 9, 4, 9)),
        ("#fff6e4", (84, 9, 2, 16)), ("#573440", (79, 4, 2, 6)),
    ):  # fmt: skip
        image.fill(color, box)
    return outlined(image)


def frame(*rings: str) -> pygame.Surface:
    """Nine-slice art, from its outermost colour to its middle, with its corners cut."""
    image = blank(12, 12)
    for inset, color in enumerate(rings):
        side = 12 - 2 * inset
        pygame.draw.rect(image, color, (inset, inset, side, side), border_radius=2 * (inset < 2))
    return image


def panel() -> pygame.Surface:
    image = frame(INK, "#b9824c", "#573440", "#251c36")
    for x, y in np.ndindex(2, 2):
        image.fill(PALETTE["y"], (1 + 8 * x, 1 + 8 * y, 2, 2))
    return image


def stones(boxes: list[tuple[int, int, int, int]], colors: list[str], seed: int) -> pygame.Surface:
    """Bevelled blocks in mortar."""
    image, random = blank(16, 16), Random(seed)
    image.fill(pygame.Color(colors[0]).lerp(INK, 0.5))
    for x, y, w, h in boxes:
        color = pygame.Color(random.choice(colors))
        image.fill(color.lerp(INK, 0.18), (x, y, w - 1, h - 1))
        image.fill(color.lerp("white", 0.16), (x, y, w - 2, h - 2))
        image.fill(color, (x + 1, y + 1, w - 3 + (h < 6), h - 3))
        for _ in range(w * h // 28):
            spot = x + random.randrange(1, w - 2), y + random.randrange(1, h - 2)
            image.fill(color.lerp(INK, 0.14), (*spot, random.choice((1, 2)), 1))
    return image


def mossy(image: pygame.Surface, seed: int) -> pygame.Surface:
    random = Random(seed)
    for _ in range(26):
        x, y = round(random.gauss(8, 3)), round(random.gauss(9, 2.5))
        image.fill(random.choice(("#7f9a52", "#5d7d4c", "#5d7d4c")), (x, y, 2, 1))
    return image


def carpet() -> pygame.Surface:
    """Its left half."""
    image = stones([(0, 0, 16, 16)], ["#ab9e9e"], 0)
    for color, x in (INK, 1), ("#7d2446", 2), ("#e0a84e", 4), ("#7d2446", 5), ("#a83244", 6):
        image.fill(color, (x, 0, 16, 16))
    pygame.draw.lines(image, "#e0a84e", False, [(15, 3), (11, 7), (11, 8), (15, 12)])
    image.fill("#7d2446", (14, 6, 2, 4))
    return image


def roof(open_sides: int) -> pygame.Surface:
    """The top of a wall, with a rim on each side whose bit is set: left, right, top, bottom."""
    image = blank(16, 16)
    image.fill("#241d36")
    for spot in (2, 3), (10, 6), (5, 12), (13, 14):
        image.fill("#2d2542", (*spot, 3, 1))
    for color, depth in (INK, 5), ("#7b7290", 4), ("#aaa0b0", 1):
        far = 16 - depth
        rims = (0, 0, depth, 16), (far, 0, depth, 16), (0, 0, 16, depth), (0, far, 16, depth)
        for bit, rim in enumerate(rims):
            if open_sides >> bit & 1:
                image.fill(color, rim)
    return image


def tiles() -> None:
    """1 to 8 floors, 9 and 10 mossy, 11 bones, 12 and 13 the carpet, 14 to 17 the faces of walls,
    18 the shadow under one, and 19 to 34 their tops.
    """
    cuts = [
        [(0, 0, 16, 16)],
        [(0, 0, 16, 8), (0, 8, 8, 8), (8, 8, 8, 8)],
        [(0, 0, 8, 16), (8, 0, 8, 8), (8, 8, 8, 8)],
        [(0, 0, 9, 8), (9, 0, 7, 8), (0, 8, 16, 8)],
    ]
    greys = ["#ab9e9e", "#a0969c", "#b5a59e", "#998f98"]
    floors = [stones(cuts[n % 4], greys, n) for n in range(11)]
    floors[10].blit(sprite(BONES, (16, 16)))
    bricks = [(x - row % 2 * 4, 5 * row, 8, 5) for row in range(3) for x in (0, 8, 16)]
    faces = [stones(bricks, ["#a8836f", "#96736b", "#b5917a", "#86686a"], n) for n in range(4)]
    shadow = blank(16, 16)
    for alpha, height in (50, 6), (110, 3):
        shadow.fill((23, 17, 31, alpha), (0, 0, 16, height))
    for image, seed in (floors[8], 1), (floors[9], 2), (faces[3], 3):
        mossy(image, seed)
    rug = carpet(), pygame.transform.flip(carpet(), True, False)
    save("tiles", *floors, *rug, *faces, shadow, *map(roof, range(16)))
    save("props", *(sprite(half, (16, 28), mirrored=True) for half in (PILLAR, URN, TOMB)))


def main() -> None:
    tiles()
    save("hero", hero("stand"), hero("stand", True), hero("stride"), hero("pass", True))
    save("shade", *map(shade, range(4)))
    save("keeper", sprite(KEEPER, (18, 21), mirrored=True))
    save("face", sprite(FACE, (34, 30), mirrored=True))
    save("brazier", sprite(BRAZIER, (24, 19), mirrored=True))
    save("crystal", sprite(CRYSTAL, (16, 12)))
    save("sconce", sprite(".NN .mn ..n ..m", (8, 6), mirrored=True))
    save("flame", *(flame(7, 10, step) for step in range(6)))
    save("fire", *(flame(18, 26, step) for step in range(6)))
    eyes = blank(6, 2)
    eyes.fill("#ff7ad9")
    eyes.fill((0, 0, 0, 0), (2, 0, 2, 2))
    for x in 1, 4:
        eyes.set_at((x, 0), (0, 0, 0, 0))
        eyes.set_at((x, 1), "white")
    save("eyes", eyes)
    save("glow", glow())
    save("logo", logo())
    save("panel", panel())
    save("button", frame(INK, "#6a6380", "#45405c"))
    save("accent", frame(INK, "#ffd35c", "#f09a3e"))


if __name__ == "__main__":
    main()
