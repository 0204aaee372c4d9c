"""Keeping the garbage collector from work that would find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    if was_enabled := gc.isenabled():  # Or else another thread's pause could end in between.
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def made_to_last() -> Iterator[None]:
    """For imports: all that they make is kept, so walking it would only slow the start."""
    with collector_paused():
        yield
        if not gc.get_freeze_count():  # The pair moves everything to the oldest generation, unseen.
            gc.freeze()
            gc.unfreeze()
