"""Calling a program's hooks with the parameters that each has chosen to take."""

import inspect
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from types import FunctionType
from typing import Any

from .errors import place_of
from .recognition import HOOKS


class Hooks:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._wanted: dict[str, tuple[Any, list[str]]] = {}
        self.were_called = False

    def has(self, name: str) -> bool:
        return callable(self._namespace.get(name))

    def call(self, name: str, **offered: Any) -> None:
        if callable(hook := self._namespace.get(name)):
            self.were_called = True
            wanted = self._parameters(name, hook)
            if name == "update":  # Its parameter may have any name.
                hook(*[offered["dt"] for _ in wanted])
            else:
                hook(**{parameter: offered[parameter] for parameter in wanted})

    def check(self, names_used: Iterable[str]) -> None:
        """Raise for a hook that can't be called, and warn of one that is misspelt."""
        missing = [name for name in HOOKS if not self.has(name)]
        for name, value in list(self._namespace.items()):
            if name in HOOKS and callable(value):
                self._parameters(name, value)
            elif isinstance(value, FunctionType) and name not in names_used:
                for match in get_close_matches(name.lower(), missing, n=1, cutoff=0.75):
                    print(
                        f"{place_of(value.__code__)}: {name} is never called. Did you mean {match}?",
                        file=sys.stderr,
                    )

    def _parameters(self, name: str, hook: Any) -> list[str]:
        if name not in self._wanted or self._wanted[name][0] != hook:
            self._wanted[name] = hook, _chosen(name, hook)
        return self._wanted[name][1]


def _chosen(name: str, hook: Any) -> list[str]:
    offered, code = HOOKS[name], getattr(hook, "__code__", None)
    place = f"{place_of(code)}: " if code else ""
    if inspect.iscoroutinefunction(hook) or inspect.isgeneratorfunction(hook):
        raise TypeError(f"{place}{name} can't be async or a generator.")
    chosen: list[str] = []
    for each in inspect.signature(hook).parameters.values():
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            continue
        if not chosen if name == "update" else each.name in offered:
            chosen.append(each.name)
        elif each.default is each.empty:
            takes = f"only {', '.join(offered)}" if offered else "no parameters"
            raise TypeError(f"{place}{name} has the parameter {each.name!r}, but it takes {takes}.")
    return chosen
