"""What the outside world answered, so that a run can be repeated without it."""

import errno
import os
import weakref
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from .._base.cache import LruCache

T = TypeVar("T")
KNOWN_TEXT_BYTES = 80 * 2**20
"""Part of the replay format: a replay must still know every text that its recording did."""


class Answer(NamedTuple):
    kind: str
    """One of "answer", "failed", and "same": the text that was last read or written there."""
    question: str
    subject: str
    """The file or the save that it was about, named alike on every machine."""
    value: Any = None
    """A text or None; for a failure, the name of its errno and its message."""


class JournalMismatchError(RuntimeError):
    """A repeated run asked the outside world something other than the first run did."""


class Journal:
    """Asks the outside world and reports the answers; while `replaying`, gives old ones instead."""

    def __init__(self, *, replaying: bool = False) -> None:
        self.replaying = replaying
        self.on_answer: Callable[[Answer], None] = lambda answer: None
        self.is_in_tick: Callable[[], bool] = lambda: True
        """What is asked between ticks is not asked again by a replay, so it is not reported."""
        self._recorded: deque[Answer] = deque()
        self._known: LruCache[str] = LruCache(KNOWN_TEXT_BYTES)
        # The collector clears such a reference before it runs a dead script's `finally` block.
        self._life: Callable[[], object] = weakref.ref(self, lambda reference: None)

    @property
    def is_left_behind(self) -> bool:
        """Whether nobody plays this run any more, so that it must write nothing."""
        return self._life() is None or (self.replaying and not self.is_in_tick())

    def leave_behind(self) -> None:
        self._life = lambda: None

    def expect(self, answer: Answer) -> None:
        self._recorded.append(answer)

    def go_live(self) -> None:
        """Forget the answers not yet reached, and ask the real world from here on."""
        self._recorded.clear()
        self.replaying = False

    def ask(
        self, question: str, find_out: Callable[[], T], subject: str = "", path: str | None = None
    ) -> T:
        """What `find_out` returns or the OSError that it raises, now or as it was recorded."""
        if self.is_left_behind or not self.is_in_tick():
            answer = _learn(question, subject, find_out)
        else:
            known = self._known.get((question, path))
            if self.replaying:
                answer = self._recall(question, subject, find_out, path, known)
            else:
                answer = _learn(question, subject, find_out)
            if known is not None and answer.value == known:
                self.on_answer(Answer("same", question, subject))
            else:
                self.on_answer(answer)
                if path is not None and isinstance(answer.value, str):
                    self.know(question, path, answer.value)
        if answer.kind == "failed":
            name, message = answer.value
            raise OSError(getattr(errno, name, errno.EIO), message, path)
        value: T = answer.value
        return value

    def know(self, question: str, path: str, text: str) -> None:
        """Note what the question is likely to get, which a replay then need not hold."""
        if self.is_in_tick():
            self._known.store((question, path), text, len(text) * (1 if text.isascii() else 4))

    def _recall(
        self,
        question: str,
        subject: str,
        find_out: Callable[[], Any],
        path: str | None,
        known: str | None,
    ) -> Answer:
        answer = self._recorded.popleft() if self._recorded else None
        if answer is None or answer.question != question:
            recorded = repr(answer.question) if answer else "nothing more"
            raise JournalMismatchError(
                f"The game asked for {question!r} where the first run asked for {recorded}."
            )
        if answer.kind != "same":
            return answer._replace(subject=subject)
        if known is None:
            raise JournalMismatchError(f"The first run had read or written {subject} before.")
        return Answer("answer", question, subject, known)


def _learn(question: str, subject: str, find_out: Callable[[], Any]) -> Answer:
    try:
        return Answer("answer", question, subject, find_out())
    except OSError as error:
        number = error.errno or errno.EIO
        reason = [errno.errorcode.get(number, "EIO"), error.strerror or os.strerror(number)]
        return Answer("failed", question, subject, reason)


class ForgivingJournal(Journal):
    """For a game that has changed: a file or a save gets its own old answers, in order.

    What is new or edited is read afresh. Until it goes live it writes nothing, and takes
    a write that is new to have worked.
    """

    def __init__(
        self, old: Iterable[Answer], is_edited: Callable[[str], bool] | None = None
    ) -> None:
        super().__init__(replaying=True)
        self._is_edited = is_edited
        self._old: dict[tuple[str, str], deque[Answer]] = defaultdict(deque)
        for answer in old:
            self._old[answer.question, answer.subject].append(answer)

    def expect(self, answer: Answer) -> None:
        """It has them all from the start, since a game that has changed may ask sooner."""

    def go_live(self) -> None:
        super().go_live()
        self._old.clear()

    def _recall(
        self,
        question: str,
        subject: str,
        find_out: Callable[[], Any],
        path: str | None,
        known: str | None,
    ) -> Answer:
        old = self._old[question, subject]
        answer = old.popleft() if old else None
        if question in ("write_text", "save"):
            return answer or Answer("answer", question, subject)
        if answer and answer.kind == "same":
            answer = None if known is None else Answer("answer", question, subject, known)
        if answer is None or (path and self._is_edited and self._is_edited(path)):
            return _learn(question, subject, find_out)
        return answer
