"""The jobs that run pytest: listing the tests, and running one of them for one student."""

import ast
import json
import math
import os
import re
import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from ..._base.errors import UsageError
from ..._base.game_code import is_game_file
from ..._game.game import session_of
from ..._project.folders import file_of
from ..._project.importing import capturing_runs
from ..._storage.files import read_python
from ..pytest import isolation, plugin
from .processes import report
from .submissions import copy_submission
from .wording import comparison, explain, is_loading

OPEN_INSIDE = 'Open a student\'s work inside a test, as in make_game(submission / "snake.py").'


def _run_pytest(folder: Path, tests: Path, own: object) -> int:
    # A course's `addopts` may ask for workers, coverage or reports, which are not for these runs.
    options = ["-o", "addopts=", "-o", f"cache_dir={folder / 'cache'}", "-p", "no:faulthandler"]
    options += ["--capture=no", "--tb=no", "--no-header", "--no-summary"]
    options += ["-W", "ignore::pytest.PytestAssertRewriteWarning", f"--basetemp={folder / 'tmp'}"]
    os.environ.pop("PYTEST_ADDOPTS", None)
    return pytest.main([str(tests), *options], plugins=[own])


def list_tests(folder: Path, tests: Path) -> None:
    lister = _Lister()
    with open(folder / "errors", "w", encoding="utf-8") as sys.stderr:
        status = _run_pytest(folder, tests, lister)
    if status and not lister.problem:
        lister.problem = (folder / "errors").read_text("utf-8").strip()
    report(folder, tests=lister.tests, wanted=sorted(lister.wanted), problem=lister.problem)


class _Lister:
    def __init__(self) -> None:
        self.tests: list[dict[str, Any]] = []
        self.wanted: set[str] = set()
        self.problem = ""
        self._known_modules = set(sys.modules)

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            self.problem = f"{type(error).__name__}: {error}"
            if isinstance(error, ImportError):
                self.problem += f". {OPEN_INSIDE}"

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.tests = [self._described(item) for item in session.items]
        modules = [
            module for name, module in sys.modules.items() if name not in self._known_modules
        ]
        for file in filter(None, (vars(module).get("__file__") for module in modules)):
            if file.endswith(".py") and is_game_file(file):
                self.wanted.update(_names_in(ast.parse(read_python(file))))
        return True

    def _described(self, item: pytest.Item) -> dict[str, Any]:
        mark, deadline = (item.get_closest_marker(name) for name in ("points", isolation.MARK))
        given = [*mark.args, *mark.kwargs.values()] if mark else [1]
        if len(given) != 1 or type(given[0]) not in (int, float) or not 0 <= given[0] < math.inf:
            self.problem = f"{item.name} needs a number of points, as in @pytest.mark.points(2)."
            given = [0]
        about = item.function.__doc__ if isinstance(item, pytest.Function) else ""
        return {
            "id": item.nodeid,
            "name": item.nodeid.partition("::")[2],
            "about": " ".join((about or "").split()),
            "points": given[0],
            "seconds": deadline and isolation.deadline_of(deadline),
        }


def _names_in(tree: ast.Module) -> Generator[str, None, None]:
    """Whatever might name a student's file or folder."""
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)) if len(text) < 200 and "\0" not in text:
                yield from filter(None, re.split(r"[/\\:]", text))
            case ast.alias(name) | ast.ImportFrom(str(name)):
                yield from (f"{part}.py" for part in name.split("."))


def open_submission(folder: Path, source: Path, name: str, wanted: list[str]) -> Path | None:
    """The student's folder in a new copy, or None after reporting why there is none."""
    try:
        root = copy_submission(source, folder / "copy" / name, wanted)
    except UsageError as error:
        report(folder, problem=str(error), is_loading=True)
        return None
    report(folder, root=str(root))
    return root


def enter(root: Path) -> None:
    """Stand in the student's folder, where their `helpers.py` comes before the course's."""
    os.chdir(root)
    sys.path.insert(0, str(root))
    for file in root.glob("*.py"):
        if is_game_file(getattr(sys.modules.get(file.stem), "__file__", None) or "<>"):
            del sys.modules[file.stem]


def run_test(
    folder: Path, source: Path, name: str, wanted: list[str], tests: Path, test: str, seconds: float
) -> None:
    if root := open_submission(folder, source, name, wanted):
        _run_pytest(folder, tests, _Runner(folder, root, test, seconds))


class _Runner:
    def __init__(self, folder: Path, root: Path, test: str, seconds: float) -> None:
        self._folder, self._root, self._test, self._seconds = folder, root, test, seconds
        self._compared = ""
        self._result: dict[str, Any] = {"root": str(root)}

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[isolation.IS_CHILD], config.stash[plugin.SUBMISSION] = True, self._root

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if item.nodeid == self._test][:1]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, Any, None]:
        enter(self._root)
        with isolation.deadline(self._folder, self._seconds), capturing_runs():
            yield
        report(self._folder, **self._result, passed="problem" not in self._result)
        os._exit(0)  # The rest is tidying up, and reports that no one reads.

    @pytest.hookimpl(tryfirst=True)
    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._compared = comparison(op, left, right)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        for game in item.stash.get(plugin.GAMES, [])[:1]:
            spec = session_of(game).spec
            with suppress(ValueError):  # The scene may be the test's own.
                file = (file_of(spec.scene) or Path()).relative_to(self._root)
                self._result["game"] = f"{file}:{spec.scene.__name__}", json.loads(spec.args_json)
        outcome = yield
        if not outcome.passed and "problem" not in self._result:
            error = call.excinfo.value if call.excinfo else AssertionError(str(outcome.longrepr))
            is_skipped = isinstance(error, pytest.skip.Exception)
            told = f"Skipped: {error}" if is_skipped else explain(error, self._root, self._compared)
            self._result.update(problem=told, is_loading=is_loading(error))
        return outcome
