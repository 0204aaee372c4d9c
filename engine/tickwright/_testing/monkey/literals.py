"""What a game's source says that is worth typing or pressing."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..._input.keynames import KEY_NAMES
from ..._storage.files import read_python
from ..coverage.probes import outcomes_of

_LONGEST = 80
_RELEASES = ("keyup", "on_key_up")
_NUDGES = {ast.Gt: 0.5, ast.LtE: 0.5, ast.GtE: -0.5, ast.Lt: -0.5}


class Condition(NamedTuple):
    words: frozenset[str]
    """The names that it reads."""
    outcomes: Sequence[str]
    """If it is the test of an `if`, the probes on each side."""


class Literals(NamedTuple):
    compared: tuple[str, ...] = ()
    """Those that something is tested against, and the numbers next to them."""
    others: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    """The names of keys that it mentions."""
    sequences: tuple[tuple[str, ...], ...] = ()
    """Lists of words or numbers, which may be a code of keys or of buttons."""
    mentions_mouse: bool = True
    mentions_release: bool = True
    thresholds: Mapping[str, Sequence[float]] = {}
    """Where the answer to a test such as `hero.gold >= 150` changes, by the last name in it."""
    conditions: Sequence[Mapping[int, Condition]] = ()
    """For each file, by line."""


@lru_cache(maxsize=8)
def literals_in(paths: tuple[str, ...]) -> Literals:
    compared, others, names = (set[str]() for _ in range(3))
    sequences: set[tuple[str, ...]] = set()
    trees = [ast.parse(read_python(Path(path)), path) for path in paths]
    for tree in trees:
        for node in ast.walk(tree):
            others.update(_texts([node]))
            match node:
                case ast.Compare() | ast.MatchValue():
                    compared.update(_texts(ast.walk(node), with_neighbours=True))
                case ast.List(items) | ast.Tuple(items):
                    if 2 < len(texts := tuple(_texts(items))) == len(items) <= 16:
                        sequences.add(texts)
                case ast.Dict(keys):
                    compared.update(_texts(keys))
                case ast.Assign([ast.Name()], value):
                    compared.update(_texts([value]))
                case ast.Call(ast.Attribute(_, "startswith" | "endswith"), args):
                    compared.update(_texts(args))
                case ast.Attribute(_, name) | ast.Name(name) | ast.FunctionDef(name):
                    names.add(name.lower())
    return Literals(
        tuple(sorted(compared)),
        tuple(sorted(others)),
        tuple(sorted(KEY_NAMES & others)),
        tuple(sorted(sequences)),
        any("mouse" in word for word in names | others),
        not names.isdisjoint(_RELEASES),
        _thresholds(trees),
        list(map(_conditions, trees)),
    )


def _conditions(tree: ast.Module) -> dict[int, Condition]:
    found: dict[int, Condition] = {}
    for node in ast.walk(tree):  # An `if` comes before its own comparisons.
        if isinstance(node, ast.If | ast.Compare):
            test, outcomes = (
                (node.test, outcomes_of(node)) if isinstance(node, ast.If) else (node, [])
            )
            words = (_last_word(each) for each in ast.walk(test) if isinstance(each, ast.expr))
            found.setdefault(test.lineno, Condition(frozenset(filter(None, words)), outcomes))
    return found


def _thresholds(trees: list[ast.Module]) -> dict[str, list[float]]:
    nodes, found = [each for tree in trees for each in ast.walk(tree)], dict[str, list[float]]()
    constants = dict(pair for node in nodes for pair in _constants(node))
    for node in (each for each in nodes if isinstance(each, ast.Compare)):
        for pair, operator in zip(pairwise([node.left, *node.comparators]), node.ops, strict=True):
            nudge = _NUDGES.get(type(operator), 0)
            for (tested, limit), sign in (pair, 1), (pair[::-1], -1):
                number = _number(constants.get(_last_word(limit), limit))
                if number is not None and (word := _last_word(tested)):
                    found.setdefault(word, []).append(number + sign * nudge)
    return found


def _constants(node: ast.AST) -> list[tuple[str | None, ast.expr]]:
    """The names in capitals that it assigns, with their values."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            pairs = list(zip(targets, values, strict=False))
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            pairs = [(target, value)]
        case _:
            return []
    return [
        (name, value) for target, value in pairs if (name := _last_word(target) or "").isupper()
    ]


def _number(node: ast.expr) -> int | None:
    match node:
        case ast.Constant(int(number)) if abs(number) < 1e15:
            return number
    return None


def _last_word(node: ast.expr) -> str | None:
    """As it ends the name of an observed value."""
    match node:
        case ast.Attribute(_, name) | ast.Name(name) | ast.Subscript(_, ast.Constant(str(name))):
            return name
        case ast.Call(ast.Name("len"), [collection]) if word := _last_word(collection):
            return f"{word} size"
    return None


def _texts(nodes: Iterable[ast.AST | None], *, with_neighbours: bool = False) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Constant(str(text)) if 0 < len(text) <= _LONGEST:
                yield text
            case ast.Attribute(ast.Name("keys" | "keyboard"), name):  # As in Pygame Zero.
                yield name.lower().removeprefix("k_").replace("return", "enter")
            case ast.Constant(bool()):
                pass
            case ast.Constant(int(number) | float(number)) if abs(number) < 1e30:
                yield from (str(number + d) for d in ((-1, 0, 1) if with_neighbours else (0,)))
