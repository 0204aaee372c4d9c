"""A sheet's clips as names of images."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ..._assets.images import part_name
from ..._assets.library import FolderAssets
from ..._base.geometry import Box
from .frames import Cel, SheetFile
from .layers import add_joined
from .tags import Clips, Step


class Clip(NamedTuple):
    images: tuple[str, ...]
    ends: tuple[float, ...]
    """In milliseconds from its start."""
    loops: bool = True
    steps: Sequence[Step] = ()

    @classmethod
    def of(
        cls, frames: list[tuple[str, float]], loops: bool = True, steps: Sequence[Step] = ()
    ) -> Clip:
        if not frames or not all(0 < span < 1e12 for _, span in frames):
            raise ValueError("a clip needs a frame at least, and each frame a duration above 0")
        return cls(
            tuple(image for image, _ in frames),
            tuple(accumulate(s for _, s in frames)),
            loops,
            steps,
        )


class Sheet:
    """A sheet as one game folder names its images. Every animation made from it shares it."""

    def __init__(self, path: Path, file: str, layer: str | None, fps: float) -> None:
        self._file, self._layer = file.replace(os.sep, "/"), "" if layer is None else f"{layer} "
        read = SheetFile(path)
        clips = Clips(read, layer)
        self.paths, self.meta, self.missing = read.paths, read.meta, clips.missing
        self.stacks: dict[str, tuple[Cel, ...]] = {}
        """The images that are to be made by joining layers."""
        self._stack_names: dict[tuple[Cel, ...], str] = {}
        self.clips = {
            name: Clip.of(
                [(self._image(step), _duration(step.layers[0], fps)) for step in steps],
                loops,
                steps,
            )
            for name, (steps, loops) in clips.found.items()
        }
        self.slices = {
            each["name"]: sorted(
                (int(key["frame"]), Box(*(key["bounds"][side] for side in "xywh")))
                for key in each.get("keys", ())
            )
            for each in read.meta.get("slices", ())
        }

    def path_of(self, cel: Cel) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self._file), cel.image))

    def _image(self, step: Step) -> str:
        cel, *above = step.layers
        if not above:
            return part_name(self.path_of(cel), (*cel.area, *cel.placing), cel.is_turned)
        name = f"{self._file} {self._layer}{len(self.stacks)}"
        name = self._stack_names.setdefault(step.layers, name)
        self.stacks[name] = step.layers
        return name


def _duration(cel: Cel, fps: float) -> float:
    return 1000 / fps if cel.duration is None else cel.duration


def load_sheet(assets: FolderAssets, path: Path, file: str, layer: str | None, fps: float) -> Sheet:
    status = path.stat()
    key = assets, file, status.st_mtime_ns, layer, fps
    sheet: Sheet | None = assets.game.cache.get(key)
    if sheet is None:
        sheet = Sheet(path, file, layer, fps)
        for each in sheet.paths:
            assets.note_file(each)
        if sheet.stacks:
            add_joined(assets, sheet.path_of(next(iter(sheet.stacks.values()))[0]), sheet.stacks)
        for image in {image for clip in sheet.clips.values() for image in clip.images}:
            assets.image_size(image)
        steps = sum(len(clip.images) for clip in sheet.clips.values())
        assets.game.cache.store(key, sheet, 4 * status.st_size + 200 * steps)
    return sheet
