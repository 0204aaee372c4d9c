"""Input as moves. Each says which keys are down, so any of them can be cut without leaving one stuck."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from .actions import Action


class Move(NamedTuple):
    held: tuple[str, ...]
    action: Action

    @property
    def keys(self) -> tuple[str, ...]:
        """Those that it holds or presses."""
        return self.held + (self.action.args[:1] if self.action.method in ("press", "hold") else ())

    def actions(self, held_before: tuple[str, ...]) -> Iterator[Action]:
        yield from (Action("key_up", (key,)) for key in held_before if key not in self.held)
        yield from (Action("key_down", (key,)) for key in self.held if key not in held_before)
        if self.action != _NOTHING:
            yield self.action


_NOTHING = Action("step", (0,))


def move(method: str, *args: Any) -> Move:
    """With no key down."""
    return Move((), Action(method, args))


def wait(ticks: int, held: Iterable[str] = ()) -> Move:
    return Move(tuple(held), Action("step", (ticks,)))


def to_actions(moves: Iterable[Move]) -> list[Action]:
    actions: list[Action] = []
    held: tuple[str, ...] = ()
    for each in moves:
        actions += each.actions(held)
        held = each.held
    return actions


def to_moves(actions: Iterable[Action]) -> list[Move]:
    moves: list[Move] = []
    held: tuple[str, ...] = ()
    is_pending = False
    for action in actions:
        is_key = action.method in ("key_down", "key_up")
        if is_key and is_pending:  # Within a tick, the order of keys can matter.
            moves.append(Move(held, _NOTHING))
        if is_key:
            held = tuple(key for key in held if key != action.args[0])
            held += action.args if action.method == "key_down" else ()
        else:
            moves.append(Move(held, action))
        is_pending = is_key
    return moves


class Node:
    """A state of a game, known by the seed and the moves that lead to it."""

    __slots__ = ("__weakref__", "move", "parent", "seed", "tick")

    def __init__(self, seed: int, parent: Node | None, move: Move | None, tick: int) -> None:
        self.seed, self.parent, self.move, self.tick = seed, parent, move, tick

    def lineage(self) -> Iterator[Node]:
        """Itself, and then back to the start of its game."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def earlier(self, tick: float) -> Node:
        """The last on the way here that is no later than that, or else the start."""
        return next(each for each in self.lineage() if each.tick <= tick or not each.parent)

    def path(self, since: Node | None = None) -> list[tuple[Move, int]]:
        """Each move, with the tick that it ends in."""
        steps = []
        for node in self.lineage():
            if node is since or node.move is None:
                break
            steps.append((node.move, node.tick))
        return steps[::-1]


class Tree:
    """Runs that begin alike share their nodes. A node lasts while something needs it."""

    def __init__(self) -> None:
        self._nodes: WeakValueDictionary[object, Node] = WeakValueDictionary()

    def root(self, seed: int) -> Node:
        return self._nodes.setdefault(seed, Node(seed, None, None, 0))

    def child(self, parent: Node, move: Move, tick: int) -> Node:
        return self._nodes.setdefault((id(parent), move), Node(parent.seed, parent, move, tick))

    def at(self, seed: int, path: Iterable[tuple[Move, int]]) -> Node:
        node = self.root(seed)
        for move, tick in path:
            node = self.child(node, move, tick)
        return node
