"""Running one test in a fresh process with a deadline. It is no security sandbox."""

import faulthandler
import json
import os
import pickle
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Container, Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pytest

from ..._base.game_code import is_game_file

FOLDER_VARIABLE = "TICKWRIGHT_ISOLATED"
MARK = "fresh_process"
START_SECONDS = 60
IS_CHILD: pytest.StashKey[bool] = pytest.StashKey()
_ESCAPE = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})")


def deadline_of(mark: pytest.Mark) -> float:
    return float(mark.kwargs.get("seconds", mark.args[0] if mark.args else 10))


def run_isolated(item: pytest.Item, seconds: float) -> None:
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    with tempfile.TemporaryDirectory(prefix="tickwright-") as name:
        folder = Path(name)
        _pass_options(item.config, folder)
        started = time.monotonic()
        status = _run_child(item, folder, seconds)
        duration = time.monotonic() - started
        lines = _text(folder / "reports").splitlines()
        load = item.config.hook.pytest_report_from_serializable
        reports = [load(config=item.config, data=json.loads(line)) for line in lines]
        if not any(report.when == "teardown" for report in reports):
            story = _story(folder, seconds, status)
            reports = [
                pytest.TestReport(item.nodeid, item.location, {}, "passed", None, "setup"),
                pytest.TestReport(
                    item.nodeid, item.location, {}, "failed", story, "call", duration=duration
                ),
                pytest.TestReport(item.nodeid, item.location, {}, "passed", None, "teardown"),
            ]
    for report in reports:
        report.nodeid = item.nodeid
        item.ihook.pytest_runtest_logreport(report=report)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)


def _pass_options(config: pytest.Config, folder: Path) -> None:
    options = {}
    for name, value in vars(config.option).items():
        with suppress(Exception):  # An open file, say, can't go to another process.
            options[name] = pickle.dumps(value)
    (folder / "options").write_bytes(pickle.dumps(options))


def take_options(config: pytest.Config, folder: Path, pytests_own: Container[str]) -> None:
    """Those of the project's conftest.py. Others, such as --junitxml, are the first process's."""
    for name, value in pickle.loads((folder / "options").read_bytes()).items():
        if name not in pytests_own and hasattr(config.option, name):
            setattr(config.option, name, pickle.loads(value))


def _run_child(item: pytest.Item, folder: Path, seconds: float) -> int | None:
    config = item.config
    command = [sys.executable, "-m", "pytest", f"{item.path}::{item.nodeid.partition('::')[2]}"]
    command += [
        f"--rootdir={config.rootpath}",
        f"--basetemp={folder / 'tmp'}",
        "-p",
        "no:faulthandler",
    ]
    command += [f"--config-file={config.inipath}"] * bool(config.inipath)
    command += [f"--tb={config.getoption('tbstyle')}"]
    command += ["-n0"] * config.pluginmanager.hasplugin("xdist")
    command += ["--update-pictures"] * config.getoption("update_pictures")
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_XDIST")}
    with open(folder / "output", "wb") as output:
        try:
            return subprocess.call(
                command,
                cwd=config.invocation_params.dir,
                env={**env, FOLDER_VARIABLE: str(folder)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=seconds + START_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return None


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


@contextmanager
def deadline(folder: Path, seconds: float) -> Iterator[None]:
    """If the time runs out, or Python crashes, the process ends and leaves its stack there."""
    with open(folder / "stack", "w") as stack:
        faulthandler.enable(stack)
        faulthandler.dump_traceback_later(seconds, exit=True, file=stack)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            faulthandler.disable()


def last_seen(folder: Path) -> tuple[bool, list[tuple[str, str, str, str]]]:
    """Whether the time ran out; and each file, line, function and text that it was in, inward."""
    # faulthandler writes all but ASCII as escapes.
    stack = _ESCAPE.sub(lambda match: chr(int(match[0][2:], 16)), _text(folder / "stack"))
    frames = re.findall(
        r'File "(.*)", line (\d+) in (.*)', stack.rpartition("most recent call first")[2]
    )
    places = []
    for file, number, function in reversed(frames):
        if is_game_file(file):
            source = _text(Path(file)).split("\n")[int(number) - 1 : int(number)]
            places.append((file, number, function, "".join(source).strip()))
    return stack.startswith("Timeout"), places


def _story(folder: Path, seconds: float, status: int | None) -> str:
    is_late, places = last_seen(folder)
    lines = ['  File "{}", line {}, in {}\n    {}'.format(*place) for place in places]
    if is_late or status is None:
        return "\n".join([f"The test did not finish in {seconds:g} seconds. It was here:", *lines])
    return "\n".join(
        [
            f"The test's process ended with status {status}.",
            *lines,
            _text(folder / "output")[-2000:],
        ]
    )


class Child:
    """The plugin of the fresh process, which passes its reports back."""

    def __init__(self, config: pytest.Config, folder: Path) -> None:
        self._config, self._folder = config, folder

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        mark = item.get_closest_marker(MARK)
        with deadline(self._folder, deadline_of(mark) if mark else 10):
            return (yield)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        data = self._config.hook.pytest_report_to_serializable(config=self._config, report=report)
        with open(self._folder / "reports", "a", encoding="utf-8") as file:
            print(json.dumps(data, default=str), file=file)
