"""Run a pytest file against each student's folder, and write the marks."""

import argparse
import math
import sys
from importlib.util import find_spec
from pathlib import Path

from .._base.errors import UsageError, unknown
from .options import count, seconds
from .progress import clear_progress, show_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("tests", type=Path, metavar="TESTS.py", help="tests that use the `submission` fixture")
    add("submissions", type=Path, metavar="SUBMISSIONS", help="with a folder for each student")
    add("--out", type=Path, default=Path("marks"), metavar="DIR", help="for the results (marks)")
    add("--seconds", type=seconds, default=10, metavar="N", help="the deadline of each test (10)")
    add("--jobs", type=count, metavar="N", help="tests to run at once (one for each core)")


def run(options: argparse.Namespace) -> int:
    if not find_spec("pytest"):
        raise UsageError("mark needs pytest: pip install pytest")
    from .._testing.marking.marking import Marking
    from .._testing.marking.processes import cores
    from .._testing.marking.results import number
    from .._testing.marking.submissions import find_submissions

    tests, out = options.tests, options.out
    if not tests.is_file():
        raise UsageError(unknown("file of tests", str(tests), map(str, tests.parent.glob("*.py"))))
    if not 0 < options.seconds <= 86400:
        raise UsageError("--seconds is above 0, and a day at most.")
    sources, others = find_submissions(options.submissions, out)
    if others:
        print(f"Left out, as neither folders nor ZIP files: {', '.join(others)}", file=sys.stderr)
    marking = Marking(tests, out, options.seconds, options.jobs or cores())
    try:
        students = marking.mark(sources, lambda n, of: show_progress(n / of, f"{n:,} of {of:,}"))
    except OSError as error:
        raise UsageError(f"Can't write {error.filename or out}: {error.strerror}.") from None
    finally:
        clear_progress()
    for student in students:
        if student.note:
            print(f"{student.name}: {student.note.splitlines()[0].rstrip(':')}")
    for test in marking.tests:
        if len(students) > 1 and all(student.outcomes[test].problem for student in students):
            print(f"No one passed {test.name}. See whether the test itself is right.")
    most = math.fsum(test.points for test in marking.tests)
    mean = math.fsum(student.points for student in students) / len(students)
    print(
        f"Marked {len(students):,}, with a mean of {number(round(mean, 1))} out of {number(most)}."
    )
    print(f"The marks are in {out / 'marks.csv'}. To see the games, open {out / 'index.html'}")
    return 0
