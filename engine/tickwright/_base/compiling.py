"""Where a tool can step in between a game's source and its code."""

import ast
from collections.abc import Callable
from contextvars import ContextVar
from types import CodeType


def compile_plainly(tree: ast.Module, path: str) -> CodeType:
    return compile(tree, path, "exec", dont_inherit=True)


game_compiler = ContextVar[Callable[[ast.Module, str], CodeType]](
    "game_compiler", default=compile_plainly
)
"""The monkey's adds probes. It may change the tree."""
