"""What a frame holds of a map."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from itertools import groupby
from math import floor

from ..._render.software.painter import Painter
from ..._render.software.tiles.chunks import Chunks
from .document import Document
from .snapshots import LayerSnapshot


class LayerStack:
    """Layers from the bottom up, for as long as nothing about them changes."""

    def __init__(self, document: Document, snapshots: tuple[LayerSnapshot, ...]) -> None:
        self.document, self.snapshots = document, snapshots
        runs = groupby(snapshots, key=lambda snapshot: snapshot.parallax)
        self.runs = [Chunks(document, tuple(run)) for _, run in runs]
        self.has_parallax = any(snapshot.parallax != (1, 1) for snapshot in snapshots)
        self.animated = sorted(
            {gid for snapshot in snapshots for gid in snapshot.contents.animated}
        )
        looks = [(each.data.number, each.contents.changes, *each[2:]) for each in snapshots]
        self.name = repr((document.digest, looks))

    def frames_at(self, milliseconds: int) -> dict[int, int]:
        return {gid: self.document.tilesets.frame_at(gid, milliseconds) for gid in self.animated}


class TileLayerCall:
    """A stack with its animations at one moment. Equal ones paint the same picture."""

    def __init__(self, stack: LayerStack, frames: dict[int, int]) -> None:
        self._stack, self._frames = stack, frames
        self.digest = _digest(stack.name, *frames.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TileLayerCall) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<map {self._stack.document.path.name} {self.digest}>"

    def paint(self, painter: Painter, x: float, y: float) -> None:
        origin_x, origin_y = self._stack.document.parallax_origin
        focus_x, focus_y = painter.view.focus or (x + origin_x, y + origin_y)
        for run in self._stack.runs:
            across, down = run.snapshots[0].parallax
            left, top = painter.point(
                x + (1 - across) * (focus_x - x - origin_x),
                y + (1 - down) * (focus_y - y - origin_y),
            )
            run.paint(painter, floor(left + 0.5), floor(top + 0.5), self._frames)


@lru_cache(maxsize=64)
def _digest(name: str, *frames: int) -> str:
    return hashlib.blake2b(f"{name}{list(frames)}".encode(), digest_size=8).hexdigest()
