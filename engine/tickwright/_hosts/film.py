"""Filming a game as a GIF."""

import io
from collections.abc import Iterable, Iterator
from functools import reduce

from PIL import Image, ImageChops

from .._base.ticks import TICKS_PER_SECOND
from .._frame.frame import Frame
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
    return gif(_frames(playback), TICKS_A_PICTURE, MAX_WIDTH)


def _frames(playback: Playback) -> Iterator[Frame]:
    last_good = playback.record.last_tick - (playback.record.crash is not None)
    playback.run_to(playback.record.last_tick - MAX_TICKS)
    while True:
        goal = min(playback.session.tick + TICKS_A_PICTURE, last_good)
        playback.run_to(goal)
        yield playback.session.frame
        if goal == last_good or playback.is_done:
            return


def gif(frames: Iterable[Frame], stride: int, max_width: int) -> bytes:
    """Of at least one frame. They are `stride` ticks apart."""

    def pictures() -> Iterator[Image.Image]:
        renderer, size, shown = SoftwareRenderer(), None, None
        for frame in frames:
            zoom = min(1, max_width / frame.size[0])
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

    reel, output, duration = pictures(), io.BytesIO(), stride * 1000 // TICKS_PER_SECOND
    next(reel).save(output, "GIF", save_all=True, append_images=reel, duration=duration, loop=0)
    return output.getvalue()
