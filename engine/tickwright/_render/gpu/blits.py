"""The software renderer's sprites as quads."""

from pygame import Rect, Surface

from ..._base.geometry import Area
from ..software.cache import SpriteCache
from ..software.surfaces import Blit, joined
from .batches import BLIT, SHARP, SMOOTH, SPRITE, Batches


class BlitLowering:
    """For one view in one blend mode, in one frame."""

    def __init__(self, batches: Batches, cache: SpriteCache, smooth: bool) -> None:
        self._batches, self._cache, self._sampling = batches, cache, SMOOTH if smooth else SHARP
        self._forms: dict[Surface, tuple[bytes, int]] = {}
        """Of the sprites that it has lowered, with their textures."""

    def lower(self, blits: list[Blit], bounds: Area) -> None:
        batches, (left, top, across, down) = self._batches, bounds
        for pixels, (x, y) in blits:
            width, height = pixels.size
            if not (-width < x - left < across and -height < y - top < down and width and height):
                continue
            if (found := self._forms.get(pixels)) is None:
                if not batches.textures.fits(pixels):
                    self.lower(self._tiles(pixels, x, y), bounds)
                    continue
                region = batches.textures.region(pixels)
                form = batches.form(width, height, batches.image_look(BLIT, region, self._sampling))
                found = self._forms[pixels] = form, region.texture
            batches.add_formed(x + width / 2, y + height / 2, *found)

    def lower_as_one(self, blits: list[Blit]) -> None:
        """With smoothed edges. Those of a blit are hard, to meet the next one's.

        The first must be at the top left, and together they must fit in a texture.
        """
        batches, (left, top) = self._batches, blits[0][1]
        parts = tuple((each, x - left, y - top) for each, (x, y) in blits)
        pixels = self._cache.recent(parts, lambda: joined(parts))[0]
        region = batches.textures.region(pixels)
        look = batches.image_look(SPRITE, region, self._sampling)
        batches.add((left, top, *pixels.size), look, texture=region.texture)

    def _tiles(self, pixels: Surface, x: int, y: int) -> list[Blit]:
        side, whole = min(2048, self._batches.textures.max_side), pixels.get_rect()
        areas = [
            Rect(left, top, side, side).clip(whole)
            for top in range(0, whole.h, side)
            for left in range(0, whole.w, side)
        ]
        tiles = self._cache.recent(("tiles", pixels), lambda: list(map(pixels.subsurface, areas)))
        return [(tile, (x + at.x, y + at.y)) for tile, at in zip(tiles, areas, strict=True)]
