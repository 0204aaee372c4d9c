"""Show a replay, verify it, film it, or make a test of its crash."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .._base.errors import UsageError
from .._base.shell import command_line
from .._project.replays import changes_since, may_differ_by_trigonometry, open_replay
from .._session.fast_forward import FastForward
from .._session.playback import DesyncError, Playback, Record
from .._storage.disks import MemoryDisk
from .._storage.journal import ForgivingJournal
from .options import check_output, write_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE")
    add("--verify", action="store_true", help="run it headless against its checkpoints")
    add("--gif", metavar="OUT", help="film its last minute")
    add("--out", metavar="TEST.py", help="shrink its crash to a pytest file")
    add("--game", type=Path, metavar="PATH", help="the game's folder or file, if you are not in it")


def run(options: argparse.Namespace) -> int:
    check_output(options.gif, "picture")
    if options.gif and options.gif.lower().endswith((".png", ".jpg", ".jpeg", ".mp4", ".webm")):
        raise UsageError(f"--gif writes a GIF, so {options.gif} should end in .gif.")
    check_output(options.out)
    if options.game and not os.path.exists(options.game):
        raise UsageError(f"There is no {options.game}.")
    record = open_replay(options.file, options.game)
    if record.is_cut_short:
        print(f"The recording was cut short; it goes to tick {record.last_tick}.")
    try:
        if options.verify and _is_from_a_browser(record):
            if status := _verify_as_a_browser(record, Path(options.file)):
                return status
        elif options.verify:
            _verify(record)
        if options.gif:
            from .._hosts.film import film

            with _playing(record, is_for_show=True) as run:
                write_output(options.gif, film(run.playback))
                _note_new_look(run.playback)
        if options.out:
            _write_test(record, Path(options.file), Path(os.path.abspath(options.out)))
            print(f"To see it fail, run: {command_line('pytest', options.out)}")
        if not (options.verify or options.gif or options.out):
            _show(record)
    except DesyncError as error:
        print(f"The run parts from its recording at tick {error.tick}: {error.how.rstrip('.')}.")
        changes = changes_since(record)
        print("\n".join(f"Since the recording, {change}." for change in changes) or _NO_CHANGE)
        if may_differ_by_trigonometry(record):
            print(f"{_TRIGONOMETRY}\n{_played_to_the_end(record)}")
        return 1
    return 0


_NO_CHANGE = (
    "The fingerprint is the same, so the game may not be deterministic: try `tickwright check`."
)
_TRIGONOMETRY = (
    "The likely cause is trigonometry: the replay is from another platform, where sin, cos and "
    "atan2 can differ in their last digit."
)


def _played_to_the_end(record: Record) -> str:
    playback = None
    try:
        playback = _forgiving(record)
        while playback and not playback.is_done:
            playback.step()
    except (Exception, SystemExit) as error:
        tick = playback.session.tick if playback else 0
        return f"Played on with the same input, it stops at tick {tick} with {error!r}."
    lacks = f", and the recorded {record.crash} did not happen" if record.crash else ""
    return f"It was played on to the end with the same input{lacks}."


@contextmanager
def _playing(record: Record, is_for_show: bool = False) -> Iterator[FastForward]:
    """A crash or an exit that the recording does not have becomes a DesyncError."""
    run = None
    try:
        forgiving = _forgiving(record) if is_for_show else None
        run = FastForward(lambda: forgiving or Playback(record, MemoryDisk(), MemoryDisk()))
        yield run
    except DesyncError:
        raise
    except (Exception, SystemExit) as error:
        playback = run.playback if run else None
        if playback and not playback.session.crash:  # It is not the game's.
            raise
        if not playback and isinstance(error, UsageError):
            raise
        tick = playback.session.tick if playback else 0
        verb = "exits" if isinstance(error, SystemExit) else "crashes"
        if (tick, type(error).__name__) != (record.last_tick, record.crash):
            raise DesyncError(tick, f"it {verb} with {error!r}") from None
        print(f"Verified: it {verb} at tick {tick} as recorded, with {error!r}.")


def _forgiving(record: Record) -> Playback | None:
    """For a game that has changed: it plays on past a bad checkpoint, and may ask new questions."""
    if not changes_since(record):
        return None
    journal = ForgivingJournal(record.answers())
    return Playback(record, MemoryDisk(), MemoryDisk(), journal=journal, is_strict=False)


def _note_new_look(playback: Playback) -> None:
    if playback.desynced_at and may_differ_by_trigonometry(playback.record):
        print(f"The run parts from its recording by tick {playback.desynced_at}. {_TRIGONOMETRY}")
        print("The same input was played on.")
    elif playback.desynced_at:
        print(
            f"The game has changed since the recording, and differs from it by tick "
            f"{playback.desynced_at}. The same input was played on. --verify lists the changes."
        )


def _is_from_a_browser(record: Record) -> bool:
    return (
        record.environment.get("platform", "").startswith("emscripten")
        and sys.platform != "emscripten"
    )


def _verify_as_a_browser(record: Record, file: Path) -> int:
    from .._packaging.web.verifying import verify_under_node

    print("It was recorded in a browser, so it is played on Pyodide under Node.", flush=True)
    status, said = verify_under_node(record, file)
    print(said, end="")
    return status


def _verify(record: Record) -> None:
    with _playing(record) as run:
        if changes_since(record):  # Any `draw` may now be wrong, so none is skipped.
            run.playback.run_to(record.last_tick)
        else:
            run.run()
        if record.crash:
            raise DesyncError(record.last_tick, f"the recorded {record.crash} does not happen")
        count = run.playback.checked
        print(f"Verified: {record.last_tick} ticks and {count} checkpoint{'s' * (count != 1)}.")


def _show(record: Record) -> None:
    from .._hosts.loop import Loop
    from .._hosts.window import drive, window_for

    forgiving = _forgiving(record)
    playback = forgiving or Playback(record, MemoryDisk(), MemoryDisk(), is_strict=False)
    try:
        with window_for(playback.session) as platform:
            drive(Loop(playback, platform, last_tick=record.last_tick).pump)
    finally:
        if forgiving:
            _note_new_look(playback)
    if playback.desynced_at and not forgiving:
        raise DesyncError(playback.desynced_at)


def _write_test(record: Record, replay: Path, out: Path) -> None:
    from .._testing.monkey.actions import actions_of
    from .._testing.monkey.concluding import finding_of
    from .._testing.monkey.findings import path_source, pytest_source
    from .._testing.monkey.moves import to_moves
    from .._testing.monkey.runs import Crash
    from .._testing.monkey.stages import Setup
    from .._testing.monkey.trials import Target, failure_from

    if record.crash in (None, "SystemExit"):
        raise UsageError(f"{replay} ends in no crash, so there is nothing to make a test of.")
    target, actions = Target.of(record.spec), actions_of(record.events(), record.last_tick)
    failure = failure_from(record.spec, actions, timeout=30)
    if failure is not None and failure.kind == record.crash:
        crash = Crash(failure, record.spec.seed, to_moves(actions), record.last_tick)
        finding = finding_of(Setup(target), crash)
        source = pytest_source(target, [finding], out.parent)
    else:
        _verify(record)
        print("The crash depends on what the game read, so the test plays a copy of the replay.")
        copy = out.with_suffix(".replay")
        if copy.resolve() != replay.resolve():
            check_output(str(copy))
            shutil.copyfile(replay, copy)
        places = (path_source(path, out.parent) for path in (copy, Path(target.folder)))
        source = (
            "from pathlib import Path\n\nfrom tickwright import Game\n\n\ndef test_no_crash():\n"
            "    Game.load_replay({}, game={})\n".format(*places)
        )
    write_output(str(out), source.encode())
