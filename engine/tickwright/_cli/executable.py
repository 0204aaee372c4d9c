"""The start of a bundled game, whose player may have no terminal."""

import os
import stat
import sys
import textwrap
import traceback
from contextlib import suppress
from typing import Any

from .._base.errors import UsageError
from .._hosts.crashes import replay_of
from .main import main

_FLAGS = "[--seed N] [--record FILE] [--ticks N] [--headless] [--screenshot PNG] [--text]"
_MAX_LINES = 14


def play_bundled(target: str, args: list[Any], seed: int | None) -> int:
    """It takes the flags of `play`."""
    given = set(sys.argv[1:])
    wants_help = bool(given & {"-h", "--help"})
    has_new_console = (wants_help or "--text" in given) and _open_console()
    if wants_help:
        print(f"usage: {os.path.basename(sys.argv[0])} {_FLAGS} [ARG ...]")
        status = 0
    else:
        command = ["play", target, *([] if seed is None else ["--seed", str(seed)]), *sys.argv[1:]]
        is_told = given & {"--headless", "--text"} or _is_anyone_reading()
        status = main(command, args) if is_told else main(command, args, _show_failure)
    if has_new_console:
        with suppress(EOFError, KeyboardInterrupt):
            input("\nPress Enter to close.")
    return status


def _open_console() -> bool:
    """Windows gives a windowed program none. Its shell goes on reading, so that one can't be shared."""
    if sys.platform == "win32" and not (sys.stdin and sys.stdout):
        import ctypes

        ctypes.windll.kernel32.AllocConsole()
        screen = open("CONOUT$", "w", encoding="utf-8", buffering=1)  # noqa: SIM115
        sys.stdin = sys.stdin or open("CONIN$", encoding="utf-8")  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or screen, sys.stderr or screen
        return sys.stdin.isatty()
    return False


def _is_anyone_reading() -> bool:
    """On Windows, no shell waits for a windowed program."""
    if sys.platform == "win32" or sys.stderr is None:
        return False
    mode = os.fstat(sys.stderr.fileno()).st_mode
    return sys.stderr.isatty() or stat.S_ISFIFO(mode) or stat.S_ISREG(mode)


def failure_message(error: Exception) -> str:
    if isinstance(error, UsageError):
        return str(error)
    lines = "".join(traceback.format_exception(error)).splitlines()[-_MAX_LINES:]
    message = "\n".join(textwrap.fill(line, 100, max_lines=4) for line in lines)
    if replay := replay_of(error):
        message += f"\n\nA replay of this crash is in\n{replay}\nIt holds all that you typed."
    return f"The game has crashed.\n\n{message}"


def _show_failure(error: Exception) -> None:
    from .._platform.sdl.display import show_error

    name = os.path.splitext(os.path.basename(sys.argv[0]))[0]
    show_error(name, failure_message(error))
