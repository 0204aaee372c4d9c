"""Filming a replay as a GIF."""

import io
from collections.abc import Iterator
from functools import reduce
from typing import Any

from .._base.errors import UsageError
from .._render.software.pictures import rgb_bytes
from .._render.software.renderer import SoftwareRenderer
from .._session.playback import Playback

TICKS_A_PICTURE = 3
"""A GIF counts in hundredths of a second, and this is the shortest stride that is a whole number."""
MAX_TICKS = 60 * 60
MAX_WIDTH = 800
_CLEAR = 255
_UNSEEN = 4
"""A change of a colour that is smaller than the steps of a palette."""


def film(playback: Playback) -> bytes:
    """The last minute at most: Pillow holds every picture in memory."""
    try:
        from PIL import Image, ImageChops
    except ImportError:
        raise UsageError("--gif needs Pillow: pip install pillow") from None

    def pictures() -> Iterator[Any]:
        renderer, size, shown = SoftwareRenderer(), None, None
        playback.run_to(playback.record.last_tick - MAX_TICKS)
        while size is None or not playback.is_done:
            goal = min(playback.session.tick + TICKS_A_PICTURE, last_good)
            playback.run_to(goal)
            frame = playback.session.frame
            zoom = min(1, MAX_WIDTH / frame.size[0])
            size = size or (round(frame.size[0] * zoom), max(1, round(frame.size[1] * zoom)))
            data = rgb_bytes(renderer.screenshot(frame, size))
            picture = Image.frombytes("RGB", size, data)
            indexed = picture.quantize(_CLEAR, Image.Quantize.FASTOCTREE)
            if shown:  # What has not changed is left clear, which takes almost no room.
                change = reduce(ImageChops.lighter, ImageChops.difference(picture, shown).split())
                is_same = change.point(lambda level: 255 if level <= _UNSEEN else 0)
                indexed.putpalette(bytes(indexed.getpalette() or ()).ljust(768, b"\0"))
                indexed.paste(_CLEAR, mask=is_same)
                indexed.info["transparency"] = _CLEAR
                picture.paste(shown, mask=is_same)
            shown = picture
            yield indexed
            if goal == last_good:
                return

    last_good = playback.record.last_tick - (playback.record.crash is not None)
    reel, output = pictures(), io.BytesIO()
    next(reel).save(output, "GIF", save_all=True, append_images=reel, duration=50, loop=0)
    return output.getvalue()
