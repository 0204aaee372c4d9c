"""Gathering quads into batches, with the two tables that say how each looks."""

from array import array
from collections.abc import Iterable
from struct import Struct

import numpy

from ..._base.colors import RGBA
from ..._base.geometry import Area
from ..._frame.arrays import Array
from ..software.surfaces import WHITE
from .commands import (
    LOOKS,
    NO_TURN,
    POINTS,
    TABLE_WIDTH,
    WINDOW,
    Command,
    Create,
    Free,
    Quads,
    Upload,
)
from .textures import GpuTextures, Region

# quads.frag has the same numbers.
SPRITE, BLIT, BOX, OVAL, POLYGON, LIGHT = range(6)
SHARP, SMOOTH, AVERAGED = range(3)

ANY_TEXTURE = LOOKS
"""For a quad that reads none."""
FORM = numpy.dtype(
    [(name, "f4") for name in ("width", "height", "angle", "look")] + [("tint", "u4")]
)
OWN_BATCH = 256
"""This many quads at once are a batch of their own, so that they need no upload while they stay."""
GLOW, TILE = 0.5, 0.25
"""Flags, which are added to a look's number."""
MAX_LOOKS = 8192
MAX_QUAD_SIDE = 16384
"""Beyond this a float can't place its edges."""
MAX_EDGES = 512
"""Each pixel of a polygon or a light looks at all its edges. With more, software draws it."""
_PLACE, _FORM = Struct("2f"), Struct("4f4B")


class Batches:
    def __init__(self, max_side: int) -> None:
        self.commands: list[Command] = []
        self.textures = GpuTextures(self.commands, max_side)
        self._state = WINDOW, Area(0, 0, 0, 0), "normal", NO_TURN
        self._texture, self._glow = ANY_TEXTURE, 0.0
        self._places: list[bytes] = []
        self._forms: list[bytes] = []
        self._looks: dict[tuple[float, ...], int] = {}
        """They keep their numbers from frame to frame, so that a batch can stay as it was."""
        self._tables = {LOOKS: array("f"), POINTS: array("f")}
        self._sent: dict[int, tuple[int, bytes]] = {}
        """Each table's rows, and what they hold."""

    def begin(self) -> None:
        self.textures.next_frame()
        self._tables[POINTS] = array("f")
        if len(self._looks) > MAX_LOOKS:
            self._looks, self._tables[LOOKS] = {}, array("f")

    def finish(self) -> list[Command]:
        self.flush()
        found = [*self._table_uploads(), *self.commands]
        self.commands.clear()
        return found

    def aim(
        self,
        target: int,
        clip: Area,
        blend: str = "normal",
        turn: tuple[float, float, float, float] = NO_TURN,
    ) -> None:
        """A "glow" adds to an opaque target. Its quads just have no alpha, so it needs no new batch."""
        self._glow, blend = (GLOW, "normal") if blend == "glow" else (0, blend)
        if (state := (target, clip, blend, turn)) != self._state:
            self.flush()
            self._state = state

    def add_command(self, command: Command) -> None:
        self.flush()
        self.commands.append(command)

    def image_look(
        self,
        kind: int,
        region: Region,
        sampling: int,
        *,
        is_mirrored: bool = False,
        flash: int = 0,
        size: tuple[int, int] | None = None,
    ) -> int:
        """With a `size`, that much of the region fills the quad, and the rest only blends in."""
        how = kind, sampling, region.order, is_mirrored
        return self._look((*how, *region.area, *(size or region.area.size), flash / 255, 0))

    def shape_look(
        self, kind: int, thickness: float = 0, radius: float = 0, edges: tuple[int, int] = (0, 0)
    ) -> int:
        """`edges` says where they start in the table of points, and how many they are.

        A light has no thickness or radius here, and gives the source of its shadows in their place.
        """
        first, count = edges
        return self._look(
            (kind, 0, 0, 0, thickness, radius, first if count else 0, count, 0, 0, 0, 0)
        )

    def add_points(self, numbers: Iterable[float] | bytes) -> tuple[int, int]:
        """Where they start in their table, and how many fours they are. Bytes hold 32-bit floats."""
        table = self._tables[POINTS]
        start = len(table)
        table.extend(array("f", numbers))
        return start // 4, (len(table) - start) // 4

    def add(
        self, area: Iterable[float], look: int, tint: RGBA = WHITE, texture: int = ANY_TEXTURE
    ) -> None:
        x, y, width, height = area
        self.add_formed(
            x + width / 2, y + height / 2, self.form(width, height, look, tint), texture
        )

    def form(self, width: float, height: float, look: int, tint: RGBA = WHITE) -> bytes:
        """It is good only for the blend mode that was last aimed with."""
        return _FORM.pack(width, height, 0, look + self._glow, *tint)

    def add_formed(self, x: float, y: float, form: bytes, texture: int) -> None:
        """By its middle."""
        if texture != self._texture:
            self._use(texture)
        self._places.append(_PLACE.pack(x, y))
        self._forms.append(form)

    def add_arrays(self, places: Array, forms: Array, texture: int) -> None:
        """`forms` may have one row for all."""
        if self._glow:
            forms = forms.copy()
            forms["look"] += GLOW
        if len(places) >= OWN_BATCH:
            self.add_command(Quads(*self._state, texture, places.tobytes(), forms.tobytes()))
        else:
            self._use(texture)
            self._places.append(places.tobytes())
            self._forms.append(forms.tobytes() * (len(places) // len(forms)))

    def flush(self) -> None:
        if self._places:
            places, forms = b"".join(self._places), b"".join(self._forms)
            self.commands.append(Quads(*self._state, self._texture, places, forms))
            self._places, self._forms, self._texture = [], [], ANY_TEXTURE

    def _use(self, texture: int) -> None:
        if texture not in (ANY_TEXTURE, self._texture):
            if self._texture != ANY_TEXTURE:
                self.flush()
            self._texture = texture

    def _look(self, numbers: tuple[float, ...]) -> int:
        if numbers not in self._looks:
            self._looks[numbers] = len(self._looks)
            self._tables[LOOKS].extend(numbers)
        return self._looks[numbers]

    def _table_uploads(self) -> Iterable[Command]:
        for number, table in self._tables.items():
            (room, sent), data = self._sent.get(number, (0, None)), table.tobytes()
            if data != sent:
                rows = len(data) // (16 * TABLE_WIDTH) + 1
                if rows > room:
                    if room:
                        yield Free(number)
                    yield Create(number, (TABLE_WIDTH, room := 2 * rows), has_floats=True)
                area = Area(0, 0, TABLE_WIDTH, rows)
                yield Upload(number, area, data.ljust(16 * TABLE_WIDTH * rows, b"\0"))
                self._sent[number] = room, data
