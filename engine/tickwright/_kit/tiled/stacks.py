"""What a frame holds of a map."""

from .document import Document
from .snapshots import LayerSnapshot


class LayerStack:
    """Layers from the bottom up, for as long as nothing about them changes."""

    def __init__(self, document: Document, snapshots: tuple[LayerSnapshot, ...]) -> None:
        self.document, self.snapshots = document, snapshots
        self.has_parallax = any(snapshot.parallax != (1, 1) for snapshot in snapshots)
        self.animated = sorted({gid for each in snapshots for gid in each.contents.animated})
        looks = [(each.data.number, each.contents.changes, *each[2:]) for each in snapshots]
        self.key = repr((document.digest, looks))
        """Stacks with equal keys give the same picture."""

    @property
    def nbytes(self) -> int:
        """Roughly, without its document."""
        edits = (
            len(contents.cells.edited) + len(contents.toggled) + 4 * len(contents.moved)
            for contents in (each.contents for each in self.snapshots)
        )
        return sum(2000 + 200 * count for count in edits)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LayerStack) and other.key == self.key

    def __hash__(self) -> int:
        return hash(self.key)

    def tiles_at(self, milliseconds: int) -> tuple[int, ...]:
        """What each of `animated` shows."""
        if not self.animated:
            return ()
        return tuple([self.document.tilesets.frame_at(gid, milliseconds) for gid in self.animated])
