"""Show a replay, verify it, film it, or make a test of its crash."""

import argparse
import os
import shutil
from pathlib import Path

from .._core.disks import MemoryDisk
from .._core.errors import UsageError
from .._game.fingerprint import differences
from .._game.folders import folder_of
from .._game.playback import PartedError, Playback, Record
from .._game.replay_reader import read_replay
from .options import check_new_output, check_output, write_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE")
    add("--verify", action="store_true", help="run it headless against its checkpoints")
    add("--gif", metavar="OUT", help="film its last minute")
    add("--out", metavar="TEST.py", help="shrink its crash to a pytest file")
    add("--game", type=Path, metavar="PATH", help="the game's folder or file, if you are not in it")


def run(options: argparse.Namespace) -> int:
    check_output(options.gif)
    check_new_output(options.out)
    if options.game and not os.path.exists(options.game):
        raise UsageError(f"There is no {options.game}.")
    record = read_replay(options.file, options.game)
    if record.is_cut_short:
        print(f"The recording was cut short; it goes to tick {record.last_tick}.")
    try:
        if options.verify:
            _verify(record)
        if options.gif:
            from .._tools.film import film

            write_output(options.gif, film(_playback(record)))
        if options.out:
            _write_test(record, Path(options.file), Path(os.path.abspath(options.out)))
        if not (options.verify or options.gif or options.out):
            from .._hosts.window import ReplayHost, in_window

            in_window(lambda: ReplayHost(_playback(record)))
    except PartedError as error:
        print(f"The run parts from its recording at tick {error.tick}: {error.how.rstrip('.')}.")
        changes = differences(record.environment, record.files, folder_of(record.recipe.scene))
        print("\n".join(f"Since the recording, {change}." for change in changes) or _NO_CHANGE)
        return 1
    return 0


_NO_CHANGE = (
    "The fingerprint is the same, so the game may not be deterministic: try `tickwright check`."
)


def _playback(record: Record) -> Playback:
    return Playback(record, MemoryDisk(), MemoryDisk())


def _verify(record: Record) -> None:
    playback = _playback(record)
    try:
        playback.run_to(record.last_tick)
    except PartedError:
        raise
    except Exception as error:
        if (playback.session.tick, type(error).__name__) != (record.last_tick, record.crash):
            raise PartedError(playback.session.tick, f"it crashes with {error!r}") from None
        print(f"Verified: it crashes at tick {record.last_tick} as recorded, with {error!r}.")
        return
    if record.crash:
        raise PartedError(record.last_tick, f"the recorded {record.crash} does not happen")
    print(f"Verified: {record.last_tick} ticks and {len(record.checkpoints)} checkpoints.")


def _write_test(record: Record, replay: Path, out: Path) -> None:
    from .._tools.actions import actions_of
    from .._tools.findings import path_source, pytest_source
    from .._tools.monkey import shrink_in_worker
    from .._tools.trials import Target, try_out

    if record.crash is None:
        raise UsageError(f"{replay} ends in no crash, so there is nothing to make a test of.")
    target, actions = Target.of(record.recipe), actions_of(record.log, record.last_tick)
    failure = try_out(record.recipe, lambda game: actions, patience=30).failure
    if failure is not None and failure.kind == record.crash:
        finding = shrink_in_worker(target, record.recipe.seed, failure, actions)
        source = pytest_source(target, [finding], out.parent)
    else:
        _verify(record)
        print("The crash depends on what the game read, so the test plays a copy of the replay.")
        copy = out.with_suffix(".replay")
        if copy.resolve() != replay.resolve():
            check_new_output(str(copy))
            shutil.copyfile(replay, copy)
        places = (path_source(path, out.parent) for path in (copy, Path(target.folder)))
        source = (
            "from pathlib import Path\n\nfrom tickwright import Game\n\n\ndef test_no_crash():\n"
            "    Game.load_replay({}, game={})\n".format(*places)
        )
    write_output(str(out), source.encode())
    print(f"To see it fail, run: pytest {os.path.relpath(out)}")
