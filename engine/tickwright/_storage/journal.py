"""The record of what the outside world answered, so that a run can be repeated without it."""

import errno
import os
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Answer(NamedTuple):
    question: str
    subject: str
    """The file or the save that it was about, named alike on every machine."""
    value: Any
    """A JSON value; for a failure, [errno, message]."""
    failed: bool = False


class JournalMismatchError(RuntimeError):
    """A repeated run asked the outside world something other than the first run did."""


class Journal:
    """Asks the outside world and keeps the answers; while `replaying`, gives them back instead."""

    def __init__(self, answers: list[Answer] | None = None) -> None:
        self.answers = [] if answers is None else answers
        self.position = 0
        self.replaying = answers is not None
        self.keeping = True
        self._texts: dict[str, str] = {}

    def ask(
        self, question: str, find_out: Callable[[], T], subject: str = "", path: str | None = None
    ) -> T:
        """What `find_out` returns or the OSError that it raises, now or as it was recorded."""
        if self.replaying:
            answer = self._recall(question, subject, find_out, path)
        else:
            answer = self._learn(question, subject, find_out)
        if answer.failed:
            number, message = answer.value
            raise OSError(number, message, path)
        value: T = answer.value
        return value

    def go_live(self) -> None:
        """Forget the answers not yet reached, and ask the real world from here on."""
        del self.answers[self.position :]
        self.replaying = False

    def _recall(
        self, question: str, subject: str, find_out: Callable[[], Any], path: str | None
    ) -> Answer:
        answer = self.answers[self.position] if self.position < len(self.answers) else None
        if answer is None or answer.question != question:
            recorded = repr(answer.question) if answer else "nothing more"
            raise JournalMismatchError(
                f"The game asked for {question!r} where the first run asked for {recorded}."
            )
        self.position += 1
        return answer

    def _learn(self, question: str, subject: str, find_out: Callable[[], Any]) -> Answer:
        try:
            value = find_out()
            if isinstance(value, str) and self.keeping:
                value = self._texts.setdefault(value, value)
            answer = Answer(question, subject, value)
        except OSError as error:
            number = error.errno or errno.EIO
            answer = Answer(
                question, subject, [number, error.strerror or os.strerror(number)], True
            )
        return self._keep(answer)

    def _keep(self, answer: Answer) -> Answer:
        if self.keeping:
            self.answers.append(answer)
            self.position += 1
        return answer


class ForgivingJournal(Journal):
    """For a game that has changed: a file or a save gets its own old answers, in order.

    What is new or edited is read afresh. Until it goes live it writes nothing, and takes
    a write that is new to have worked.
    """

    def __init__(self, old: list[Answer], is_edited: Callable[[str], bool] | None = None) -> None:
        super().__init__()
        self.replaying, self._is_edited = True, is_edited
        self._old: dict[tuple[str, str], deque[Answer]] = defaultdict(deque)
        for answer in old:
            self._old[answer.question, answer.subject].append(answer)

    def _recall(
        self, question: str, subject: str, find_out: Callable[[], Any], path: str | None
    ) -> Answer:
        old = self._old[question, subject]
        answer = old.popleft() if old else None
        if question in ("write_text", "save"):
            return self._keep(answer or Answer(question, subject, None))
        if answer is None or (path and self._is_edited and self._is_edited(path)):
            return self._learn(question, subject, find_out)
        return self._keep(answer)
