"""The spirits' answer. It draws nothing and reads no input."""

from collections.abc import Sequence
from random import Random
from typing import Any

from .alphabets import Alphabet


class Characters(Sequence[str]):
    """A live view of the answer that can't change it."""

    def __init__(self, characters: list[str]) -> None:
        self._characters = characters

    def __len__(self) -> int:
        return len(self._characters)

    def __getitem__(self, index: Any) -> Any:
        return self._characters[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._characters == list(other)

    def __repr__(self) -> str:
        return repr(self._characters)


class OuijaModel:
    """Invariants:

    - The alphabet is never empty.
    - Each character is one visible code point, of the alphabet that was in use when it was added.
    - The answer changes only by growing at its end, or by being cleared.
    """

    def __init__(self, alphabet: Alphabet, random: Random) -> None:
        self._characters: list[str] = []
        self._random = random
        self.characters = Characters(self._characters)
        self.use(alphabet)

    def use(self, alphabet: Alphabet) -> None:
        if not alphabet:
            raise ValueError(f"{alphabet.name} has no visible character.")
        self.alphabet = alphabet

    def add_character(self) -> None:
        self._characters.append(self.alphabet[self._random.randrange(len(self.alphabet))])

    def clear(self) -> None:
        self._characters.clear()
