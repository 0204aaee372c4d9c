"""Interrupting a tick that never ends."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Hang(BaseException):
    """Not an Exception, so that a game's own `except Exception` can't swallow it."""


@contextmanager
def watchdog(progress: Callable[[], object], seconds: float) -> Iterator[None]:
    """Raise Hang in this thread whenever `progress()` stays the same for that long.

    A signal would work only in the main thread, and only on Unix.
    """
    thread = ctypes.c_ulong(threading.get_ident())
    finished, lock = threading.Event(), threading.Lock()

    def watch() -> None:
        seen, since = progress(), time.monotonic()
        while not finished.wait(min(seconds / 5, threading.TIMEOUT_MAX)):
            if (now := progress()) != seen:
                seen, since = now, time.monotonic()
            elif time.monotonic() - since > seconds:
                with lock:
                    if not finished.is_set():
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Hang))
                since = time.monotonic()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        with lock:
            finished.set()
        watcher.join()  # A process may fork only while it has no other thread.
