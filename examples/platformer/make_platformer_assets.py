"""Make Foxtrot's pictures, sounds and map. It overwrites any changes made in Tiled or Aseprite."""

import json
import math
import wave
from pathlib import Path
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray

HERE = Path(__file__).parent
RATE = 22050
FLIP_X = 1 << 31
RAMPS = (16, 0), (16, 8), (8, 0)
"""The y of the ground at a slope tile's left and right."""
Samples = NDArray[np.float64]
PALETTE = {
    "k": "#33203d", "w": "#fff6e4", "o": "#f5812f", "r": "#c9502a", "y": "#ffd84d",
    "b": "#3fa7e0", "v": "#8a56c9", "l": "#bd8ff0", "g": "#7ed04f", "t": "#3f9a55",
    "n": "#8a5638", "s": "#d69a5c", "p": "#f2546b",
}  # fmt: skip

# One screen after another. # is ground, / and \ are slopes, << is a gentle one, = is a plank,
# ~ water, L a lift, | its rails, o a coin and b a beetle.
LEVEL = r"""
................................ ................................ ................................
................................ ................................ ................................
................................ ................................ ................................
................................ ..............ooo............... ................................
................................ ..............===............... .....ooo........................
..................ooo........... ..........oo.......oo........... .....===................oo..G...
..................===........... ..........===.....===........... ......................||########
.........ooo.................... .o.............................. ..............oo......||########
.........===..===.......oo...... ......===....................... .........b............||########
............................./## #\...........ooo.......oo....... <<########\...........||########
...S.T.......T.....b......../### ##\.T...b.........T......b....<< ###########\....T.b...L|########
########################~~###### #############~~~################ #############~~~################
########################~~###### #############~~~################ #############~~~################
########################~~###### #############~~~################ #############~~~################
"""
FOX = """
......kk...kk... ......kok.kok... ......kwokkwok.. .....koooooook.. .....koookookok.
.kk..koookookok. kwwk.kwwooowwwkk kwook.kwwwwwwwk. kooorkkbbbbbbk.. .koorbbkoowwk...
..krrkkooowwok.. ...kkkrooowwk..."""
LEGS = {
    "stand": "......kookook... ......kkk.kkk...",
    "stride": "....kkookkkook.. ....kkkk...kkk..",
    "pass": ".......koook.... ........kkk.....",
    "tuck": ".....kkokkkokk.. ................",
}
BEETLE = """
......kkkkk..... ....kkvlllvkk... .k.kvvlwllvvvk.. .kkkkvvllvvlvvk. kwkwwkvvvvvvvvk.
kwkwkkvvlvvvlvk. kwwwwkvvvvvvvvk. .kkkkkkkkkkkkk.."""
HEART = ".kk.kk. kwpkppk kpppppk .kpppk. ..kpk.. ...k..."
FLOWERS = "..p............. .pyp.......w.... ..p.......wyw... ..t...g....w..g. .gt.g.t...gt..t."


def blank(width: int, height: int) -> pygame.Surface:
    return pygame.Surface((width, height), pygame.SRCALPHA)


def sprite(grid: str, size: tuple[int, int] = (16, 16)) -> pygame.Surface:
    """It stands on the bottom edge."""
    image, rows = blank(*size), grid.split()
    for y, row in enumerate(rows, size[1] - len(rows)):
        for x, letter in enumerate(row):
            if letter != ".":
                image.set_at((x, y), PALETTE[letter])
    return image


def save(name: str, *frames: pygame.Surface) -> None:
    width, height = frames[0].size
    sheet = blank(width * len(frames), height)
    for index, frame in enumerate(frames):
        sheet.blit(frame, (index * width, 0))
    pygame.image.save(sheet, HERE / f"images/{name}.png")


def write(name: str, text: str) -> None:
    (HERE / name).write_text(text + "\n", encoding="utf-8", newline="\n")


def hero() -> None:
    def pose(legs: str, crouch: bool = False) -> pygame.Surface:
        return sprite(" ".join(FOX.split()[: -1 if crouch else None]) + " " + LEGS[legs])

    poses = [pose("stand"), pose("stand", True), pose("stride"), pose("pass", True)]
    save("hero", *poses, pose("stand"), pose("tuck"), pose("stride"))
    frames = [
        {"frame": {"x": 16 * n, "y": 0, "w": 16, "h": 16}, "duration": 400 if n < 2 else 90}
        for n in range(7)
    ]
    clips = ("idle", 0, 1), ("run", 2, 4), ("jump", 5, 5), ("fall", 6, 6)
    tags = [{"name": name, "from": a, "to": b, "direction": "forward"} for name, a, b in clips]
    meta = {"image": "hero.png", "size": {"w": 112, "h": 16}, "frameTags": tags}
    write("images/hero.json", json.dumps({"frames": frames, "meta": meta}, indent=1))


def coin(width: int) -> pygame.Surface:
    image, box = blank(12, 12), pygame.Rect(6 - width // 2, 1, width, 10)
    pygame.draw.ellipse(image, "#b8641f", box.inflate(2, 2))
    pygame.draw.ellipse(image, PALETTE["y"], box)
    image.fill(PALETTE["w"], (5, 4, 1 + (width > 6), 4))
    return image


def flag(step: int) -> pygame.Surface:
    image = blank(40, 40)
    for x in range(17):
        top = 4 + x // 3 + round(math.sin(x / 3 - step * math.pi / 2) * x / 10)
        image.fill(PALETTE["p"], (21 + x, top, 1, 12 - x * 2 // 3))
    image.fill(PALETTE["w"], (19, 2, 2, 38))
    image.fill(PALETTE["y"], (18, 0, 4, 3))
    return image


def turf(dirt: pygame.Surface, left: int, right: int) -> pygame.Surface:
    """Dirt under grass whose top runs from the y `left` to the y `right`."""
    tile = dirt.copy()
    for x in range(16):
        top = math.floor(left + (right - left) * (x + 0.5) / 16)
        depth = 3 + (0, 1, 2, 1, 0, 0, 1, 0)[x % 8] + abs(right - left) // 16
        for color, end in ("#4a2c38", 3), ("#3f9a55", 2), ("#7ed04f", 0), ("#c4ee6e", 1 - depth):
            tile.fill(color, (x, 0, 1, max(0, top + depth + end)))
        tile.fill((0, 0, 0, 0), (x, 0, 1, max(0, top)))
    return tile


def lift() -> pygame.Surface:
    image = blank(32, 9)
    for color, box in ("k", (0, 0, 32, 7)), ("n", (1, 0, 30, 6)), ("s", (1, 0, 30, 3)):
        image.fill(PALETTE[color], box)
    for x in 5, 21:
        image.fill(PALETTE["k"], (x, 0, 6, 9))
        image.fill(PALETTE["y"], (x + 1, 0, 4, 8))
        image.fill("#b8641f", (x + 2, 4, 2, 2))
    return image


def tiles() -> None:
    """1 dirt, 2 grass, 3 plank, 4 flowers, 5 deep water, 6 to 9 waves, 10 to 15 a tree, 16 a rail,
    17 to 19 the slopes, and 20 to 22 what lies under each.
    """
    random, dirt, plank, deep = Random(3), blank(16, 16), blank(16, 16), blank(16, 16)
    dirt.fill("#70443a")
    for x, y in (1, 2), (9, 5), (4, 10), (12, 13):
        dirt.fill("#59343a", (x, y + 1, 3, 2))
        dirt.fill("#8f5c42", (x, y, 3, 2))
    slopes = [turf(dirt, left - up, right - up) for up in (0, 16) for left, right in RAMPS]
    rail = blank(16, 16)
    for y in range(0, 16, 4):
        rail.fill("#5d5a78", (7, y, 2, 4))
        rail.fill("#8d8aa8", (6, y, 4, 2))
    for color, box in ("k", (0, 0, 16, 6)), ("n", (0, 0, 15, 5)), ("s", (0, 0, 15, 3)):
        plank.fill(PALETTE[color], box)
    deep.fill("#3277c4")
    waves = [blank(16, 16) for _ in range(4)]
    for step, x in np.ndindex(4, 16):
        top = 6 + round(1.4 * math.sin((x + 4 * step) * math.tau / 16))
        for color, down in ("#e6fbff", 0), ("#58b4ea", 1), ("#3277c4", 5):
            waves[step].fill(color, (x, top + down, 1, 16))
    tree = blank(32, 48)
    tree.fill("#59343a", (13, 24, 6, 24))
    tree.fill("#8a5638", (13, 24, 3, 24))
    for color, shrink in ("#2b6f55", 0), ("#3f9a55", 2), ("#6cc152", 5):
        for x, y, radius in (9, 22, 9), (23, 22, 9), (16, 13, 12):
            pygame.draw.circle(tree, color, (x - shrink // 3, y - shrink // 2), radius - shrink)
    for _ in range(6):
        tree.fill(PALETTE["p"], (random.randrange(6, 25), random.randrange(9, 26), 2, 2))
    parts = [tree.subsurface(16 * x, 16 * y, 16, 16) for y, x in np.ndindex(3, 2)]
    save(
        "tiles", dirt, turf(dirt, 0, 0), plank, sprite(FLOWERS), deep, *waves, *parts, rail, *slopes
    )
    shapes = "".join(
        f'\n <tile id="{number}">\n  <objectgroup><object id="1" x="0" y="0">'
        f'<polygon points="0,{left} 16,{right} 16,16 0,16"/></object></objectgroup>\n </tile>'
        for number, (left, right) in enumerate(RAMPS, 16)
    )
    frames = "".join(f'\n   <frame tileid="{n}" duration="160"/>' for n in range(5, 9))
    write(
        "maps/tiles.tsx",
        f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="22" columns="22">
 <image source="../images/tiles.png" width="352" height="16"/>
 <tile id="5">
  <animation>{frames}
  </animation>
 </tile>{shapes}
</tileset>""",
    )


def backdrops() -> None:
    sky, hills = blank(320, 224), blank(320, 224)
    for y in range(0, 224, 8):
        sky.fill(pygame.Color("#62b4ec").lerp("#ffe9c9", min(1, y / 170)), (0, y, 320, 8))
    for x, y in (20, 72), (130, 22), (250, 76):
        for dx, dy, width in (0, 6, 46), (8, 0, 20), (20, 3, 18):
            pygame.draw.rect(sky, "#fffaf2", (x + dx, y + dy, width, 14 - dy), border_radius=6)
    for x in range(320):
        turn = x * math.tau / 320
        peak = round(88 + abs(x % 160 - 80) * 0.5 + 4 * math.sin(3 * turn) + math.sin(13 * turn))
        sky.fill("#f4f1ff", (x, peak, 1, 224))
        sky.fill("#a9b4e0", (x, max(peak, 103 + abs(x % 10 - 5)), 1, 224))
        hills.fill("#8fcdb4", (x, round(138 + 9 * math.sin(2 * turn) + 5 * math.sin(turn)), 1, 224))
        pines = 148 + 6 * math.sin(3 * turn) + 2.4 * abs(x % 10 - 4.5)
        hills.fill("#62ad9c", (x, round(pines), 1, 224))
    save("sky", sky)
    save("hills", hills)


def level() -> None:
    rows = [line.replace(" ", "") for line in LEVEL.strip().splitlines()]
    height, width, random = len(rows), len(rows[0]), Random(5)
    layers = {
        name: np.zeros((height, width), np.int64) for name in ("decor", "ground", "planks", "water")
    }
    kinds, objects = {"S": "start", "o": "coin", "b": "enemy", "G": "goal"}, list[str]()
    for y, x in np.ndindex(height, width):
        letter, above = rows[y][x], rows[y - 1][x]
        if letter == "#":
            slope = layers["ground"][y - 1, x] if above in "/\\<" else 0
            layers["ground"][y, x] = slope + 3 if slope else 1 if above == "#" else 2
            if above == "." and not layers["decor"][y - 1, x] and random.random() < 0.35:
                layers["decor"][y - 1, x] = 4
        elif letter in "/\\":
            layers["ground"][y, x] = 17 | (FLIP_X if letter == "\\" else 0)
        elif letter == "<":
            layers["ground"][y, x] = 19 if rows[y][x - 1] == "<" else 18
        elif letter in "|L":
            layers["decor"][y, x] = 16
            if letter == "L":
                rise = 16 * sum(row[x] in "|L" for row in rows)
                where = f'type="lift" x="{16 * x + 16}" y="{16 * y + 16}"'
                objects.append(
                    f'  <object id="{len(objects) + 1}" {where}>'
                    f'<properties><property name="rise" type="int" value="{rise}"/></properties>'
                    "<point/></object>"
                )
        elif letter == "=":
            layers["planks"][y, x] = 3
        elif letter == "~":
            layers["water"][y, x] = 5 if above == "~" else 6
        elif letter == "T":
            layers["decor"][y - 2 : y + 1, x : x + 2] = np.arange(10, 16).reshape(3, 2)
        elif letter in kinds:
            where = f'type="{kinds[letter]}" x="{16 * x + 8}" y="{16 * y + 16}"'
            objects.append(f'  <object id="{len(objects) + 1}" {where}><point/></object>')
    size = f'width="{width}" height="{height}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} '
        f'tilewidth="16" tileheight="16" nextlayerid="8" nextobjectid="{len(objects) + 1}">',
        ' <tileset firstgid="1" source="tiles.tsx"/>',
    ]
    for number, (name, share) in enumerate((("sky", 0.15), ("hills", 0.45)), 1):
        lines += [
            f' <imagelayer id="{number}" name="{name}" parallaxx="{share}" repeatx="1">',
            f'  <image source="../images/{name}.png" width="320" height="224"/>\n </imagelayer>',
        ]
    for number, (name, cells) in enumerate(layers.items(), 3):
        data = ",\n".join(",".join(map(str, row)) for row in cells)
        lines += [f' <layer id="{number}" name="{name}" {size}>', '  <data encoding="csv">']
        lines += [data, "</data>\n </layer>"]
    lines += [' <objectgroup id="7" name="things">', *objects, " </objectgroup>", "</map>"]
    write("maps/level.tmx", "\n".join(lines))


def tone(start: float, end: float, seconds: float) -> Samples:
    count = int(seconds * RATE)
    phase = np.cumsum(np.geomspace(start, end, count)) / RATE
    envelope = np.minimum(1, np.arange(count) / 60) * np.linspace(1, 0, count) ** 2
    return np.asarray(np.tanh(1.5 * np.sin(math.tau * phase)) * envelope)


def tune(semitones: list[int], seconds: float) -> Samples:
    pitches = [523.25 * 2 ** (note / 12) for note in semitones]
    return np.concatenate([tone(pitch, pitch, seconds) for pitch in pitches])


def record(name: str, samples: Samples) -> None:
    with wave.open(str(HERE / f"sounds/{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 7000).astype("<i2").tobytes())


def main() -> None:
    for folder in ("images", "sounds", "maps"):
        (HERE / folder).mkdir(exist_ok=True)
    for make in (hero, tiles, backdrops, level):
        make()
    save("beetle", *(sprite(f"{BEETLE} {feet}") for feet in ("...kk..kk..kk", "..kk..kk..kk")))
    save("coin", *map(coin, (8, 8, 6, 2, 6)))
    save("lift", lift())
    save("flag", *map(flag, range(4)))
    save("heart", pygame.transform.scale_by(sprite(HEART, (7, 6)), 5))
    record("jump", tone(260, 760, 0.15))
    record("coin", tune([11, 16], 0.08))
    record("stomp", tone(420, 70, 0.16))
    record("hurt", tune([-5, -11, -17], 0.09))
    record("win", tune([0, 4, 7, 12, 9, 12, 16], 0.12))
    record("lose", tune([-5, -6, -7, -8, -20], 0.2))
    lead = tune([0, 4, 7, 4, 9, 7, 4, 7, 5, 9, 12, 9, 7, 2, 4, -1], 0.26)
    bass = tune([root + up for root in (-24, -27, -19, -17) for up in (0, 7, 12, 7)], 0.26)
    record("music", lead * 0.4 + bass * 0.55)


if __name__ == "__main__":
    main()
