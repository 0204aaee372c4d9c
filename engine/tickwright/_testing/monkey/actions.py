"""A person's actions as data, which can be run on a game and written as a test."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..._game.game import Game
from ..._input.events import Event, KeyDown, KeyUp, unusual_place


class Action(NamedTuple):
    """A call of one of `Game`'s methods."""

    method: str
    args: tuple[Any, ...] = ()

    @property
    def takes_time(self) -> bool:
        return self.method not in ("key_down", "key_up", "send", "screenshot")

    def do(self, game: Game) -> None:
        getattr(game, self.method)(*self.args)

    def __str__(self) -> str:
        return f"game.{self.method}({', '.join(map(literal, self.args))})"


def literal(value: Any) -> str:
    """Source code for the value. Whatever a text holds, it stays a string."""
    if isinstance(value, str):
        if len(value) > 40 and value == value[0] * len(value):
            return f"{literal(value[0])} * {len(value)}"
        return repr(value) if '"' in value or "'" in value else f'"{repr(value)[1:-1]}"'
    if isinstance(value, float) and value - value != 0:
        return f'float("{value}")'
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if (place := unusual_place(value)) is not None:
        return f"{type(value).__name__}({literal(value.key)}, place={literal(place)})"
    return repr(value)


def actions_of(events: Iterable[tuple[int, Event]], last_tick: int) -> list[Action]:
    """Actions that give a game exactly this input."""
    actions, done = [], 0
    for tick, event in events:
        if tick - 1 > done:
            actions.append(Action("step", (tick - 1 - done,)))
        done = tick - 1
        if isinstance(event, KeyDown | KeyUp) and unusual_place(event) is None:
            actions.append(
                Action("key_down" if isinstance(event, KeyDown) else "key_up", (event.key,))
            )
        else:
            actions.append(Action("send", (event,)))
    return [*actions, Action("step", (last_tick - done,))]
