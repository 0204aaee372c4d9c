"""The numbers of a very long draw list, as bytes.

While a frame holds the game's floats, the next tick can't reuse their memory. The new ones scatter,
and once they outgrow the processor's cache, the game's own code takes up to twice as long.
"""

import marshal
from dataclasses import dataclass, field
from struct import Struct
from typing import Any, TypeAlias

MANY_NUMBERS = 36_000
"""In a draw list. With fewer, copying them costs more than it saves."""


@dataclass(frozen=True)
class CopiedNumbers:
    doubles: bytes
    exact: bytes | None = field(compare=False)
    """The list as `marshal` writes it, unless they were all floats."""

    def __len__(self) -> int:
        return len(self.doubles) // 8


NumberList: TypeAlias = list[Any] | CopiedNumbers


def copied(numbers: list[Any]) -> NumberList:
    """A list that could not be restored exactly is left as it is."""
    if type(numbers) is not list:  # A skipped tick's rows are known by their class.
        return numbers
    kinds = list(map(type, numbers))
    are_floats = kinds.count(float) == len(kinds)
    if not (are_floats or set(kinds) <= {float, int, bool}):
        return numbers
    return CopiedNumbers(as_doubles(numbers), None if are_floats else marshal.dumps(numbers, 2))


def as_doubles(numbers: Any) -> bytes:
    """For a list, this is three times as fast as NumPy's own ways."""
    if type(numbers) is CopiedNumbers:
        return numbers.doubles
    return Struct(f"{len(numbers)}d").pack(*numbers)


def as_list(numbers: NumberList) -> list[Any]:
    if not isinstance(numbers, CopiedNumbers):
        return numbers
    if numbers.exact is None:
        return memoryview(numbers.doubles).cast("d").tolist()
    restored: list[Any] = marshal.loads(numbers.exact)
    return restored
