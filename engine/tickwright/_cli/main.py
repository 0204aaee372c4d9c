"""`tickwright`: parse the command, run it, and turn failures into a message and a status."""

import argparse
import importlib
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, NoReturn

from .._base.errors import UsageError, unknown
from .._base.shell import command_line
from .._hosts.tracebacks import print_game_error, print_stuck_line
from .._version import __version__
from .streams import drop_output, is_closed_pipe, prepare_streams

COMMANDS = ("play", "replay", "check", "monkey", "mark", "map", "fonts", "new", "bundle")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        is_missing = "required" in message or "expected one argument" in message
        raise UsageError(f"{self.format_usage()}{self.prog}: {message}", 1 if is_missing else 2)


def main(
    argv: Sequence[str] | None = None,
    usual_args: Sequence[Any] = (),
    on_failure: Callable[[Exception], None] = lambda error: None,
) -> int:
    prepare_streams()
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv), usual_args)
        print(end="", flush=True)  # So that a closed pipe is met here, and not at exit.
        return status
    except KeyboardInterrupt as interrupt:
        print_stuck_line(interrupt)
        return 130
    except Exception as error:
        if is_closed_pipe(error):
            drop_output()
            return 0
        status = _report(error)
        on_failure(error)
        return status


def _report(error: Exception) -> int:
    if isinstance(error, UsageError) or (
        isinstance(error, ImportError) and error.name == "pygame-ce"
    ):
        print(error, file=sys.stderr)
        return error.status if isinstance(error, UsageError) else 2
    print_game_error(error)
    return 1


def _dispatch(argv: list[str], usual_args: Sequence[Any]) -> int:
    if argv[:1] in (["-h"], ["--help"]):
        print(_overview())
        return 0
    if argv[:1] == ["--version"]:
        print(f"tickwright {__version__}")
        return 0
    is_bare = not argv or argv[0].startswith("-")
    name, rest = ("play", argv) if is_bare else (argv[0], argv[1:])
    if name not in COMMANDS:
        game = command_line(*rest if name in ("run", "start", "open") and rest else [name])
        hint = f"To play a game, use `tickwright play {game}`."
        raise UsageError(f"{unknown('command', name, COMMANDS)} {hint}")
    command = _command(name)
    parser = _Parser(prog=f"tickwright {name}", description=command.__doc__)
    command.add_arguments(parser)
    options = parser.parse_intermixed_args(rest)
    options.is_bare, options.usual_args = is_bare, tuple(usual_args)
    status: int = command.run(options)
    return status


def _command(name: str) -> ModuleType:
    return importlib.import_module(f".{name}", __package__)


def _overview() -> str:
    lines = [f"  {name:8}{_command(name).__doc__}" for name in COMMANDS]
    return "\n".join(
        [
            "usage: tickwright [COMMAND] ...\n",
            "With no command, plays the game folder you are in, or else the showcase.\n",
            *lines,
            "\n`tickwright COMMAND --help` tells more.",
        ]
    )
