"""Keeping the garbage collector from work that would find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """As for imports: all that they make is kept, and walking it again and again slows the start."""
    if was_enabled := gc.isenabled():  # Or else another thread's pause could end in between.
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
