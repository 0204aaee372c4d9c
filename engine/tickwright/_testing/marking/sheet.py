"""The contact sheet: one page with every student's game and failures. It needs no script."""

import math
import os
from html import escape
from pathlib import Path
from urllib.parse import quote

from .results import Outcome, Student, Test, number

_POLICY = "default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'"
_CAPTIONS = {"picture.png": "Picture", "film.gif": "Film"}


def contact_sheet(title: str, tests: list[Test], students: list[Student]) -> bytes:
    most = math.fsum(test.points for test in tests)
    mean = math.fsum(student.points for student in students) / len(students)
    style = Path(__file__).with_name("sheet.css").read_text("utf-8")
    rows = "".join(_test_row(test, students) for test in tests)
    cards = "\n".join(_card(student, tests, most) for student in students)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>Marks: {escape(title)}</title>
<style>{style}</style>
<header>
<h1>{escape(title)}</h1>
<p>Students: {len(students)} · Mean: {number(round(mean, 1))} of {number(most)} points ·
<a href="marks.csv">marks.csv</a></p>
<table><tr><th>Test<th>Points<th colspan="2">Passed{rows}</table>
</header>
<main>
{cards}
</main>
</html>
""".encode(errors="replace")


def _test_row(test: Test, students: list[Student]) -> str:
    passed = sum(student.outcomes[test].problem is None for student in students)
    return (
        f"\n<tr><td>{_label(test)}<td>{number(test.points)}<td>{passed}"
        f'<td><meter max="{len(students)}" value="{passed}"></meter>'
    )


def _label(test: Test) -> str:
    return f"<code>{escape(test.name)}</code> <span>{escape(test.about)}</span>"


def _card(student: Student, tests: list[Test], most: float) -> str:
    failures: dict[str, list[Test]] = {}  # One crash often fails every test.
    for test in tests:
        if (problem := student.outcomes[test].problem) is not None:
            failures.setdefault(problem, []).append(test)
    grade = "some" if student.points and failures else "none" if failures else "all"
    figures = "".join(_figure(student, file, _CAPTIONS[file]) for file in student.pictures)
    dots = "".join(_dot(test, student.outcomes[test]) for test in tests)
    parts = [_failure(student, problem, failed) for problem, failed in failures.items()]
    remarks = [*([student.note] if student.note not in failures else []), *student.remarks]
    parts += [f'<pre class="remark">{escape(remark)}</pre>' for remark in remarks if remark]
    return (
        f'<article class="{grade}"><h2><bdi>{escape(student.name)}</bdi>'
        f"<b>{number(student.points)} / {number(most)}</b></h2>"
        f'<div class="pictures">{figures or "<p>No picture: the game did not get to draw.</p>"}</div>'
        f'<p class="dots">{dots}</p>{"".join(parts)}</article>'
    )


def _dot(test: Test, outcome: Outcome) -> str:
    kind, sign = ("passed", "✓") if outcome.problem is None else ("failed", "✗")
    return f'<i class="{kind}" title="{escape(test.name)}: {kind}">{sign}</i>'


def _failure(student: Student, problem: str, tests: list[Test]) -> str:
    is_all = len(tests) == len(student.outcomes) > 1
    labels = "Every test" if is_all else "<br>".join(map(_label, tests))
    file = student.outcomes[tests[0]].picture if student.pictures else None
    link = f'<a href="{_address(student, file)}">The screen at that moment</a>' if file else ""
    return f"<section><h3>{labels}</h3><pre>{escape(problem)}</pre>{link}</section>"


def _figure(student: Student, file: str, caption: str) -> str:
    address = _address(student, file)
    return (
        f'<figure><a href="{address}"><img src="{address}" loading="lazy" '
        f'alt="{caption} of the game by {escape(student.name)}"></a>'
        f"<figcaption>{caption}</figcaption></figure>"
    )


def _address(student: Student, file: str) -> str:
    return f"{quote(os.fsencode(student.folder), safe='')}/{file}"
