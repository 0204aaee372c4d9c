"""Hunt for crashes and hangs, and write them as a pytest file."""

import argparse

from .._base.errors import UsageError
from .options import (
    add_scene_arguments,
    check_output,
    chosen_scene,
    count,
    seconds,
    unused_name,
)
from .progress import clear_progress, show_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add("--seconds", type=seconds, default=10, metavar="N", help="how long to hunt (10)")
    add("--ticks", type=count, metavar="N", help="hunt for this many ticks instead")
    add("--seed", type=count, default=0, metavar="N", help="another seed plays other games")
    add("--out", metavar="TEST.py", help="where to write the test (test_monkey.py)")


def run(options: argparse.Namespace) -> int:
    from .._testing.monkey.search import hunt

    def progress(fraction: float, ticks: int, crashes: int) -> None:
        shrinking = ", shrinking" if fraction == 1 and crashes else ""
        show_progress(fraction, f"{ticks:,} ticks, {crashes} found{shrinking}")

    check_output(options.out)
    scene, args, _, _ = chosen_scene(options)
    try:
        result = hunt(
            scene,
            *args,
            seconds=options.seconds,
            ticks=options.ticks,
            seed=options.seed,
            progress=progress,
        )
    finally:
        clear_progress()
    for finding in result.findings:
        print(str(finding).encode(errors="backslashreplace").decode())
    found = len(result.findings) or "nothing"
    print(f"Played {result.ticks:,} ticks in {result.runs:,} games, and found {found}.")
    if not result.findings:
        return 0
    out = options.out or unused_name("test_monkey", ".py")
    try:
        result.write_test(out)
    except OSError as error:
        raise UsageError(f"Can't write {out}: {error.strerror}.") from None
    fails = any(finding.is_repeatable for finding in result.findings)
    print(f"To see them fail, run: pytest {out}" if fails else f"What was played is in {out}.")
    return 1
