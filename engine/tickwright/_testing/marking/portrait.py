"""The job that takes a picture and a short film of a student's game."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..._base.errors import UsageError
from ..._frame.frame import Frame
from ..._game.game import Game, session_of
from ..._hosts.film import gif
from ..._project.folders import scenes_of
from ..._render.software.pictures import encoded
from ..._sim.context import context_of
from ..._sim.hints import remembered_for
from ..pytest import isolation
from .processes import report
from .trial import enter, open_submission
from .wording import explain

TICKS = 240
STRIDE = 6
TURN = 24
"""The ticks for which each key is tried."""
WIDTH = 320
_LEAVING_KEYS = ("escape", "q", "p")


def take_portrait(
    folder: Path, source: Path, name: str, wanted: list[str], game: Any, seconds: float
) -> None:
    """`game` is the file and the arguments that a test played, if any did."""
    if not (root := open_submission(folder, source, name, wanted)):
        return
    enter(root)
    frames: list[Frame] = []
    result: dict[str, Any] = {"root": str(root), "is_whole": True}
    with isolation.deadline(folder, seconds):
        try:
            played = Game(game[0], *game[1]) if game else _likely_game(root, wanted)
            for frame in _play(played):
                frames.append(frame)
                if len(frames) in (1, TURN // STRIDE):  # At once, in case a later tick never ends.
                    (folder / "picture.png").write_bytes(encoded(played.screenshot()))
        except BaseException as error:
            result["problem"] = explain(error, root)
    if frames:
        with suppress(Exception):
            session_of(played).finish()
        result["hints"] = sorted(remembered_for(session_of(played).spec.scene).given)
        (folder / "film.gif").write_bytes(gif(frames, STRIDE, WIDTH))
    report(folder, **result)


def _likely_game(root: Path, wanted: list[str]) -> Game:
    """From the first file that has a scene: those that the tests name, then any."""
    files = sorted(file for file in root.glob("*.py") if not file.name.startswith("test_"))
    named = [file for file in files if file.name in wanted]
    folder = [root] if scenes_of(root) else []
    refusals = []
    for target in dict.fromkeys([*named, *folder, *(f for f in files if f.stem == "main"), *files]):
        try:
            return Game(target)
        except UsageError as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else UsageError("The folder holds no Python file.")


def _play(game: Game) -> Iterator[Frame]:
    """A moment with no input, then in turn each key that the game asks about, or else a click."""
    held = None
    for tick in range(TICKS):
        if tick and tick % TURN == 0:
            if held:
                game.key_up(held)
            context = context_of(session_of(game).stack.entries[-1].engine)
            keys = [key for key in context.input.asked if key not in _LEAVING_KEYS]
            keys += sorted(context.keys_asked() - {*keys, *_LEAVING_KEYS})
            if held := keys[(tick // TURN - 1) % len(keys)] if keys else None:
                game.step()
                game.key_down(held)
            else:
                game.click(game.frame.size[0] * tick / TICKS, game.frame.size[1] / 2)
        game.step()
        if tick % STRIDE == 0 or game.over:
            yield game.frame
        if game.over:
            return
