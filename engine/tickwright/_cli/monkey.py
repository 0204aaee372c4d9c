"""Hunt for crashes and hangs, or for a way to win, and write a pytest file."""

import argparse
from collections.abc import Callable
from pathlib import Path

from .._base.errors import UsageError
from .._base.shell import command_line
from .options import (
    add_scene_arguments,
    check_output,
    chosen_scene,
    count,
    seconds,
    unused_name,
)
from .progress import clear_progress, show_progress


def _line_of_text(text: str) -> str:
    if not text.strip() or len(text.splitlines()) > 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a line of text, or a part of one")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add("--goal", type=_line_of_text, metavar="TEXT", help="find a way to get this on the screen")
    add("--seconds", type=seconds, metavar="N", help="how long to hunt (10, or 60 for a goal)")
    add("--ticks", type=count, metavar="N", help="hunt for this many ticks instead")
    add("--seed", type=count, default=0, metavar="N", help="another seed plays other games")
    add("--out", metavar="TEST.py", help="where to write the test (test_monkey.py, test_goal.py)")


def run(options: argparse.Namespace) -> int:
    from .._testing.monkey.search import hunt

    def progress(fraction: float, ticks: int, crashes: int) -> None:
        finishing = ", finishing" if fraction == 1 else ""
        show_progress(fraction, f"{ticks:,} ticks, {crashes} found{finishing}")

    check_output(options.out)
    scene, args, _, _ = chosen_scene(options)
    try:
        result = hunt(
            scene,
            *args,
            goal=options.goal,
            seconds=options.seconds,
            ticks=options.ticks,
            seed=options.seed,
            progress=progress,
        )
    finally:
        clear_progress()
    findings, route = result.findings, result.route
    for finding in findings:
        _say(finding)
    played = f"Played {result.ticks:,} ticks in {result.runs:,} games"
    if route:
        crashes = f", and {len(findings)} that fail" if findings else ""
        _say(f"{played}, and found a way to {options.goal!r}{crashes}.")
        _say(f"It takes {len(route.actions):,} actions and {route.ticks:,} ticks.")
    else:
        _say(f"{played}, and found {len(findings) or 'nothing'}.\n{result.reach}")
    if options.goal and not route:
        _say(f"It found no way to {options.goal!r}. There may still be one: try more --seconds.")
    if not (findings or route):
        return 1 if options.goal else 0
    out = options.out or unused_name("test_goal" if route else "test_monkey", ".py")
    _write(result.write_test, out)
    if route:
        replay = unused_name(str(Path(out).with_suffix("")), ".replay")
        _write(result.write_replay, replay)
        _say(f"To watch it, run: {command_line('tickwright', 'replay', replay)}")
        _say(f"To test it, run: {command_line('pytest', out)}")
    elif any(finding.is_repeatable for finding in findings):
        _say(f"To see them fail, run: {command_line('pytest', out)}")
    else:
        _say(f"What was played is in {out}.")
    return 1 if findings else 0


def _say(text: object) -> None:
    print(str(text).encode(errors="backslashreplace").decode())


def _write(write: Callable[[str], None], path: str) -> None:
    try:
        write(path)
    except OSError as error:
        raise UsageError(f"Can't write {path}: {error.strerror}.") from None
