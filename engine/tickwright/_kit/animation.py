"""Animations from sprite sheets."""

from __future__ import annotations

import json
import os
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import Any

from .._assets.images import part_name
from .._base.attributes import assignable
from .._base.errors import unknown
from .._base.geometry import Box, Point, to_size
from .._base.ticks import TICKS_PER_SECOND
from .._sim.context import context_of
from .._sim.engine import SimulationEngine
from .sheets.frames import SHEET_ERRORS
from .sheets.loading import Clip, Sheet, load_sheet


@assignable("anchor", "clips", "meta", "slices")
class Animation:
    """Named clips, one of which is playing, in its scene's time. Draw `image` as any other.

    Make one with `grid` or `aseprite` for each thing that is animated; the pixels are shared.
    The first clip plays at once. Carried into another scene, it goes on in that one's time.
    """

    __sheet: Sheet | None = None

    def __init__(self, engine: SimulationEngine, clips: Mapping[str, Clip]) -> None:
        self._engine, self._clips = engine, clips
        self._clip, self._loops, self._started = "", True, 0
        self.play(next(iter(clips)), restart=True)

    @classmethod
    def grid(
        cls,
        engine: SimulationEngine,
        image: str,
        cell: tuple[int, int],
        clips: Mapping[str, Iterable[int]] | None = None,
        *,
        fps: float = 10,
        margin: int = 0,
        spacing: int = 0,
    ) -> Animation:
        """From equal cells, numbered from 0 in reading order. With no `clips`, "all" has them all."""
        _check_fps(fps)
        (width, height), whole = to_size(cell, "cell"), engine.image_size(image)
        cells = [
            part_name(image, (x, y, width, height))
            for y in range(margin, whole[1] - height + 1, height + spacing)
            for x in range(margin, whole[0] - width + 1, width + spacing)
        ]
        made = {}
        for name, numbers in (clips or {"all": range(len(cells))}).items():
            wanted = list(numbers)
            if not wanted or not all(0 <= number < len(cells) for number in wanted):
                raise ValueError(
                    f"The clip {name!r} asks for the cells {wanted}, but {image!r} has "
                    f"{len(cells)} of {width}x{height}, numbered from 0."
                )
            made[name] = Clip.of([(cells[number], 1000 / fps) for number in wanted])
        return cls(engine, made)

    @classmethod
    def aseprite(
        cls, engine: SimulationEngine, file: str, *, layer: str | None = None, fps: float = 10
    ) -> Animation:
        """From the JSON of Aseprite or TexturePacker. Each tag is a clip, and "all" has every frame.

        Layers that were exported apart are joined, unless `layer` names one. `fps` is for frames
        that have no duration.
        """
        _check_fps(fps)
        assets = context_of(engine).assets
        path = assets.find(file, "sprite sheet", (".json",))
        try:
            sheet = load_sheet(assets, path, os.fspath(file), layer, fps)
        except SHEET_ERRORS as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise ValueError(f"{file!r} can't be used as a sprite sheet: {cause}.") from None
        animation = cls(engine, sheet.clips)
        animation.__sheet = sheet
        return animation

    def play(self, clip: str, *, loop: bool | None = None, restart: bool = False) -> None:
        """Change to a clip. Asking for the one that is playing changes nothing, unless `restart`.

        A clip loops unless its tag has a repeat count; `loop` overrides that. One that was looping
        and is now to play once starts over.
        """
        if clip not in self._clips:
            if self.__sheet and (advice := self.__sheet.missing.get(clip)):
                raise ValueError(f"The sheet has none of the frames of the tag {clip!r}. {advice}")
            meta, problem = self.meta, unknown("clip", clip, self._clips)
            if "aseprite" in str(meta.get("app")) and not meta.get("frameTags"):
                problem += " The sheet lists no tags: export it with --list-tags, or tick Tags."
            raise ValueError(problem)
        loops = self._clips[clip].loops if loop is None else loop
        if restart or clip != self._clip or (self._loops and not loops):
            self._clip, self._started = clip, max(1, self._tick())
        self._loops = loops

    @property
    def clip(self) -> str:
        """The name of the clip that is playing."""
        return self._clip

    @property
    def image(self) -> str:
        """The name of the image to draw now."""
        return self._clips[self.clip].images[self.__index()]

    @property
    def clips(self) -> list[str]:
        """The names of all its clips."""
        return list(self._clips)

    @property
    def anchor(self) -> Point:
        """The pivot that TexturePacker gave this frame, or else the middle: pass it to `draw`."""
        steps = self._clips[self.clip].steps
        return (steps and steps[self.__index()].layers[0].pivot) or (0.5, 0.5)

    @property
    def slices(self) -> dict[str, Box]:
        """Aseprite's slices in this frame, such as a hitbox, from the image's top left."""
        if not self.__sheet:
            return {}
        now = self._clips[self.clip].steps[self.__index()].number
        slices = self.__sheet.slices.items()
        boxes = {name: box for name, keys in slices for number, box in keys if number <= now}
        return {name: box for name, box in boxes.items() if box.w and box.h}

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the sheet's `meta`, with the user data of its tags, layers and slices."""
        meta: dict[str, Any] = json.loads(json.dumps(self.__sheet.meta)) if self.__sheet else {}
        return meta

    @property
    def done(self) -> bool:
        """Whether a clip that does not loop has shown its last frame in full."""
        return not self._loops and self._age() >= self._clips[self.clip].ends[-1]

    def __index(self) -> int:
        ends = self._clips[self.clip].ends
        age = self._age() % ends[-1] if self._loops else self._age()
        return min(bisect_right(ends, age), len(ends) - 1)

    def _age(self) -> float:
        tick = self._tick()
        return max(0, tick - self._started) * 1000 / TICKS_PER_SECOND + 1e-6

    def _tick(self) -> int:
        old = self._engine
        if new := context_of(old).successor():
            self._engine = new
            self._started += max(1, new.tick) - old.tick - 1
        return self._engine.tick


def _check_fps(fps: float) -> None:
    if not fps > 0:
        raise ValueError(f"fps must be above 0, not {fps!r}.")
