"""Compiling a game's code with a probe before each statement and on each side of each branch.

A trace function would slow every call in the engine too, and would not see `a and b` as a branch.
"""

import ast
from collections.abc import Iterator
from types import CodeType
from typing import Any

_PLACEHOLDER = "<the probes' hits>"


class Hits(set[str]):
    """The probes that were passed: "game.py:7" is a line, and "game.py:7:12" a branch in it."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]  # Code hashes its constants.


def compile_with_probes(tree: ast.Module, path: str, name: str, hits: Hits) -> CodeType:
    """Lines and columns stay as they are, so tracebacks do too."""
    probed = ast.fix_missing_locations(_Prober(name).visit(tree))
    return _bound(compile(probed, path, "exec", dont_inherit=True), hits)


def _bound(code: CodeType, hits: Hits) -> CodeType:
    def bind(constant: object) -> object:
        if isinstance(constant, CodeType):
            return _bound(constant, hits)
        return hits if isinstance(constant, str) and constant == _PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(bind, code.co_consts)))


def has_probe(statement: ast.AST) -> bool:
    """A docstring must stay first, and a declaration never runs."""
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not (is_text or isinstance(statement, ast.Global | ast.Nonlocal))


def line_of(probe: str) -> tuple[str, int]:
    """With its file's name, which may have a colon in it."""
    stem, _, place = probe.rpartition(".py:")
    return f"{stem}.py", int(place.partition(":")[0])


def outcomes_of(node: ast.If) -> list[str]:
    """The probes at the start of its two sides, without their file's name."""
    test = node.test
    sides = [
        f"{first.lineno}:{first.col_offset}" if first.lineno == node.lineno else f"{first.lineno}"
        for first in (*node.body[:1], *node.orelse[:1])
    ]
    return sides if node.orelse else [*sides, f"{test.lineno}:{test.col_offset}else"]


class _Prober(ast.NodeTransformer):
    def __init__(self, name: str) -> None:
        self._name = name
        self._is_in_function = False

    def visit(self, node: ast.AST) -> Any:
        was_in_function = self._is_in_function
        self._is_in_function |= isinstance(
            node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
        )
        self.generic_visit(node)
        if self._is_in_function:
            node = self._with_probes(node)
        self._is_in_function = was_in_function
        return node

    def _with_probes(self, node: ast.AST) -> ast.AST:
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                setattr(node, field, list(self._block(block, getattr(node, "lineno", 0))))
        match node:
            case ast.If(test, _, []):
                node.orelse = [ast.copy_location(ast.Expr(self._branch(test, "else")), node)]
            case ast.BoolOp(_, [first, *rest]):
                node.values = [first, *map(self._operand, rest)]
            case ast.IfExp(_, body, orelse):
                node.body, node.orelse = self._operand(body), self._operand(orelse)
            case ast.Lambda(_, body):
                node.body = self._operand(body)
        return node

    def _block(self, statements: list[ast.stmt], header_line: int) -> Iterator[ast.stmt]:
        for statement in statements:
            if has_probe(statement):
                yield ast.copy_location(ast.Expr(self._probe(statement, "")), statement)
                if statement.lineno == header_line:
                    # In `if a: b`, the line alone would not tell that the branch was taken.
                    yield ast.copy_location(ast.Expr(self._branch(statement)), statement)
            yield statement

    def _operand(self, value: ast.expr) -> ast.expr:
        """A probe gives None, so `probe or value` is the value."""
        return ast.copy_location(ast.BoolOp(ast.Or(), [self._branch(value), value]), value)

    def _branch(self, node: ast.expr | ast.stmt, side: str = "") -> ast.expr:
        return self._probe(node, f":{node.col_offset}{side}")

    def _probe(self, at: ast.expr | ast.stmt, suffix: str) -> ast.expr:
        probe = ast.Constant(f"{self._name}:{at.lineno}{suffix}")
        function = ast.Attribute(ast.Constant(_PLACEHOLDER), "add", ast.Load())
        return ast.copy_location(ast.Call(function, [probe], []), at)
