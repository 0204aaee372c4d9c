"""One line of text being edited: the caret, the selection and undo. It knows nothing of drawing."""

import re
from collections import deque
from typing import NamedTuple

from ..._base.strings import graphemes
from ..._sim.questions import MAX_ANSWER_LENGTH

_REACH = 256
"""How far to look for a grapheme's end. It is even, so that a row of flags pairs up rightly."""
_BREAKS = re.compile("[\t\n\r\v\f\x85\u2028\u2029]+")
_UNTYPABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def one_line(text: str) -> str:
    return _UNTYPABLE.sub("", _BREAKS.sub(" ", text.strip("\r\n")))


class _State(NamedTuple):
    text: str
    caret: int
    anchor: int


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text = one_line(text)
        self.caret = self.anchor = len(self.text)
        self._undo: deque[_State] = deque(maxlen=200)
        self._redo: deque[_State] = deque(maxlen=200)
        self._is_typing = False

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selection(self) -> str:
        return self.text[slice(*self.span)]

    def before(self, index: int, by_word: bool = False) -> int:
        if by_word:
            return self.text.rfind(" ", 0, len(self.text[:index].rstrip(" "))) + 1
        return index - len("".join(graphemes(self.text[max(0, index - _REACH) : index])[-1:]))

    def after(self, index: int, by_word: bool = False) -> int:
        if by_word:
            end = self.text.find(" ", len(self.text) - len(self.text[index:].lstrip(" ")))
            return len(self.text) if end < 0 else end
        return index + len("".join(graphemes(self.text[index : index + _REACH])[:1]))

    def move(self, index: int, select: bool = False) -> None:
        self.caret, self._is_typing = index, False
        if not select:
            self.anchor = index

    def select(self, start: int, end: int) -> None:
        self.move(start)
        self.move(end, select=True)

    def insert(self, text: str, typing: bool = False) -> bool:
        """Replace the selection. Past the limit, change nothing and return False."""
        start, end = self.span
        if len(self.text) - (end - start) + len(text) > MAX_ANSWER_LENGTH:
            return False
        text = one_line(text)
        if text or start < end:
            # A word typed letter by letter is undone in one step.
            if not (typing and self._is_typing) or text == " ":
                self._undo.append(self._state())
            self._redo.clear()
            self.text = self.text[:start] + text + self.text[end:]
            self.move(start + len(text))
            self._is_typing = typing
        return True

    def delete_to(self, index: int) -> None:
        """Delete the selection if there is one, else from the caret to the index."""
        if self.caret == self.anchor and index != self.caret:
            caret, self.anchor = self.caret, index
            self.insert("")
            self._undo[-1] = self._undo[-1]._replace(anchor=caret)
        else:
            self.insert("")

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(self, source: deque[_State], target: deque[_State]) -> None:
        if source:
            target.append(self._state())
            self.text, self.caret, self.anchor = source.pop()
            self._is_typing = False

    def _state(self) -> _State:
        return _State(self.text, self.caret, self.anchor)
