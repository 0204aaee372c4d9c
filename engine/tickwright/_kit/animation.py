"""Animations from sprite sheets."""

from __future__ import annotations

import json
import posixpath
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from .._assets.images import part_name
from .._base.errors import unknown
from .._base.geometry import to_size
from .._base.ticks import TICKS_PER_SECOND
from .._sim.context import context_of
from .._sim.engine import SimulationEngine
from .._storage.files import decode, read_bytes


class _Clip(NamedTuple):
    images: tuple[str, ...]
    ends: tuple[float, ...]
    """In milliseconds from its start."""
    loops: bool = True

    @classmethod
    def of(cls, frames: list[tuple[str, float]], loops: bool = True) -> _Clip:
        if not frames or not all(0 < span < 1e12 for _, span in frames):
            raise ValueError("a clip needs a frame at least, and each frame a duration above 0")
        return cls(
            tuple(image for image, _ in frames), tuple(accumulate(s for _, s in frames)), loops
        )


class Animation:
    """Named clips, one of which is playing, in its scene's time. Draw `image` as any other.

    Make one with `grid` or `aseprite` for each thing that is animated; the pixels are shared.
    The first clip plays at once. Carried into another scene, it goes on in that one's time.
    """

    def __init__(self, engine: SimulationEngine, clips: Mapping[str, _Clip]) -> None:
        for image in dict.fromkeys(image for clip in clips.values() for image in clip.images):
            engine.image_size(image)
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
        if not fps > 0:
            raise ValueError(f"fps must be above 0, not {fps!r}.")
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
            made[name] = _Clip.of([(cells[number], 1000 / fps) for number in wanted])
        return cls(engine, made)

    @classmethod
    def aseprite(cls, engine: SimulationEngine, file: str) -> Animation:
        """From Aseprite's JSON export, hash or array. Each tag is a clip, and "all" has every frame."""
        path = context_of(engine).assets.find(file, "sprite sheet", (".json",))
        try:
            clips = _aseprite_clips(path, path.stat().st_mtime_ns, posixpath.dirname(file))
        except (
            OSError,
            ValueError,
            OverflowError,
            TypeError,
            LookupError,
            AttributeError,
            RecursionError,
        ) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"{file!r} is not a sheet as Aseprite exports it: {cause}.") from None
        return cls(engine, clips)

    def play(self, clip: str, *, loop: bool | None = None, restart: bool = False) -> None:
        """Change to a clip. Asking for the one that is playing changes nothing, unless `restart`.

        A clip loops unless its tag has a repeat count; `loop` overrides that. One that was looping
        and is now to play once starts over.
        """
        if clip not in self._clips:
            raise ValueError(unknown("clip", clip, self._clips))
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
        images, ends, _ = self._clips[self.clip]
        age = self._age() % ends[-1] if self._loops else self._age()
        return images[min(bisect_right(ends, age), len(images) - 1)]

    @property
    def done(self) -> bool:
        """Whether a clip that does not loop has shown its last frame in full."""
        return not self._loops and self._age() >= self._clips[self.clip].ends[-1]

    def _age(self) -> float:
        tick = self._tick()
        return max(0, tick - self._started) * 1000 / TICKS_PER_SECOND + 1e-6

    def _tick(self) -> int:
        old = self._engine
        if new := context_of(old).successor():
            self._engine = new
            self._started += max(1, new.tick) - old.tick - 1
        return self._engine.tick


@lru_cache(maxsize=64)
def _aseprite_clips(path: Path, modified: int, folder: str) -> dict[str, _Clip]:
    sheet = json.loads(decode(read_bytes(path)))
    named = sheet["meta"].get("image", f"{path.stem}.png").replace("\\", "/")
    # Some versions write the whole path on the artist's machine.
    is_portable = not posixpath.isabs(named) and (path.parent / named).is_file()
    image = posixpath.normpath(
        posixpath.join(folder, named if is_portable else posixpath.basename(named))
    )
    listed = sheet["frames"].values() if isinstance(sheet["frames"], dict) else sheet["frames"]
    frames = [
        (_aseprite_frame(image, frame), float(frame.get("duration", 100))) for frame in listed
    ]
    clips = {tag["name"]: _tagged(frames, tag) for tag in sheet["meta"].get("frameTags", ())}
    return clips | {"all": clips.get("all") or _Clip.of(frames)}


def _aseprite_frame(image: str, frame: Any) -> str:
    if frame.get("rotated"):
        raise ValueError("it has rotated frames")
    area = tuple(int(frame["frame"][key]) for key in "xywh")
    if not frame.get("trimmed"):
        return part_name(image, area)
    corner, whole = frame["spriteSourceSize"], frame["sourceSize"]
    return part_name(image, (*area, *map(int, (corner["x"], corner["y"], whole["w"], whole["h"]))))


def _tagged(frames: list[tuple[str, float]], tag: Any) -> _Clip:
    first, last = int(tag["from"]), int(tag["to"])
    if not 0 <= first <= last < len(frames):
        raise ValueError(f"the tag {tag['name']!r} runs past its {len(frames)} frames")
    direction, repeats = tag.get("direction", "forward"), min(1000, int(tag.get("repeat", 0)))
    if direction not in ("forward", "reverse", "pingpong", "pingpong_reverse"):
        raise ValueError(f"the tag {tag['name']!r} has the unknown direction {direction!r}")
    one_way = frames[first : last + 1][:: -1 if "reverse" in direction else 1]
    if "pingpong" not in direction or len(one_way) == 1:
        return _Clip.of(one_way * max(1, repeats), not repeats)
    # Aseprite counts each way as a repeat, and shows a turning frame once.
    legs = [one_way[:: -1 if leg % 2 else 1][1:] for leg in range(repeats or 2)]
    played = [one_way[0], *(frame for leg in legs for frame in leg)]
    return _Clip.of(played if repeats else played[:-1], not repeats)
