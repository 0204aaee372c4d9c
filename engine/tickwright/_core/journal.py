"""The record of what the outside world answered, so that a run can be repeated without it."""

import errno
import os
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Answer(NamedTuple):
    question: str
    value: Any
    """A JSON value; for a failure, [errno, message]."""
    failed: bool = False


class OffTheRecordError(RuntimeError):
    """A repeated run asked the outside world something other than the first run did."""


class Journal:
    """Asks the outside world and keeps the answers; while `replaying`, gives them back instead."""

    def __init__(self, answers: list[Answer] | None = None) -> None:
        self.answers = [] if answers is None else answers
        self.position = 0
        self.replaying = answers is not None
        self.keeping = True
        self._texts: dict[str, str] = {}

    def ask(self, question: str, find_out: Callable[[], T], path: str | None = None) -> T:
        """What `find_out` returns or the OSError that it raises, now or as it was recorded."""
        answer = self._recall(question) if self.replaying else self._learn(question, find_out)
        if answer.failed:
            number, message = answer.value
            raise OSError(number, message, path)
        value: T = answer.value
        return value

    def go_live(self) -> None:
        """Forget the answers not yet reached, and ask the real world from here on."""
        del self.answers[self.position :]
        self.replaying = False

    def _recall(self, question: str) -> Answer:
        answer = self.answers[self.position] if self.position < len(self.answers) else None
        if answer is None or answer.question != question:
            recorded = repr(answer.question) if answer else "nothing more"
            raise OffTheRecordError(
                f"The game asked for {question!r} where the first run asked for {recorded}."
            )
        self.position += 1
        return answer

    def _learn(self, question: str, find_out: Callable[[], Any]) -> Answer:
        try:
            value = find_out()
            if isinstance(value, str) and self.keeping:
                value = self._texts.setdefault(value, value)
            answer = Answer(question, value)
        except OSError as error:
            number = error.errno or errno.EIO
            answer = Answer(question, [number, error.strerror or os.strerror(number)], True)
        if self.keeping:
            self.answers.append(answer)
            self.position += 1
        return answer
