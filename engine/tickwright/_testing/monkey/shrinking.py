"""Cutting a crash down to the few actions that it needs."""

import time
from collections.abc import Iterator

from ..._input.events import MouseDown, MouseUp, Paste, TextInput
from .actions import Action
from .trials import HANG, Failure, Target, try_out


class Shrinker:
    def __init__(
        self, target: Target, seed: int, failure: Failure, actions: list[Action], seconds: float
    ) -> None:
        self.failure, self.actions = failure, actions
        self._target, self._seed = target, seed
        self._deadline = time.monotonic() + seconds
        self._timeout = 0.25 if failure.kind == HANG else 5

    def keep_if_it_fails(self, candidate: list[Action]) -> bool:
        if time.monotonic() > self._deadline:
            return False
        # A single file is loaded afresh, with no old state.
        spec = self._target.spec(self._seed)
        outcome = try_out(spec, lambda game: candidate, self._timeout)
        if outcome.failure is None or outcome.failure[:2] != self.failure[:2]:
            return False
        self.failure, self.actions = outcome.failure, outcome.actions
        return True

    def shrink(self) -> None:
        before = None
        while before != self.actions:
            before = self.actions
            self._remove_stretches()
            self._simplify()

    def _remove_stretches(self) -> None:
        size = len(self.actions)
        while size >= 1 and time.monotonic() < self._deadline:
            start = 0
            while start < len(self.actions):
                if not self.keep_if_it_fails(self.actions[:start] + self.actions[start + size :]):
                    start += size if size > 3 else 1
            size = size // 2 if size > 4 else size - 1

    def _simplify(self) -> None:
        index = 0
        while index < len(self.actions) and time.monotonic() < self._deadline:
            head, tail = self.actions[:index], self.actions[index:]
            if not any(self.keep_if_it_fails(head + simpler) for simpler in _simpler(tail)):
                index += 1


def _simpler(actions: list[Action]) -> Iterator[list[Action]]:
    """The actions with a plainer beginning. Each step makes a test shorter or easier to read."""
    (method, args), rest = actions[0], actions[1:]
    if len(rest) and method == rest[0].method == "step":
        yield [Action("step", (args[0] + rest[0].args[0],)), *rest[1:]]
    if method == "key_down":
        release = Action("key_up", args)
        end = rest.index(release) if release in rest else len(rest)
        yield [Action("press", args), *rest[:end], *rest[end + 1 :]]
        if rest and rest[0].method == "step":
            yield [Action("hold", (*args, *rest[0].args)), *rest[1:end], *rest[end + 1 :]]
    if method == "send" and isinstance(args[0], TextInput | Paste):
        yield [Action("type", (args[0].text,)), *rest]
    if method == "send" and isinstance(args[0], MouseDown):
        ups = [
            i for i, a in enumerate(rest) if a.method == "send" and isinstance(a.args[0], MouseUp)
        ]
        kept = [action for i, action in enumerate(rest) if i not in ups[:1]]
        yield [Action("click", (args[0].x, args[0].y)), *kept]
    if method == "hold":
        yield [Action("press", args[:1]), *rest]
        yield [Action("step", (args[1] + 1,)), *rest]
    if method in ("press", "click") and rest and rest[0].method == "step":
        yield [Action("step", (rest[0].args[0] + 2,)), *rest[1:]]
    if method == "hold" and rest and rest[0].method == "hold" and rest[0].args[0] == args[0]:
        yield [Action("hold", (args[0], args[1] + rest[0].args[1])), *rest[1:]]
    if method in ("step", "hold"):
        cut = args[-1] // 2
        while cut:
            yield [Action(method, (*args[:-1], args[-1] - cut)), *rest]
            cut //= 2
    if method == "type":
        if rest and rest[0].method == "type":
            yield [Action("type", (args[0] + rest[0].args[0],)), *rest[1:]]
        if (half := len(args[0]) // 2) > 0:
            yield from (
                [Action("type", (part,)), *rest] for part in (args[0][:half], args[0][half:])
            )
