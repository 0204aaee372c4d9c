"""Finding which values say where the player is, and in which room."""

import re
from collections.abc import Mapping

from .changes import Changes
from .observing import Avatar, last_part

_HEROIC = re.compile("hero|player|ship|avatar|bird|snake|car\\b", re.IGNORECASE)
_ROOMY = re.compile("room|level|floor|stage|map|area|screen|depth", re.IGNORECASE)
_ACROSS_AND_DOWN = (
    (re.compile(r"(?<=[._])(\w?)x(?=$|_?pos|_[a-z]+$)"), r"\1y"),
    (re.compile(r"(?<=[a-z])X$"), "Y"),
    (re.compile(r"(?<=[._])(\w?)(col|column|c)$"), r"\1row"),
    (re.compile(r"(?<=[._])(\w?)c$"), r"\1r"),
)


def avatar_of(
    scene: str,
    known: Mapping[str, Changes],
    ranges: Mapping[str, tuple[float, float]],
    steered_moves: tuple[int, int],
) -> Avatar | None:
    """The point that best follows the keys. A name such as "player" settles any doubt."""
    best, least = None, 0.25
    for x, y in _pairs([name for name in known if name in ranges]):
        across, down = (
            known.get(name, Changes()).steered[axis] / (4 + steered_moves[axis])
            for axis, name in enumerate((x, y))
        )
        spans = [ranges[name] for name in (x, y) if name in ranges]
        span = max(high - low for low, high in spans)
        is_speed = span < 40 and all(4 * low < -span for low, _ in spans)
        is_own = any(steered_moves) or x.startswith((f"{scene}.", "global."))
        score = abs(across) + abs(down) + 0.3 * bool(is_own and _HEROIC.search(x))
        if (score := score / (3 if is_speed else 1)) > least and span > 1:
            is_on_tiles = max(abs(end) for ends in spans for end in ends) < 100
            signs = _sign(across), _sign(down)
            best, least = Avatar(x, y, 1 if is_on_tiles else 24, signs), score
    return best


def jumpers(known: Mapping[str, Changes], share: float) -> list[str]:
    """The values of whose changes at least that share came with a jump of the player.

    Lives and deaths are left out by their going only one way.
    """
    return [
        name
        for name, record in known.items()
        if record.with_a_jump > max(1, share * record.count)
        if abs(record.rises - record.falls) <= min(record.rises, record.falls)
        or _ROOMY.search(last_part(name))
    ]


def rooms_of(known: Mapping[str, Changes], jumps: int) -> tuple[str, ...]:
    """One value that changes with most jumps and seldom otherwise, or else a pair."""
    names = sorted(
        jumpers(known, 0.6), key=lambda name: (-known[name].with_a_jump, len(name), name)
    )
    is_enough = names and known[names[0]].with_a_jump > 0.8 * jumps
    return tuple(sorted(names[: 1 if is_enough else 2]))


def _sign(agreement: float) -> int:
    return -1 if agreement < -0.3 else 1 if agreement else 0


def _pairs(names: list[str]) -> list[tuple[str, str]]:
    """Each name that is a point's x, with its y. A point may only ever move up and down."""
    across = [*names, *(f"{name[:-1]}x" for name in names if name.endswith((".y", "_y")))]
    pairs = [
        (name, pattern.sub(down, name))
        for name in dict.fromkeys(across)
        for pattern, down in _ACROSS_AND_DOWN
        if pattern.search(name)
    ]
    return [(x, y) for x, y in pairs if y in names or x.endswith("x")]
