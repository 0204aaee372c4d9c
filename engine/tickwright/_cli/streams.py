"""The standard streams, which differ from one system to the next."""

import errno
import io
import os
import stat
import sys


def prepare_streams() -> None:
    """No letter may end a command. Windows would give a pipe a code page that lacks most."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_own = stream in (sys.__stdout__, sys.__stderr__)
            if sys.platform == "win32" and is_own and "PYTHONIOENCODING" not in os.environ:
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
            elif stream.errors in ("strict", "surrogateescape"):
                stream.reconfigure(errors="backslashreplace")


def is_closed_pipe(error: Exception) -> bool:
    """Whether the reader has gone, as after `| head`. Windows calls that an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        is_invalid = error.args == (errno.EINVAL, os.strerror(errno.EINVAL))
        if is_invalid and sys.stdout and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode):
            return True
    return isinstance(error, BrokenPipeError)


def drop_output() -> None:
    """Keep Python from complaining of a closed pipe at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
