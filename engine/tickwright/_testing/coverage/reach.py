"""How much of a game some play reached."""

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..._storage.files import read_python
from .probes import has_probe

_MOST_LISTED = 30
_FunctionDef = ast.FunctionDef | ast.AsyncFunctionDef


class Function(NamedTuple):
    file: str
    line: int
    name: str


@dataclass(frozen=True)
class Reach:
    """What was seen of a game. It counts the lines inside functions, in the files that were loaded."""

    scenes: list[str]
    """The names of the scene classes that were opened."""
    scenes_missed: list[str]
    """Those in the game's files that never were."""
    lines_reached: int
    lines: int
    functions_missed: list[Function]
    """Those that were never entered, each with `file`, `line` and `name`."""
    lines_missed: dict[str, list[int]]
    """By file, the lines that never ran in functions that did."""

    @property
    def fraction(self) -> float:
        """The share of the lines that ran, from 0 to 1."""
        return self.lines_reached / self.lines if self.lines else 1

    def __str__(self) -> str:
        share = 100 * self.lines_reached // self.lines if self.lines else 100
        scenes = f"the scene{'s' * (len(self.scenes) > 1)} {', '.join(self.scenes)}"
        parts = [
            f"It reached {scenes if self.scenes else 'no scene'}, and {share}% of the game's "
            f"lines ({self.lines_reached:,} of {self.lines:,})."
        ]
        if self.scenes_missed:
            parts.append(f"It never opened: {', '.join(self.scenes_missed)}.")
        if self.functions_missed:
            parts.append("It never entered:")
            parts += (
                f"  {file}, line {line}: {name}" for file, line, name in self.functions_missed
            )
        if self.lines_missed:
            parts.append("In the functions that it entered, it never ran:")
            parts += (f"  {file}, {_ranges(lines)}" for file, lines in self.lines_missed.items())
        return "\n".join(parts)


def _ranges(lines: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(lines), lambda p: p[1] - p[0])]
    texts = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    rest = f" and {len(texts) - _MOST_LISTED} more" if texts[_MOST_LISTED:] else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(texts[:_MOST_LISTED])}{rest}"


def reach_of(paths: Mapping[str, str], hits: Collection[str], scenes: Collection[str]) -> Reach:
    """`paths` and `hits` are those of `ProbedModules`."""
    total, reached = 0, 0
    functions: list[Function] = []
    lines_missed: dict[str, list[int]] = {}
    bases: dict[str, set[str]] = {}
    for file, path in sorted(paths.items()):
        tree = ast.parse(read_python(Path(path)), path)
        for name, function in _functions(tree, ""):
            lines = set(_lines(function))
            missed = {line for line in lines if f"{file}:{line}" not in hits}
            total, reached = total + len(lines), reached + len(lines - missed)
            if missed and missed == lines:
                functions.append(Function(file, function.lineno, name))
            elif missed:
                lines_missed[file] = sorted(missed.union(lines_missed.get(file, ())))
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                bases[node.name] = {ast.unparse(base).rpartition(".")[2] for base in node.bases}
    unopened = sorted(_last_scenes(bases).difference(scenes))
    return Reach(sorted(scenes), unopened, reached, total, functions, lines_missed)


def _functions(node: ast.AST, prefix: str) -> Iterator[tuple[str, _FunctionDef]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _FunctionDef):
            yield prefix + child.name, child
        is_named = isinstance(child, _FunctionDef | ast.ClassDef)
        yield from _functions(child, f"{prefix}{child.name}." if is_named else prefix)  # type: ignore[attr-defined]


def _lines(node: ast.AST) -> Iterator[int]:
    """Of a function's own statements."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt) and has_probe(child):
            yield child.lineno
        if not isinstance(child, _FunctionDef):
            yield from _lines(child)


def _last_scenes(bases: Mapping[str, set[str]]) -> set[str]:
    """The scene classes, without those that are only there for others to be built on."""
    scenes = {"Scene"}
    while more := {name for name in bases.keys() - scenes if bases[name] & scenes}:
        scenes |= more
    return scenes.difference({"Scene"}, *bases.values())
