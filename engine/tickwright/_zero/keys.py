"""`keys`, `keymods` and `mouse`, and how they answer to the engine's names."""

import string
from enum import IntEnum
from typing import Any

import pygame

_ON_THE_KEYPAD = {
    **{f"KP{digit}": digit for digit in string.digits},
    "KP_PERIOD": ".", "KP_DIVIDE": "/", "KP_MULTIPLY": "*", "KP_MINUS": "-", "KP_PLUS": "+",
    "KP_ENTER": "enter", "KP_EQUALS": "=",
}  # fmt: skip
_RENAMED = {
    "RETURN": "enter", "PRINT": "printscreen", "SCROLLOCK": "scrolllock", "SPACE": "space",
    "LSHIFT": "shift", "RSHIFT": "shift", "LCTRL": "ctrl", "RCTRL": "ctrl",
    "LALT": "alt", "RALT": "alt", "LMETA": "meta", "RMETA": "meta",
}  # fmt: skip
_NAMED_ALIKE = (
    *("left", "right", "up", "down", "home", "end", "pageup", "pagedown", "escape", "tab"),
    *("backspace", "delete", "insert", "capslock", "pause", "menu", "numlock"),
    *(f"f{number}" for number in range(1, 13)),
)
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
_CONTROLS = {"space": " ", "enter": "\r", "tab": "\t", "backspace": "\b", "escape": "\x1b"}


def _members(prefix: str) -> dict[str, int]:
    names = sorted((name for name in dir(pygame) if name.startswith(prefix)), key=_is_alias)
    return {
        (name if name[len(prefix)].isdigit() else name.removeprefix(prefix)).upper(): getattr(
            pygame, name
        )
        for name in names
    }


def _is_alias(name: str) -> bool:
    """An enumeration prints a value by its first name."""
    return (
        name.endswith(("GUI", "SUPER", "CLEAR", "PRINTSCREEN", "SCROLLLOCK"))
        or name[:-1] == "K_KP_"
    )


keys: Any = IntEnum("keys", {**_members("K_"), "LAST": 323})  # type: ignore[misc]
keymods: Any = IntEnum("keymods", _members("KMOD_"))  # type: ignore[misc]


class mouse(IntEnum):
    LEFT = 1
    MIDDLE = 2
    RIGHT = 3
    WHEEL_UP = 4
    WHEEL_DOWN = 5


ENGINE_NAMES: dict[int, str] = {
    **{key: chr(key) for key in keys if 32 < key < 127},
    **{keys[name.upper()]: name for name in _NAMED_ALIKE},
    **{keys[name]: ours for name, ours in (_RENAMED | _ON_THE_KEYPAD).items()},
}
"""The engine has one name for both Shift keys, and for a digit and its twin on the keypad."""
MODIFIER_BITS = {"shift": "LSHIFT", "ctrl": "LCTRL", "alt": "LALT", "meta": "LMETA"}


def key_called(name: str) -> Any:
    """The member for an attribute of `keyboard` or `keys`, or None."""
    name = "RETURN" if name.lower() == "enter" else name.upper()
    members = keys.__members__
    return members.get(name) or members.get(name.removeprefix("K_"))


def typed_by(name: str, is_shifted: bool) -> str:
    """On a US keyboard."""
    if len(name) > 1:
        return _CONTROLS.get(name, "")
    return _SHIFTED.get(name, name.upper()) if is_shifted else name
