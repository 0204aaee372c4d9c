"""Errors, and the suggestions that make them useful."""

from collections.abc import Iterable

_OTHER_NAMES = {
    "thickness": "width line_width border stroke_width",
    "value": "checked default initial",
    "low": "min minimum",
    "high": "max maximum",
    "life": "lifetime duration",
    "angle": "rotation",
    "opacity": "alpha",
    "tint": "color",
    "on_click": "command callback action",
}
"""Keywords, with what other libraries call them."""


class UsageError(Exception):
    """The game can't start as it was asked to.

    The command line prints the message, with no traceback, and exits with `status`.
    """

    def __init__(self, message: str, status: int = 2) -> None:
        super().__init__(message)
        self.status = status

    def __reduce__(self) -> tuple[type, tuple[str, int]]:
        return type(self), (str(self), self.status)


def closest(name: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `name` most likely stands for."""
    import difflib  # Only a failure pays for this import.

    folded = {choice.casefold(): choice for choice in sorted(choices)}
    matches = difflib.get_close_matches(name[:200].casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """A sentence that names the unknown thing, then a suggestion or a short list."""
    choices = sorted(choices)
    message = f"There is no {what} {name!r}."
    if match := closest(str(name), choices):
        return f"{message} Did you mean {match!r}?"
    if 0 < len(choices) <= 16:
        return f"{message} Choose from: {', '.join(choices)}."
    return message


def unknown_keyword(name: str, choices: Iterable[str]) -> str:
    choices = set(choices)
    for ours, others in _OTHER_NAMES.items():
        if ours in choices and name in others.split():
            return unknown("keyword", name, ()) + f" Did you mean {ours!r}?"
    if name in ("blend", "clip") and "depth" in choices:
        return unknown("keyword", name, ()) + f" Put the call inside `with engine.{name}(...):`."
    return unknown("keyword", name, choices)
