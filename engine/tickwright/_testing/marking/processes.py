"""Running jobs on all cores, each in a fresh process with a folder of its own and a deadline."""

import json
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

from ..pytest.isolation import START_SECONDS


class Job(NamedTuple):
    work: Callable[..., None]
    """It is given its folder, then the arguments, and answers by `report`."""
    args: tuple[Any, ...]
    seconds: float
    on_done: Callable[[Path, dict[str, Any], int | None], None]
    """It is given the folder, the last report, and the exit status or None for a process killed."""


def report(folder: Path, **fields: Any) -> None:
    """In a file, since the process may end at any moment."""
    (folder / "report.new").write_text(json.dumps(fields))
    os.replace(folder / "report.new", folder / "report")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(jobs: deque[Job], workers: int) -> Iterator[None]:
    """Yields as each one ends. More may be added meanwhile."""
    # A copy of a process that has only imported pytest and the engine is fresh, and much sooner there.
    context: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
    context.set_forkserver_preload([f"{__package__}.preload"])
    running: dict[int, tuple[Any, Job, Path, float]] = {}
    try:
        while jobs or running:
            while jobs and len(running) < workers:
                job, folder = jobs.popleft(), Path(tempfile.mkdtemp(prefix="tickwright-")).resolve()
                process = context.Process(target=_main, args=(job.work, folder, job.args))
                process.start()
                deadline = time.monotonic() + job.seconds + START_SECONDS
                running[process.sentinel] = process, job, folder, deadline
            ended = wait(list(running), timeout=1)
            for sentinel, (process, job, folder, deadline) in list(running.items()):
                if sentinel in ended or time.monotonic() > deadline:
                    status = _end(process, sentinel in ended)
                    file = folder / "report"
                    job.on_done(
                        folder, json.loads(file.read_text()) if file.exists() else {}, status
                    )
                    shutil.rmtree(running.pop(sentinel)[2], ignore_errors=True)
                    yield
    finally:
        for process, _, folder, _ in running.values():
            _end(process, False)
            shutil.rmtree(folder, ignore_errors=True)


def _end(process: Any, has_ended: bool) -> int | None:
    if hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # With whatever the student's code started.
    if not has_ended:
        process.kill()
    process.join()
    return int(process.exitcode) if has_ended else None


def _main(work: Callable[..., None], folder: Path, args: tuple[Any, ...]) -> None:
    if hasattr(os, "setsid"):
        os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # A game may print without end.
    os.dup2(nowhere, 2)
    (scratch := folder / "scratch").mkdir()
    tempfile.tempdir = str(scratch)
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    os.environ.update(XDG_DATA_HOME=str(scratch), WIN_PD_OVERRIDE_LOCAL_APPDATA=str(scratch))
    try:
        work(folder, *args)
    except Exception as error:
        report(folder, problem=f"{type(error).__name__}: {error}")
    os._exit(0)  # A thread that the game left running must not hold it up.
