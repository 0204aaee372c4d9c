"""The optional C modules. Each gives exactly what the Python beside it does, but sooner."""

import os
from contextlib import suppress
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from typing import Any

from .game_code import LIBRARY


def compiled(name: str) -> Any:
    """That module of the engine, or None if it was not built or is turned off."""
    if not os.environ.get("TICKWRIGHT_PURE_PYTHON"):
        with suppress(ImportError):
            return import_module(f"tickwright.{name}")
    return None


def built_speedups() -> list[str]:
    """The full names of those that this Python can import."""
    files = sorted(LIBRARY.rglob(f"*{(suffix := EXTENSION_SUFFIXES[0])}"))
    return [".".join(f.relative_to(LIBRARY.parent).parts).removesuffix(suffix) for f in files]
