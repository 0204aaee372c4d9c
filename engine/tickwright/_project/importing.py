"""Importing a game's file up to its `run(...)`. What follows that was written for after the game."""

import ast
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from .._base.compiling import compile_plainly, game_compiler
from .._base.errors import UsageError
from .._base.game_code import is_game_file
from .._sim.hints import add_hint
from .guarded import is_main_guard, is_run_call, leads_to_run
from .late_setup import only_defines, setup_length
from .launching import Capture, Halt, Launch, active_capture
from .local_modules import local_modules_of

_ENDING = "_tickwright_ending"
_HALT = "__tickwright_halt__"


@contextmanager
def capturing_runs() -> Iterator[list[Launch]]:
    token = active_capture.set(capture := Capture())
    finder = GameFinder()
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    try:
        yield capture.runs
    except SystemExit as error:
        if error.code:
            raise
        if not capture.runs:  # To pass it on would report success.
            frames = traceback.extract_tb(error.__traceback__)
            last = next(f for f in reversed(frames) if is_game_file(f.filename) or f is frames[0])
            raise UsageError(
                f"{last.filename} exits at line {last.lineno}, before any game has begun. "
                "Take that line out, or put it after run(...)."
            ) from None
    except Exception as error:
        add_hint(error)
        raise
    finally:
        sys.meta_path.remove(finder)
        active_capture.reset(token)


def execute(module: ModuleType, tree: ast.Module) -> None:
    """Past `run(...)`, only what the game lacks is set up, and other new names are defined."""
    capture, body = active_capture.get() or Capture(), tree.body
    could_halt = capture.can_halt
    guards = (
        n for n, node in enumerate(body) if is_main_guard(node) and leads_to_run([node], tree)
    )
    # In a module that the game imports, Python passes over the guard and goes on.
    last = len(body) - 1 if could_halt else next(guards, len(body) - 1)
    ended = None
    _skip_cleanup(tree, module)
    capture.can_halt = True
    try:
        _run(body[: last + 1], tree, module)
    except Halt as halt:
        frames = traceback.walk_tb(halt.__traceback__)
        line = next(line for frame, line in frames if frame.f_locals is vars(module))
        last = max(n for n, node in enumerate(body) if node.lineno <= line or not n)
        node, scene = body[last], capture.runs[-1].scene
        if isinstance(node, ast.Expr) and is_run_call(node.value) and isinstance(scene, type):
            ended = scene
    finally:
        capture.can_halt = could_halt
    rest = body[last + 1 :]
    if length := setup_length(rest, tree, vars(module)):
        capture.can_halt = False
        try:
            _run(rest[:length], tree, module)
        finally:
            capture.can_halt = could_halt
    if ended:
        setattr(ended, _ENDING, partial(_run, rest[length:], tree, module))
    for node in rest[length:]:
        if only_defines(node, vars(module)):
            with suppress(Exception):  # It may need what the game has yet to do.
                _run([node], tree, module)


def run_ending(scene: type) -> None:
    """The lines after the `run(...)` that named this scene, now that its game is over."""
    if ending := vars(scene).get(_ENDING):
        # With no one at the keyboard, "Press Enter to quit" is no error.
        with local_modules_of(scene) or nullcontext(), capturing_runs() as runs, suppress(EOFError):
            runs.append(Launch(scene))
            ending()


def _run(body: list[ast.stmt], tree: ast.Module, module: ModuleType) -> None:
    futures = [n for n in tree.body if getattr(n, "module", "") == "__future__" and n not in body]
    part = ast.Module([*futures, *body], [])
    exec(game_compiler.get()(part, str(module.__file__)), vars(module))


def _skip_cleanup(tree: ast.Module, module: ModuleType) -> None:
    """The `except` and `finally` blocks around `run(...)` come after the game too."""
    tops = [node for node in tree.body if not isinstance(node, ast.ClassDef)]
    for node in [each for top in tops for each in ast.walk(top) if isinstance(each, ast.Try)]:
        if leads_to_run([*node.body, *node.orelse], tree):
            vars(module)[_HALT] = _go_on_halting
            for block in filter(None, [node.finalbody, *(each.body for each in node.handlers)]):
                call = ast.Expr(ast.Call(ast.Name(_HALT, ast.Load()), [], []))
                block.insert(0, ast.fix_missing_locations(ast.copy_location(call, block[0])))


def _go_on_halting() -> None:
    if isinstance(error := sys.exception(), Halt):
        raise error


class GameFinder:
    """Gives the game's other modules the same treatment."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and type(spec.loader) is SourceFileLoader and is_game_file(spec.loader.path):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        source = self.get_data(self.path)
        if active_capture.get() and b"tickwright" in source and re.search(rb"\brun\s*\(", source):
            execute(module, parse(source, self.path))
        else:
            super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType | None:
        if (compiler := game_compiler.get()) is compile_plainly:
            return super().get_code(fullname)  # From its bytecode.
        return compiler(parse(self.get_data(self.path), self.path), self.path)


def parse(source: str | bytes, file: str) -> ast.Module:
    # ast.parse would add a frame of its own to a SyntaxError's traceback.
    tree = compile(source, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    return tree
