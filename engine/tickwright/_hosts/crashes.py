"""Keeping the replay of a game that crashed in a window."""

import sys
import time
from pathlib import Path

from .._base.shell import command_line
from .._session.replay_writer import save_replay
from .._session.session import Session

_REPLAY = "tickwright_replay"


def replay_of(error: Exception) -> Path | None:
    """Where `save_crash` put it."""
    return vars(error).get(_REPLAY)


def save_crash(session: Session, error: Exception, folder: Path) -> None:
    """It speaks before the traceback, whose last line is the one that says what to do."""
    path = folder / "crashes" / f"crash-{time.strftime('%Y%m%d-%H%M%S')}.replay"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_replay(session, path)
    except OSError as problem:
        print(f"A replay of this crash could not be saved: {problem}\n", file=sys.stderr)
        return
    vars(error)[_REPLAY] = path
    print(
        f"A replay of this crash is in {path}\n"
        "It holds everything that was typed and every file that the game read, so share it with "
        "care.\nTo make a test of it, run this in the game's folder:\n"
        f"  {command_line('tickwright', 'replay', path, '--out', 'test_crash.py')}\n",
        file=sys.stderr,
    )
