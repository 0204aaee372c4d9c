"""Make Wick's map. It overwrites any changes made in Tiled."""

from pathlib import Path
from random import Random

import numpy as np

HERE = Path(__file__).parent
COLUMNS, ROWS = 60, 40
ROOMS = [
    (24, 27, 12, 9), (20, 9, 20, 14), (3, 16, 12, 11), (45, 16, 12, 11), (5, 3, 10, 6),
    (45, 3, 10, 6), (28, 23, 4, 4), (8, 31, 16, 3), (8, 27, 3, 4), (36, 31, 16, 3), (49, 27, 3, 4),
    (15, 18, 5, 3), (40, 18, 5, 3), (8, 9, 3, 7), (49, 9, 3, 7), (15, 4, 30, 2), (28, 6, 4, 3),
]  # fmt: skip
CARPET = 29, 15, 2, 19
PROPS = {
    "pillar": [(x, y) for x in (23, 26, 33, 36) for y in (12, 16, 20)]
    + [(x, y) for x in (5, 12, 47, 54) for y in (19, 24)]
    + [(26, 30), (33, 30)],
    "urn": [(x, y) for x in (24, 35) for y in (27, 35)]
    + [(25, 27), (34, 35), (20, 9), (39, 9), (20, 22), (39, 22), (38, 22), (3, 16), (56, 16)],
    "tomb": [(x, y) for x in (7, 9, 12, 47, 50, 52) for y in (4, 7)] + [(3, 22), (56, 22)],
}
PLACES: dict[str, list[tuple[float, float]]] = {
    "start": [(29, 33)],
    "keeper": [(31.5, 30.5)],
    "brazier": [(8.5, 21), (29.5, 13.5), (50.5, 21)],
    "sconce": [(26, 26), (33, 26), (18, 30), (41, 30), (24, 8), (35, 8), (5, 15), (54, 15)],
    "crystal": [(13, 33), (46, 33), (14, 26), (45, 26), (21, 14), (38, 14), (14, 3), (45, 3)],
    "nest": [(5, 6), (54, 6), (29.5, 4.5), (4, 25), (55, 25), (21, 10), (38, 10)],
}


def main() -> None:
    random, is_open = Random(4), np.zeros((ROWS + 1, COLUMNS + 1), bool)
    for x, y, w, h in ROOMS:
        is_open[y : y + h, x : x + w] = True
    is_roof = ~is_open & ~np.roll(is_open, -1, 0)
    names = "floor", "shadows", "walls", "roofs", "props"
    layers = {name: np.zeros((ROWS, COLUMNS), int) for name in names}
    for y, x in np.ndindex(ROWS, COLUMNS):
        if is_open[y, x]:
            layers["floor"][y, x] = random.choices(range(1, 12), [12] * 8 + [4, 4, 1])[0]
            layers["shadows"][y, x] = 0 if is_open[y - 1, x] else 18
        elif is_roof[y, x]:
            beside = is_roof[y, x - 1], is_roof[y, x + 1], is_roof[y - 1, x], is_roof[y + 1, x]
            layers["roofs"][y, x] = 19 + sum((not each) << bit for bit, each in enumerate(beside))
        else:
            layers["walls"][y, x] = random.choices(range(14, 18), [3, 3, 3, 1])[0]
    x, y, w, h = CARPET
    layers["floor"][y : y + h, x : x + w] = 12, 13
    for gid, cells in enumerate(PROPS.values(), 35):
        for x, y in cells:
            layers["props"][y, x] = gid
    size, spots = f'width="{COLUMNS}" height="{ROWS}"', sum(map(len, PLACES.values()))
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} '
        f'tilewidth="16" tileheight="16" nextlayerid="7" nextobjectid="{spots + 1}">',
    ]
    for name, first, count, height in ("tiles", 1, 34, 16), ("props", 35, 3, 28):
        lines += [
            f' <tileset firstgid="{first}" name="{name}" tilewidth="16" tileheight="{height}" '
            f'tilecount="{count}" columns="{count}">',
            f'  <image source="../images/{name}.png" width="{16 * count}" height="{height}"/>',
            " </tileset>",
        ]
    for number, (name, gids) in enumerate(layers.items(), 1):
        data = ",\n".join(",".join(map(str, row)) for row in gids)
        lines += [f' <layer id="{number}" name="{name}" {size}>', '  <data encoding="csv">']
        lines += [data, "</data>\n </layer>"]
    lines.append(' <objectgroup id="6" name="things">')
    things = [(kind, *spot) for kind, places in PLACES.items() for spot in places]
    for number, (kind, column, row) in enumerate(things, 1):
        where = f'type="{kind}" x="{16 * column + 8:g}" y="{16 * row + 8:g}"'
        lines.append(f'  <object id="{number}" {where}><point/></object>')
    lines += [" </objectgroup>", "</map>"]
    (HERE / "maps/crypt.tmx").write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
