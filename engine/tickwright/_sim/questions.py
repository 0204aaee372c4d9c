"""What `engine.ask` asks. `Game` decides how: in a dialog, or on the terminal."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

MAX_ANSWER_LENGTH = 100_000
TOO_LONG = f"That is too long: the limit is {MAX_ANSWER_LENGTH:,} characters."

Validator: TypeAlias = Callable[[str], str | None]


class Question(NamedTuple):
    prompt: str
    validate: Validator | None
    complete: Iterable[str]
    initial: str


def validation_error(validate: Validator | None, answer: str) -> str | None:
    message = validate(answer) if validate else None
    if message is not None and not isinstance(message, str):
        raise TypeError(
            f"A validator returns None to accept an answer, or a message to refuse it, "
            f"not {message!r}."
        )
    return message or None
