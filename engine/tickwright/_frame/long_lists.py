"""The numbers of a very long draw list, as bytes.

While a frame holds the game's floats, the next tick can't reuse their memory. The new ones scatter,
and once they outgrow the processor's cache, the game's own code takes up to twice as long.
"""

import marshal
from struct import Struct
from typing import Any, TypeAlias

from .._base.speedups import compiled

_speedups = compiled("_frame.list_speedups")
MANY_NUMBERS = 36_000
"""In a draw list. With fewer, copying them costs more than it saves."""


class CopiedNumbers:
    def __init__(self, doubles: bytes, exact: bytes | None) -> None:
        self.doubles, self.exact = doubles, exact
        """`exact` is the list as `marshal` writes it, unless they were all floats."""

    def __eq__(self, other: object) -> bool:
        return type(other) is CopiedNumbers and other.doubles == self.doubles

    def __len__(self) -> int:
        return len(self.doubles) // 8


NumberList: TypeAlias = list[Any] | CopiedNumbers


def copied(numbers: list[Any]) -> NumberList:
    """A list that could not be restored exactly is left as it is."""
    if type(numbers) is not list:  # A skipped tick's rows are known by their class.
        return numbers
    if not (kinds := _types_in(numbers)) <= {float, int, bool}:
        return numbers
    exact = None if kinds <= {float} else marshal.dumps(numbers, 2)
    return CopiedNumbers(as_doubles(numbers), exact)


def _types_in(numbers: list[Any]) -> set[type]:
    if _speedups:
        return _speedups.types_in(numbers)  # type: ignore[no-any-return]
    kinds = list(map(type, numbers))
    return {float} if kinds.count(float) == len(kinds) else set(kinds)


def as_doubles(numbers: Any) -> bytes:
    """For a list, this is three times as fast as NumPy's own ways."""
    if type(numbers) is CopiedNumbers:
        return numbers.doubles
    if _speedups:
        return _speedups.as_doubles(numbers)  # type: ignore[no-any-return]
    return Struct(f"{len(numbers)}d").pack(*numbers)


def as_list(numbers: NumberList) -> list[Any]:
    if not isinstance(numbers, CopiedNumbers):
        return numbers
    if numbers.exact is None:
        return memoryview(numbers.doubles).cast("d").tolist()
    restored: list[Any] = marshal.loads(numbers.exact)
    return restored
