"""Marking a class: every test for every student, then a film of each game, then the files."""

import shutil
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ..._base.errors import UsageError
from ..._storage.atomic import write_atomically
from ..pytest import isolation
from . import portrait, trial
from .processes import Job, run_jobs
from .results import CLASS_FILES, Outcome, Student, Test, gradescope_json, marks_csv
from .sheet import contact_sheet
from .wording import tidied

_MARK = ".tickwright-marks"
"""In a folder of results, so that no other folder is written over."""


class Marking:
    def __init__(self, tests: Path, out: Path, seconds: float, workers: int) -> None:
        self._file, self._out, self._seconds, self._workers = (
            tests.absolute(),
            out,
            seconds,
            workers,
        )
        self._jobs: deque[Job] = deque()
        self._wanted: list[str] = []
        self.tests: list[Test] = []

    def mark(self, sources: dict[str, Path], progress: Callable[[int, int], None]) -> list[Student]:
        students = [Student(name, source.absolute()) for name, source in sources.items()]
        self._check_out()
        self._jobs.append(Job(trial.list_tests, (self._file,), self._seconds, self._listed))
        deque(run_jobs(self._jobs, 1))
        self._out.mkdir(parents=True, exist_ok=True)
        (self._out / _MARK).touch()
        for student in students:
            self._clear_folder(student)
            for test in self.tests:
                seconds = test.seconds or self._seconds
                args = student.source, student.name, self._wanted, self._file, test.id, seconds
                self._jobs.append(
                    Job(trial.run_test, args, seconds, partial(self._tested, student, test))
                )
        total = len(self._jobs) + len(students)
        progress(0, total)
        for done, _ in enumerate(run_jobs(self._jobs, self._workers), 1):
            progress(done, total)
        write_atomically(self._out / "marks.csv", marks_csv(self.tests, students))
        write_atomically(
            self._out / "index.html", contact_sheet(self._file.name, self.tests, students)
        )
        return students

    def _check_out(self) -> None:
        if self._out.exists() and not self._out.is_dir():
            raise UsageError(f"Can't write into {self._out}: it is a file.")
        for name in () if (self._out / _MARK).exists() else CLASS_FILES:
            if (self._out / name).exists():
                raise UsageError(f"{self._out / name} is not from `mark`. Name another folder.")

    def _clear_folder(self, student: Student) -> None:
        (folder := self._out / student.folder).mkdir(exist_ok=True)
        for pattern in ("picture.png", "film.gif", "failed-*.png"):
            for file in folder.glob(pattern):
                file.unlink()

    def _listed(self, folder: Path, report: dict[str, Any], status: int | None) -> None:
        problem = report.get("problem") if report else f"Its import failed. {trial.OPEN_INSIDE}"
        if problem:
            raise UsageError(f"Can't use the tests in {self._file.name}. {problem}")
        if not report["tests"]:
            raise UsageError(f"{self._file.name} has no test. A test's name begins with `test_`.")
        self.tests, self._wanted = [Test(**test) for test in report["tests"]], report["wanted"]

    def _tested(
        self, student: Student, test: Test, folder: Path, report: dict[str, Any], status: int | None
    ) -> None:
        problem = picture = None
        if not report.get("passed"):
            problem = _problem(folder, report, test.seconds or self._seconds, status)
            # A picture's comparison, if there is one, and else the first game's screen.
            shots = sorted(folder.glob("cache/d/tickwright/*/*.png"))
            if shot := min(shots, key=lambda file: file.name.startswith("game-"), default=None):
                picture = f"failed-{self.tests.index(test) + 1}.png"
                shutil.copyfile(shot, self._out / student.folder / picture)
            if report.get("is_loading"):
                student.note = min(filter(None, (student.note, problem)))
        student.outcomes[test] = Outcome(test.points if problem is None else 0, problem, picture)
        if report.get("game"):
            student.games[self.tests.index(test)] = report["game"]
        if len(student.outcomes) == len(self.tests):
            game = student.games[min(student.games)] if student.games else None
            args = student.source, student.name, self._wanted, game, self._seconds
            filmed = partial(self._filmed, student)
            self._jobs.appendleft(Job(portrait.take_portrait, args, self._seconds, filmed))

    def _filmed(
        self, student: Student, folder: Path, report: dict[str, Any], status: int | None
    ) -> None:
        student.pictures = [
            name for name in ("picture.png", "film.gif") if (folder / name).exists()
        ]
        for name in student.pictures:
            shutil.copyfile(folder / name, self._out / student.folder / name)
        student.remarks = [tidied(hint, report["root"]) for hint in report.get("hints", ())]
        if "problem" in report or not report.get("is_whole"):
            problem = _problem(folder, report, self._seconds, status)
            if not (student.pictures or student.points):
                student.note = student.note or problem
            elif all(problem != outcome.problem for outcome in student.outcomes.values()):
                student.remarks.append(f"While it was filmed: {problem}")
        results = gradescope_json(self.tests, student)
        write_atomically(self._out / student.folder / "results.json", results)


def _problem(folder: Path, report: dict[str, Any], seconds: float, status: int | None) -> str:
    root = report.get("root") or str(folder)
    if "problem" in report:
        return tidied(report["problem"] or "It failed, and gave no reason.", root)
    is_late, places = isolation.last_seen(folder)
    if is_late or status is None:
        story = f"Timed out: it did not finish in {seconds:g} seconds."
    else:
        story = f"Python itself ended, with status {status}, before the test was over."
    theirs = [place for place in places if place[0].startswith(root)]
    for file, line, _, text in (theirs or places)[-1:]:
        story += f" It was at {file if theirs else Path(file).name}, line {line}:\n    {text}"
    return tidied(story, root)
