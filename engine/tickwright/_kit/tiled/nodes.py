"""Checked access to a file's values, so that every complaint names the file and the place."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..._base.colors import RGBA, check_color, rgba
from ..._base.errors import unknown

LARGEST = 2**30


class MapError(ValueError):
    """A map, or a file that it needs, is missing or damaged. The message names the file and why."""


class Node:
    """One JSON object, or an XML element in the same shape, whose values are still text."""

    def __init__(self, values: Any, file: Path, place: str = "") -> None:
        self.file, self.place = file, place
        if not isinstance(values, dict):
            raise self.error(f"Expected named values, not {_short(values)}.")
        self.values: dict[str, Any] = values

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def error(self, cause: str) -> MapError:
        return MapError(f"{self.file}{self.place}: {cause}")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key)
        if isinstance(value, dict | list):
            raise self._wrong(key, "text")
        return default if value is None else str(value)

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value = self.text(key) or default
        if value not in choices:
            raise self.error(unknown(key, value[:40], filter(None, choices)))
        return value

    def one_of(self, key: str, choices: Sequence[str]) -> str:
        """For a setting whose unknown values Tiled takes as the default, which is the first."""
        return self.text(key) if self.text(key) in choices else choices[0]

    def number(self, key: str, default: float | None = 0) -> float:
        # Tiled can write "nan" for an object that was resized to nothing.
        if self.values.get(key) in (None, "", "nan", "-nan"):
            if default is None:
                raise self.error(f"Its {key} is missing.")
            return default
        try:
            value = float(self.values[key])
        except (TypeError, ValueError, OverflowError):
            raise self._wrong(key, "a number") from None
        if not abs(value) < 2**32:
            raise self._wrong(key, "a number of ordinary size")
        return value

    def pair(self, x: str, y: str, default: float = 0) -> tuple[float, float]:
        return self.number(x, default), self.number(y, default)

    def whole(self, key: str, default: int | None = 0, least: int = 0, most: int = LARGEST) -> int:
        value = self.number(key, default)
        if key in self and (value % 1 or not least <= value <= most):
            raise self._wrong(key, f"a whole number from {least} to {most}")
        return int(value)

    def flag(self, key: str, default: bool = False) -> bool:
        return self.text(key, str(default)).strip().lower() not in ("0", "false", "")

    def color(self, key: str) -> RGBA | None:
        """As in Tiled, what is not a colour counts as none."""
        text = self.text(key).strip()
        digits = text.removeprefix("#")
        if re.fullmatch(r"[0-9a-fA-F]{3}", digits):
            digits = "".join(digit * 2 for digit in digits)
        if re.fullmatch(r"([0-9a-fA-F]{2}){3,4}", digits):
            alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
            return red, green, blue, alpha
        with suppress(ValueError):
            return rgba(check_color(text)) if text.isalpha() else None
        return None

    def kind(self) -> str:
        """Tiled 1.9 wrote "class" where the versions before and after write "type"."""
        return self.text("type") or self.text("class")

    def child(self, key: str) -> Node:
        return Node(self.values.get(key) or {}, self.file, self.place)

    def children(self, key: str, what: str = "") -> list[Node]:
        items = self.values.get(key) or []
        if not isinstance(items, list):
            raise self._wrong(key, "a list")
        nodes = [Node(item, self.file, self.place) for item in items]
        for node in nodes if what else ():
            name = repr(node.text("name")) if node.text("name") else node.text("id")
            node.place += f", {what} {name}".rstrip()
        return nodes

    def properties(self, home: Path) -> dict[str, Any]:
        """A file's name comes out relative to `home`, whichever file it was written in."""
        if isinstance(old_style := self.values.get("properties"), dict):
            return dict(old_style)
        nodes = self.children("properties", "property")
        return {node.text("name"): node._typed_value(home) for node in nodes}

    def _typed_value(self, home: Path) -> Any:
        kind, value = self.text("type"), self.values.get("value")
        if kind == "class":
            return self._member(value, home) if isinstance(value, dict) else self.properties(home)
        if kind == "list":
            if isinstance(value, list):
                return self._member(value, home)
            return [item._typed_value(home) for item in self.children("items", "item")]
        if kind == "bool":
            return self.flag("value")
        if kind == "color":
            return self.color("value")
        if kind in ("int", "object", "float"):
            try:
                if kind == "float":
                    return float(value or 0)
                with suppress(ValueError):
                    return int(str(value or 0))
                return round(float(value or 0))
            except (TypeError, ValueError, OverflowError):
                raise self._wrong("value", f"of type {kind}") from None
        if kind == "file":
            name = self.text("value").replace("\\", "/")
            if name and self.file.parent != home and not os.path.isabs(name):
                return Path(os.path.relpath(self.file.parent / name, home)).as_posix()
            return name
        return "" if value is None else value

    def _member(self, value: Any, home: Path) -> Any:
        """In JSON, a list's items say their types, and a class's members don't."""
        if isinstance(value, dict):
            return {name: self._member(member, home) for name, member in value.items()}
        if not isinstance(value, list):
            return value
        return [
            Node(item, self.file, self.place)._typed_value(home)
            if isinstance(item, dict) and "type" in item and "value" in item
            else self._member(item, home)
            for item in value
        ]

    def named_files(self) -> Iterator[Path]:
        """What every property of type file names, however deep it lies."""
        pending: list[Any] = [self.values]
        while pending:
            value = pending.pop()
            if isinstance(value, list):
                pending += reversed(value)
            elif isinstance(value, dict):
                names = [value.get("value")] if value.get("type") == "file" else []
                kinds, old_style = value.get("propertytypes"), value.get("properties")
                if isinstance(kinds, dict) and isinstance(old_style, dict):
                    names += [old_style.get(key) for key in kinds if kinds[key] == "file"]
                for name in filter(None, names):
                    yield Path(os.path.normpath(self.file.parent / str(name).replace("\\", "/")))
                pending += [part for key, part in value.items() if key != "data"]

    def _wrong(self, key: str, wanted: str) -> MapError:
        return self.error(f"Its {key} must be {wanted}, not {_short(self.values[key])}.")


def _short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."
