"""A progress bar on standard error, where that is a terminal."""

import sys

WIDTH = 30


def show_progress(fraction: float, note: str) -> None:
    if sys.stderr.isatty():
        filled = round(fraction * WIDTH)
        bar = "#" * filled + "-" * (WIDTH - filled)
        print(f"\r[{bar}] {fraction:4.0%}  {note}".ljust(76), end="", file=sys.stderr, flush=True)


def clear_progress() -> None:
    if sys.stderr.isatty():
        print("\r" + " " * 76 + "\r", end="", file=sys.stderr, flush=True)
