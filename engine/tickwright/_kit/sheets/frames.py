"""The frames that a sheet's JSON lists, and the images that they lie in."""

from __future__ import annotations

import json
import posixpath
from pathlib import Path
from typing import Any, NamedTuple

from ..._assets.finding import IMAGE_SUFFIXES
from ..._base.geometry import Area, Point
from ..._storage.files import decode, read_bytes

SHEET_ERRORS = (
    OSError,
    ValueError,
    OverflowError,
    TypeError,
    LookupError,
    AttributeError,
    RecursionError,
)
"""What JSON of another shape leads to."""


class Cel(NamedTuple):
    """One entry of `frames`."""

    name: str
    image: str
    """From the sheet's folder."""
    area: Area
    """As it lies in the image."""
    placing: tuple[int, ...]
    """If it was trimmed: its x and y in the whole frame, and that one's width and height."""
    is_turned: bool
    duration: float | None
    pivot: Point | None
    is_grid_cell: bool


class _Object(dict[str, Any]):
    """Keeps the entries whose names repeat, as some of Aseprite's options make them."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


class SheetFile:
    def __init__(self, path: Path, *, follows_links: bool = True) -> None:
        # Aseprite doesn't escape the line breaks in a layer's or a tag's user data.
        data = json.loads(decode(read_bytes(path)), object_pairs_hook=_Object, strict=False)
        self.meta: dict[str, Any] = data.get("meta", {})
        self.animations: dict[str, list[str]] = data.get("animations", {})
        self.cels: list[Cel] = []
        self.paths = [path]
        """Those of the JSON files."""
        for page in data.get("textures") or [self.meta | {"frames": data["frames"]}]:
            self.cels += _cels(page["frames"], _image_name(path, page.get("image")))
        for name in self.meta.get("related_multi_packs", ()) if follows_links else ():
            other = SheetFile(path.with_name(posixpath.basename(name)), follows_links=False)
            self.cels += other.cels
            self.paths += other.paths
            self.animations = other.animations | self.animations
        if not self.cels:
            raise ValueError("it has no frames")

    def files(self) -> list[Path]:
        images = dict.fromkeys(cel.image for cel in self.cels)
        return [*self.paths, *(self.paths[0].parent / image for image in images)]


def _image_name(sheet: Path, named: str | None) -> str:
    """Some versions write the whole path on the artist's machine, and people rename both files."""
    named = (named or f"{sheet.stem}.png").replace("\\", "/")
    base = posixpath.basename(named)
    namesakes = [sheet.stem + suffix for suffix in (posixpath.splitext(base)[1], *IMAGE_SUFFIXES)]
    choices = [base if posixpath.isabs(named) else named, base, *namesakes]
    return next((name for name in choices if (sheet.parent / name).is_file()), base)


def _cels(frames: Any, image: str) -> list[Cel]:
    is_hash = isinstance(frames, _Object)
    entries = frames.pairs if is_hash else [(entry.get("filename", ""), entry) for entry in frames]
    cels = [_cel(str(name), entry, image) for name, entry in entries]
    if any("vertices" in entry for _, entry in entries):
        from ..collide.pairs import pairs

        if len(pairs(list({cel.area for cel in cels}))):
            raise ValueError(
                "its frames are polygons that reach into one another's boxes. In TexturePacker, "
                "set the algorithm to MaxRects (--algorithm MaxRects --trim-mode Trim)"
            )
    return cels


def _cel(name: str, entry: Any, image: str) -> Cel:
    x, y, width, height = (int(entry["frame"][key]) for key in "xywh")
    kept, is_turned = entry.get("spriteSourceSize", {}), bool(entry.get("rotated"))
    padding = (width - int(kept.get("w", width))) // 2
    if padding > 0 and height - int(kept.get("h", height)) == 2 * padding:  # --inner-padding
        x, y, width, height = x + padding, y + padding, width - 2 * padding, height - 2 * padding
    placing: tuple[int, ...] = ()
    is_grid_cell = False
    if entry.get("trimmed"):
        left, top = int(kept["x"]), int(kept["y"])
        whole = int(entry["sourceSize"]["w"]), int(entry["sourceSize"]["h"])
        # With --split-grid, the corner is the cell's place on the canvas, and the size one cell's.
        is_grid_cell = (width, height) == whole and (left >= whole[0] or top >= whole[1])
        if not is_turned:  # --trim-by-grid can reach past the canvas.
            x, width, y, height = (
                x - min(0, left),
                width + min(0, left),
                y - min(0, top),
                height + min(0, top),
            )
        placing = () if is_grid_cell else (max(0, left), max(0, top), *whole)
    # TexturePacker gives a turned frame's size as it is when upright.
    area = Area(x, y, height, width) if is_turned else Area(x, y, width, height)
    pivot = entry.get("pivot") or entry.get("anchor")
    duration = float(entry["duration"]) if "duration" in entry else None
    anchor = (float(pivot["x"]), float(pivot["y"])) if pivot else None
    return Cel(name, image, area, placing, is_turned, duration, anchor, is_grid_cell)
