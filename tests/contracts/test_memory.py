"""A renderer lets go of a frame by itself, with no wait for the garbage collector."""

import gc

from random_frames import EVERYTHING, SIZE, random_frames, write_map
from tickwright._base.garbage import collector_paused


def test_drawing_leaves_no_reference_cycle(renderer, tmp_path):
    path = write_map(tmp_path, 1)
    frames = [
        f for count in (8, 130) for f in random_frames(EVERYTHING, count, frames=3, path=path)
    ]
    for _ in range(2):  # The first round imports, which does leave some.
        gc.collect()
        with collector_paused():
            for frame in frames:
                renderer.draw(frame, SIZE)
            found = gc.collect()
    assert found == 0
