"""The pytest plugin. It imports pygame and the engine only for a test that uses them."""

from __future__ import annotations

import os
import re
import sys
import tempfile
import traceback
import zlib
from collections.abc import Callable, Generator
from itertools import count
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any

import pytest

from . import isolation

if TYPE_CHECKING:
    from pygame import Surface

    from ..._game.game import Game

GAMES: pytest.StashKey[list[Game]] = pytest.StashKey()
SUBMISSION: pytest.StashKey[Path] = pytest.StashKey()
_OWN_OPTIONS: pytest.StashKey[set[str]] = pytest.StashKey()
MAX_GAMES_KEPT = 3


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tickwright").addoption(
        "--update-pictures", action="store_true", help="keep what assert_picture sees as right"
    )


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    early_config.stash[_OWN_OPTIONS] = set(vars(early_config.known_args_namespace))


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> None:
    if (folder := os.environ.get(isolation.FOLDER_VARIABLE)) and _OWN_OPTIONS in config.stash:
        isolation.take_options(config, Path(folder), config.stash[_OWN_OPTIONS])


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", f"{isolation.MARK}(seconds=10): run in a fresh process, with a deadline"
    )
    config.addinivalue_line("markers", "points(n): what `tickwright mark` gives for passing (1)")
    if folder := os.environ.pop(isolation.FOLDER_VARIABLE, None):
        config.stash[isolation.IS_CHILD] = True
        config.pluginmanager.register(isolation.Child(config, Path(folder)))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item, nextitem: pytest.Item | None) -> bool | None:
    mark = item.get_closest_marker(isolation.MARK)
    if mark is None or isolation.IS_CHILD in item.config.stash:
        return None
    isolation.run_isolated(item, isolation.deadline_of(mark))
    # What the test before left set up was meant for this one; the next expects it gone.
    item.session._setupstate.teardown_exact(nextitem)
    return True


@pytest.fixture(scope="session")
def submission(pytestconfig: pytest.Config) -> Path:
    """Under `tickwright mark`, a copy of one student's folder; else the folder that you stand in."""
    return pytestconfig.stash.get(SUBMISSION, pytestconfig.invocation_params.dir)


@pytest.fixture
def make_game(request: pytest.FixtureRequest, tmp_path: Path) -> Callable[..., Game]:
    """Like `Game(...)`, but whatever the games write lands in `tmp_path`, and they share saves."""
    from ..._game.game import Game
    from ..._project.specs import spec_for
    from ..._session.session import Session
    from ..._storage.disks import MemoryDisk, ScratchDisk

    saves: dict[str, bytes] = {}

    def make(scene: Any, *args: Any, seed: int = 0) -> Game:
        spec = spec_for(scene, args, seed)
        session = Session(spec, ScratchDisk(tmp_path), MemoryDisk(files=saves))
        game = Game(session.coached().open())
        request.node.stash.setdefault(GAMES, []).append(game)
        return game

    return make


@pytest.fixture
def assert_picture(request: pytest.FixtureRequest) -> Callable[..., None]:
    """Compare a game or a surface with `pictures/MODULE/TEST.png` beside the test's file.

    At most `pixels` pixels may differ by more than `tolerance` in a channel. A test's further
    pictures take a `name`, or else are numbered.
    """
    from ..._game.game import Game
    from ..._render.software.pictures import encoded, mismatch

    unnamed = count(1)

    def compare(
        seen: Game | Surface, name: str = "", *, tolerance: int = 2, pixels: int = 0
    ) -> None:
        __tracebackhide__ = True
        if isinstance(seen, Game) and not seen.tick:
            pytest.fail("The game has drawn nothing yet: call game.step() first.")
        actual = seen.screenshot() if isinstance(seen, Game) else seen
        if not name and (number := next(unnamed)) > 1:
            name = str(number)
        stem = _file_name("-".join(filter(None, (request.node.nodeid.partition("::")[2], name))))
        file = request.path.parent / "pictures" / request.path.stem / f"{stem}.png"
        found = mismatch(file, actual, tolerance, pixels) if file.exists() else None
        if file.exists() and found is None:
            return
        if request.config.getoption("update_pictures"):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(encoded(actual))
            return
        problem, sheet = found or ("there is no such picture yet", actual)
        shown = _evidence_folder(request.node) / f"{stem}.png"
        shown.write_bytes(encoded(sheet))
        pytest.fail(
            f"{file}: {problem}.\nSee {shown}\nIf the new picture is right, run with --update-pictures."
        )

    return compare


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    module = sys.modules.get("tickwright._game.game")
    whole, option = call.excinfo.tb if call.excinfo else None, item.config.getoption
    if module and whole and not option("fulltrace", False) and option("tbstyle", "no") != "no":
        _hide_the_engine(call, whole)
    report = yield
    if report.failed and whole and module:
        frames = (frame for frame, _ in traceback.walk_tb(whole))
        nearby = [v for frame in frames for v in frame.f_locals.values() if type(v) is module.Game]
        nearby = [game for game in nearby if hasattr(game, "_session")]  # It got to start.
        games = list(dict.fromkeys([*nearby, *reversed(item.stash.get(GAMES, []))]))
        lines = [
            line
            for n, game in enumerate(games[:MAX_GAMES_KEPT], 1)
            for line in _keep(item, game, n)
        ]
        if lines:
            report.sections.append(("tickwright", "\n".join(lines)))
    if call.when == "teardown" and GAMES in item.stash:
        del item.stash[GAMES]
    return report


def _hide_the_engine(call: pytest.CallInfo[None], whole: TracebackType) -> None:
    """Unless it failed by accident, which may be a bug in it."""
    from ..._base.game_code import is_game_file, is_library_file
    from ..._hosts.tracebacks import is_raise, trimmed

    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(whole)]
    own = next((place for place, file in enumerate(files) if is_game_file(file)), len(files))
    last = whole
    while last.tb_next:
        last = last.tb_next
    is_bug = is_library_file(files[-1]) and not is_raise(last)
    if call.excinfo and any(map(is_library_file, files[own:])) and not is_bug:
        call.excinfo = pytest.ExceptionInfo.from_exception(trimmed(call.excinfo.value))


def _keep(item: pytest.Item, game: Game, number: int) -> list[str]:
    from ..._render.software.pictures import encoded

    stem = _evidence_folder(item) / f"game-{number}"
    try:
        Path(f"{stem}.png").write_bytes(encoded(game.screenshot()))
        game.save_replay(f"{stem}.replay")
    except Exception as error:  # A game that is too broken to show must not hide its own failure.
        return [f"Game {number} could not be kept: {error!r}"]
    return [f"Last screenshot: {stem}.png", f"Replay: {stem}.replay"]


def _evidence_folder(item: pytest.Item) -> Path:
    cache = getattr(item.config, "cache", None)
    root = cache.mkdir("tickwright") if cache else Path(tempfile.mkdtemp(prefix="tickwright-"))
    folder = root / _file_name(item.nodeid)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _file_name(text: str) -> str:
    if re.fullmatch(r"[\w-]{1,100}", text):
        return text
    plain = re.sub(r"[^\w-]+", "_", text)[-80:]
    return f"{plain}-{zlib.crc32(text.encode(errors='replace')):08x}"
