"""What a hunt found, and the pytest file that reproduces it."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..._project.folders import showcase_folder
from .actions import Action, literal
from .trials import HANG, Target

_UNREPEATED = "This could not be repeated, so its test may pass. Try `tickwright check`."


@dataclass(frozen=True)
class Finding:
    """One distinct crash or hang."""

    kind: str
    """The error's type, or "Hang"."""
    place: str
    """The game's file and line."""
    message: str
    traceback: str
    seed: int
    actions: Sequence[Action]
    """What brings it about. Each prints as a line of a test."""
    is_repeatable: bool = True
    """False if those actions don't bring it about in a fresh process, so that its test passes."""

    def __str__(self) -> str:
        steps = "".join(f"    {str(action)[:200]}\n" for action in self.actions)
        heading = f"{self.kind}: {self.message} ({self.place})"
        how = f"  With seed {self.seed}:\n{steps}" if self.is_repeatable else f"  {_UNREPEATED}\n"
        return f"{heading}\n{self.traceback}{how}"


@dataclass(frozen=True)
class Route:
    """A way to a goal, which has been played again in a fresh process."""

    seed: int
    actions: Sequence[Action]
    """Each prints as a line of a test."""
    ticks: int
    check: str
    """The expression that its test asserts."""
    replay: bytes = field(repr=False)


def pytest_source(
    target: Target, findings: Sequence[Finding], folder: Path, route: Route | None = None
) -> str:
    """For a file in `folder`. A route's test passes, and the others fail until the game is mended."""
    actions = [
        *(a for finding in findings for a in finding.actions),
        *(route.actions if route else ()),
    ]
    events = {type(action.args[0]).__name__ for action in actions if action.method == "send"}
    imports = ["import pytest"] * any(finding.kind == HANG for finding in findings)
    imports += [f"from tickwright.events import {', '.join(sorted(events))}"] * bool(events)
    if Path(target.folder) == showcase_folder() and ":" not in target.name:
        scene = literal(target.name)
    else:
        imports.insert(0, "from pathlib import Path\n")
        scene = path_source(
            Path(
                target.folder,
                target.name if ":" in target.name else f"pyproject.toml:{target.name}",
            ),
            folder,
        )
    parts = ["\n".join([*imports, "", f"GAME = {scene}"]).strip()]
    arguments = "".join(f", {literal(arg)}" for arg in json.loads(target.args_json))
    if route:
        lines = [
            "def test_the_goal_can_be_reached(make_game):",
            f"    game = make_game(GAME{arguments}, seed={route.seed})",
            *(f"    {action}" for action in route.actions),
            f"    assert {route.check}",
        ]
        parts.append("\n".join(lines))
    for number, finding in enumerate(findings, 1):
        name = re.sub(r"[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])", "_", f"{finding.kind} {number}").lower()
        lines = [
            *["@pytest.mark.fresh_process(seconds=10)"] * (finding.kind == HANG),
            f"def test_no_{name}(make_game):",
            f"    {literal(f'{finding.kind}: {finding.message[:80]} ({finding.place})')}",
            *[f"    # {_UNREPEATED}"] * (not finding.is_repeatable),
            f"    game = make_game(GAME{arguments}, seed={finding.seed})",
            *(f"    {action}" for action in finding.actions),
        ]
        parts.append("\n".join(lines))
    return "\n\n\n".join(parts) + "\n"


def path_source(path: Path, folder: Path) -> str:
    try:
        relative = Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On Windows, another drive.
        relative = path.as_posix()
    return f"Path(__file__).parent / {literal(relative)}"
