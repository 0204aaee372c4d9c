"""Cutting a crash, or a way to a goal, down to the few moves that it needs."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby

from ..._input.events import MouseDown, MouseUp, Paste, TextInput
from .actions import Action
from .moves import Move, Tree, move, to_actions, wait
from .observing import Value
from .runs import Crash, Script, Step
from .stages import Stage
from .trials import GOAL_REACHED, HANG
from .variables import Kind, Variables, coarse

_LONG_WAIT = 3600
_SHORT_WAIT = 30
"""After every trial, as a cut may only put the crash off a little."""
_LIKENESSES = (
    (Kind.FLAG, Kind.SWITCH, Kind.QUANTITY, Kind.PATTERN),
    (Kind.FLAG, Kind.SWITCH),
    (Kind.FLAG,),
    (),
)
"""What two states must share to be the ends of a loop: first all but clocks, and at last nothing."""
_LOOP_TRIALS = 8
_LEAST_TICKS = 15_000


class Shrinker:
    """It works from the end backward, where a trial has the least to play after a snapshot."""

    def __init__(self, stage: Stage, crash: Crash, seconds: float) -> None:
        self.failure, self.moves = crash.failure, crash.moves
        self._stage, self._seed, self._tree = stage, crash.seed, Tree()
        self._ticks: list[int] = []
        """The tick in which each move ends."""
        self._steps: list[Step] = []
        """Of the last trial that was kept."""
        self._trials_left = 0
        self._tried: set[int] = set()
        self._started, self._seconds, self._ticks_played = time.monotonic(), seconds, 0
        self._timeout = 0.25 if crash.failure.kind == HANG else 5

    def shrink(self) -> None:
        if not self._keep(0, self.moves, observes=True, is_forced=True):
            return
        self._only_wait()
        self._drop_loops()
        before = None
        while before != self.moves and self._has_time:
            before = self.moves
            self._drop_kinds()
            self._cut_stretches()
            self._keep(0, list(_as_presses(self.moves)))
            self._simplify()
        self._keep(0, list(_with_holds(self.moves)), is_forced=True)

    @property
    def _has_time(self) -> bool:
        """On a busy machine it takes longer, so as to do as well."""
        overtime = 0 if self._ticks_played > _LEAST_TICKS else 3 * self._seconds
        return time.monotonic() < self._started + self._seconds + overtime

    def _keep(
        self, start: int, rest: list[Move], *, observes: bool = False, is_forced: bool = False
    ) -> bool:
        """Try those moves after the first `start`. Keep them if they fail alike, and are plainer."""
        if not (is_forced or (self._has_time and rest != self.moves[start:])):
            return False
        node = self._tree.at(self._seed, zip(self.moves[:start], self._ticks, strict=False))
        rest = rest if observes else _merged(rest)
        if (tried := hash((*self.moves[:start], *rest))) in self._tried and not is_forced:
            return False
        self._tried.add(tried)
        tail = wait(min(_SHORT_WAIT, 2 + sum(self._ticks[-1:]) // 4), rest[-1].held if rest else ())
        trace = self._stage.work(node, Script([*rest, tail], observes), self._timeout)
        self._ticks_played += trace.steps[-1].tick - node.tick if trace.steps else 0
        if (
            not trace.failure
            or trace.failure[:2] != self.failure[:2]
            or (start and not trace.steps)
        ):
            return False
        path = node.path() + [(step.move, step.tick) for step in trace.steps if step.move]
        if path:
            (last, tick), before = path[-1], path[-2][1] if path[1:] else 0
            path[-1] = _lasting(last, tick - before), tick
        moves = [each for each, _ in path]
        ticks = [tick for _, tick in path]
        if not is_forced and _cost(moves, ticks) >= _cost(self.moves, self._ticks):
            return False
        self.failure, self.moves, self._ticks = trace.failure, moves, ticks
        self._steps = trace.steps if observes else []
        return True

    def _duration(self, start: int, end: int) -> int:
        return self._ticks[end - 1] - (self._ticks[start - 1] if start else 0)

    def _only_wait(self) -> None:
        """Often it is enough to get to the right scene, and let things happen."""
        if self.failure == GOAL_REACHED or len(self.moves) < 4:
            return
        way: list[tuple[tuple[str, ...], list[Move]]] = [(self._steps[0].scenes, [])]
        for step in self._steps[1:]:
            stacks = [scenes for scenes, _ in way]
            if step.scenes in stacks:
                del way[stacks.index(step.scenes) + 1 :]
            elif step.scenes and step.move:
                way.append((step.scenes, [*way[-1][1], step.move]))
        ending = wait(max(min(_LONG_WAIT, 10 * self._ticks[-1]), 2 * self._ticks[-1]))
        for _, moves in way[-2:]:
            for last in ([self.moves[-1]], [ending]):
                if self._keep(0, [*moves, *last], observes=True):
                    return

    def _drop_loops(self) -> None:
        """Cut from each state to the last time that the game was in much the same one."""
        for kinds in _LIKENESSES:
            if not self._steps and not self._keep(0, self.moves, observes=True, is_forced=True):
                return
            self._trials_left = _LOOP_TRIALS
            self._cut(_loops(_states(self._steps, kinds)))

    def _cut(self, loops: list[range]) -> None:
        """All at once if it can, and else each half: the later first, which moves no other."""
        if not loops or not self._trials_left or loops[0].start >= len(self.moves):
            return
        self._trials_left -= 1
        start, cut = loops[0].start, {index for loop in loops for index in loop}
        rest = [
            each for index, each in enumerate(self.moves) if index >= start and index not in cut
        ]
        if not self._keep(start, rest) and len(loops) > 1:
            self._cut(loops[len(loops) // 2 :])
            self._cut(loops[: len(loops) // 2])

    def _drop_kinds(self) -> None:
        """Do without a key, or without all of one sort of action."""
        keys = Counter(key for each in self.moves for key in each.held)
        for key in keys:
            self._keep(
                0, [m._replace(held=tuple(k for k in m.held if k != key)) for m in self.moves]
            )
        sorts = Counter(map(_sort, self.moves))
        for sort, count in sorts.most_common():
            if count > 2 and sort != "step":
                self._keep(0, [each for each in self.moves if _sort(each) != sort])

    def _cut_stretches(self) -> None:
        """Take each stretch out; or wait in its place; or hold one set of keys throughout."""
        size = len(self.moves)
        while size >= 1 and self._has_time:
            end = len(self.moves)
            while end > 0 and self._has_time:
                start = max(0, end - size)
                stretch, rest = self.moves[start:end], self.moves[end:]
                ticks, usual = self._duration(start, end), _usual_keys(stretch)
                stand_ins = [[], [wait(ticks)], *([[wait(ticks, usual)]] if usual else [])]
                is_kept = any(self._keep(start, [*each, *rest]) for each in stand_ins)
                end = min(len(self.moves), start if is_kept or size > 3 else end - 1)
            size = size // 2 if size > 4 else size - 1

    def _simplify(self) -> None:
        index = 0
        while index < len(self.moves) and self._has_time:
            if not any(self._keep(index, simpler) for simpler in _simpler(self.moves[index:])):
                index += 1


def _cost(moves: list[Move], ticks: list[int]) -> tuple[int, int, int, int]:
    actions = to_actions(moves)
    acts = sum(action.method != "step" for action in actions)
    return acts, len(actions), sum(ticks[-1:]), len("".join(map(str, actions)))


def _sort(each: Move) -> Hashable:
    method, args = each.action
    return (method, args) if method in ("press", "click") and isinstance(args[0], str) else method


def _usual_keys(moves: list[Move]) -> tuple[str, ...]:
    counts = Counter(key for each in moves for key in each.held)
    return tuple(key for key, count in counts.items() if 2 * count >= len(moves))


def _lasting(last: Move, ticks: int) -> Move:
    """The move that the run ended in, without the ticks that it had left."""
    method, args = last.action
    if method in ("step", "hold") and 0 < ticks < args[-1]:
        return last._replace(action=Action(method, (*args[:-1], ticks)))
    return last


def _merged(moves: list[Move]) -> list[Move]:
    """Waits in a row with the same keys down are one wait."""
    merged: list[Move] = []
    for keys, group in groupby(moves, lambda m: m.action.method == "step" and (sorted(m.held),)):
        alike = list(group)
        merged += [wait(sum(m.action.args[0] for m in alike), alike[0].held)] if keys else alike
    return merged


def _as_presses(moves: list[Move]) -> Iterator[Move]:
    """Each key that goes down is only pressed, and no time passes in between."""
    held: tuple[str, ...] = ()
    for each in moves:
        yield from (move("press", key) for key in each.held if key not in held)
        if each.action.method != "step":
            yield Move((), each.action)
        held = each.held


def _with_holds(moves: list[Move]) -> Iterator[Move]:
    """The same input, with `hold` and `press` where one key goes down and comes up by itself."""
    moves, held_before = _merged(moves), ()
    while moves:
        (held, (method, args)), moves = moves[0], moves[1:]
        is_let_go = not moves or (not moves[0].held and moves[0].action.method == "step")
        if (
            len(held) == 1
            and method == "step"
            and args[0]
            and is_let_go
            and held[0] not in held_before
        ):
            yield move("hold", *held, *args) if args[0] > 1 else move("press", *held)
            left = moves.pop(0).action.args[0] - 1 if moves else 0
            moves[:0] = [wait(left)] if left > 0 else []
            held = ()
        else:
            yield Move(held, Action(method, args))
        held_before = held  # type: ignore[assignment]


def _states(steps: list[Step], kinds: tuple[Kind, ...]) -> list[Hashable]:
    """What the game was like before each move: where the player was, and values of those kinds."""
    variables = Variables()
    variables.learn(steps)
    variables.classify()
    names = [name for name, kind in variables.kinds.items() if kind in kinds]
    states: list[Hashable] = []
    values: dict[str, Value] = {}
    for index, step in enumerate(steps[:-1]):
        values |= step.changes
        place = variables.place(step.scenes, values)
        is_unseen = step.move and step.move.action.method in (
            "type",
            "send",
        )  # As a field's text is.
        facts = (coarse(values.get(name)) for name in names)
        states.append(index if is_unseen else (step.scenes, place, *facts))
    return states


def _loops(states: list[Hashable]) -> list[range]:
    last = {state: index for index, state in enumerate(states)}
    loops, index = [], 0
    while index < len(states):
        loops.append(range(index, last[states[index]]))
        index = loops[-1].stop + 1
    return list(filter(None, loops))


def _simpler(moves: list[Move]) -> Iterator[list[Move]]:
    """The moves with a plainer beginning. Each makes a test shorter or easier to read."""
    (held, (method, args)), rest = moves[0], moves[1:]

    def instead(method: str, *args: object, skipping: int = 0) -> list[Move]:
        return [Move(held, Action(method, args)), *rest[skipping:]]

    for key in held:
        yield [Move(tuple(k for k in held if k != key), Action(method, args)), *rest]
    if method == "step" and len(held) == 1:
        yield [move("press", *held), *rest]
        yield [move("hold", *held, *args), *rest]
    if method == "send" and isinstance(args[0], TextInput | Paste):
        yield instead("type", args[0].text)
    if method == "send" and isinstance(args[0], MouseDown):
        ups = [i for i, m in enumerate(rest) if any(type(a) is MouseUp for a in m.action.args)]
        for up in ups[:1]:
            start, end = ((e.x, e.y) for e in (args[0], rest[up].action.args[0]))
            yield instead("click", *start, skipping=up + 1)
            yield instead("drag", start, end, skipping=up + 1)
    if method == "drag":
        yield instead("click", *args[0])
    if method == "hold":
        yield instead("press", args[0])
    follows = rest[0].action if rest else Action("")
    if {method, follows.method} <= {"hold", "press"} and follows.args[0] == args[0]:
        ticks = sum(each[1] if each[1:] else 1 for each in (args, follows.args))
        yield instead("hold", args[0], ticks, skipping=1)
    if method in ("step", "hold") and rest:
        cut = args[-1] // 2
        while cut > args[-1] // 16:
            yield instead(method, *args[:-1], args[-1] - cut)
            cut //= 2
    if method == "type":
        if follows.method == "type":
            yield instead("type", args[0] + follows.args[0], skipping=1)
        if (half := len(args[0]) // 2) > 0:
            yield from (instead("type", part) for part in (args[0][:half], args[0][half:]))
