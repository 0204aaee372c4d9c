"""Generating the large map: solid ground, and two sparser layers with soft edges."""

import base64
import zlib
from pathlib import Path

import numpy
import pygame
from common import BALL

TILE = 32


def write_map(folder: Path, side: int) -> None:
    sheet = pygame.Surface((8 * TILE, TILE), pygame.SRCALPHA)
    for index in range(4):
        sheet.fill((30, 90 + 20 * index, 60), (index * TILE, 0, TILE, TILE))
        ball = pygame.transform.rotate(pygame.image.load(BALL), 90 * index)
        sheet.blit(ball, ((4 + index) * TILE, 0), special_flags=pygame.BLEND_RGBA_ADD)
    pygame.image.save(sheet, folder / "tiles.png")
    random, layers = numpy.random.default_rng(1), ""
    for number, (first, share) in enumerate(((1, 1), (5, 0.5), (5, 0.25)), 1):
        gids = random.integers(first, first + 4, side * side) * (random.random(side * side) < share)
        data = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes(), 1)).decode()
        layers += f'<layer id="{number}" name="{number}" width="{side}" height="{side}">'
        layers += f'<data encoding="base64" compression="zlib">{data}</data></layer>'
    tile = f'tilewidth="{TILE}" tileheight="{TILE}"'
    (folder / f"{side}.tmx").write_text(
        f'<map version="1.8" orientation="orthogonal" width="{side}" height="{side}" {tile}>'
        f'<tileset firstgid="1" name="tiles" {tile} tilecount="8" columns="8">'
        f'<image source="tiles.png" width="{8 * TILE}" height="{TILE}"/></tileset>{layers}</map>'
    )
