"""Joining the layers of a sheet that was exported with them apart."""

from collections.abc import Mapping, Sequence

from ..._assets.images import rgba_of
from ..._assets.library import FolderAssets
from ..._frame.images import Bitmap, Image
from .frames import Cel

MAX_PIXELS = 2**25


def add_joined(assets: FolderAssets, sheet: str, stacks: Mapping[str, Sequence[Cel]]) -> None:
    """Make an image of each name from its cels, which lie in the image `sheet`."""
    from PIL import Image as Pillow

    sizes = {name: _whole_size(cels[0]) for name, cels in stacks.items()}
    if sum(width * height for width, height in sizes.values()) > MAX_PIXELS:
        raise ValueError("its layers are too large to join. Export it without --split-layers")
    bitmap = assets.image(sheet).bitmap
    source = Pillow.frombytes("RGBA", bitmap.size, rgba_of(bitmap))
    for name, cels in stacks.items():
        joined = Pillow.new("RGBA", sizes[name])
        for cel in cels:
            (x, y, width, height), (left, top, *_) = cel.area, cel.placing or (0, 0)
            joined.alpha_composite(source.crop((x, y, x + width, y + height)), (left, top))
        assets.game.add(name, Image.of(Bitmap(name, joined.size, joined.tobytes())))


def _whole_size(cel: Cel) -> tuple[int, int]:
    return (cel.placing[2], cel.placing[3]) if cel.placing else cel.area.size
