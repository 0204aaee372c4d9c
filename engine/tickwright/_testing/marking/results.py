"""A class's marks, and the files that other programs take them in."""

import csv
import io
import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

CLASS_FILES = ("marks.csv", "index.html")
# A formula; or what would be taken for a number, a date, a time or a truth, and be written anew.
_NOT_TEXT = re.compile(
    r"""\s*[=+\-@＝＋－＠].* | [\t\r\n'].* | true | false
    | (?![1-9]\d{0,10}$) [\s$€£(.,]* \d [\d\s.,:/%)-]* (e[+-]?\d+ | [ap]m)?
    | \d* [\s/-]* (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) [a-z]{0,6} [\s/,-]* \d [\d\s/,-]*
    | \d+ [\s/-]* (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) [a-z]{0,6}""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


class Test(NamedTuple):
    id: str
    name: str
    about: str
    """Its docstring."""
    points: float
    seconds: float | None


class Outcome(NamedTuple):
    points: float
    problem: str | None
    """None if it passed."""
    picture: str | None = None
    """The name of a file in the student's folder of results: the game as the test left it."""


@dataclass
class Student:
    name: str
    source: Path
    outcomes: dict[Test, Outcome] = field(default_factory=dict)
    note: str = ""
    """Why the submission is missing or can't be loaded."""
    games: dict[int, Any] = field(default_factory=dict)
    """The file and the arguments that each test played, by its number."""
    pictures: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What came up while it was filmed."""

    @property
    def folder(self) -> str:
        """The name of their folder of results, which can't be that of one of the class's files."""
        is_taken = self.name.casefold().rstrip("_") in CLASS_FILES
        return f"{self.name}_" if is_taken else self.name

    @property
    def points(self) -> float:
        return math.fsum(outcome.points for outcome in self.outcomes.values())


def number(points: float) -> str:
    return f"{points:.10g}"


def marks_csv(tests: list[Test], students: list[Student]) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["name", "points", *(_as_text(test.name) for test in tests), "note"])
    for student in students:
        points = [student.points, *(student.outcomes[test].points for test in tests)]
        note = _as_text(" ".join(student.note.split()))
        writer.writerow([_as_text(student.name), *map(number, points), note])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8.


def _as_text(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def gradescope_json(tests: list[Test], student: Student) -> bytes:
    entries = [
        {
            "name": test.name,
            "score": (outcome := student.outcomes[test]).points,
            "max_score": test.points,
            "status": "passed" if outcome.problem is None else "failed",
            "output": "\n\n".join(filter(None, (test.about, outcome.problem))),
            "output_format": "text",
        }
        for test in tests
    ]
    output = "\n\n".join(filter(None, (student.note, *student.remarks)))
    results = {"score": student.points, "output": output, "output_format": "text", "tests": entries}
    return json.dumps(results, indent=2).encode()
