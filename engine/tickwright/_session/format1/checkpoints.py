"""The checkpoints of replay format 1.

They hash the `repr` of release 0.1's calls, with every argument as it was passed. So a run that
began as such a file gets an engine that also notes each call in its old form.
"""

import hashlib
import marshal
import os
import re
import zlib
from array import array
from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..._assets.library import FolderAssets
from ..._base.geometry import Box
from ..._frame import calls, effects
from ..._frame.draw_list import DrawList
from ..._frame.frame import draw_lists_of
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from ..._sim.scopes import Scope, Views
from ..._sim.stack import SceneStack
from .fonts import Format1Fonts

_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+>")


def _form(name: str, needed: str, **defaults: Any) -> Any:
    make: Any = namedtuple
    return make(name, [*needed.split(), *defaults], defaults=defaults.values())


_ORDER = {"layer": 0, "depth": 0}
_Image = _form(
    "ImageCall", "image x y", facing_right=True, anchor="center", angle=0, scale=1, opacity=1,
    tint=None, flash=0, **_ORDER,
)  # fmt: skip
_Shape = _form(
    "ShapeCall", "kind color", box=None, center=None, points=(), radius=0, thickness=0, **_ORDER
)
_Text = _form(
    "TextCall", "text x y", size=20, color="white", anchor="topleft", width=None, align="auto",
    bold=False, font=None, pitch=None, reveal=None, opacity=1, outline=None, **_ORDER,
)  # fmt: skip
_Many = _form("ManyCall", "each packed layer depth")
_Custom = _form("CustomCall", "source x y layer depth")
_Plain = _form("Plain", "image x y way")
_KEPT = {
    calls.View: _form("View", "clip x y zoom smooth focus plane"),
    calls.Control: _form("Control", "label box enabled kind focused"),
    calls.Caret: _form("Caret", "box"),
    effects.Said: _form("Said", "text is_aside"),
    effects.Copied: _form("Copied", "text"),
    effects.SoundCall: _form("SoundCall", "name action volume loop fade file"),
}
"""What a frame still holds with the fields that it had."""


def _as_released(call: Any) -> Any:
    form = _KEPT[type(call)]
    return form(*(getattr(call, name) for name in form._fields))


def _fixed(value: Any) -> Any:
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else value


def _checked(style: dict[str, Any]) -> dict[str, Any]:
    style = {name: _fixed(value) for name, value in style.items()}
    for name in style.keys() & {"scale", "size"}:
        value = style[name]
        style[name] = tuple(max(n, 0) for n in value) if type(value) is tuple else max(value, 0)
    if "bold" in style:
        style["bold"] = bool(style["bold"])
    if style.get("font") is not None:
        style["font"] = str(style["font"])
    return style


def _name(image: Any) -> str:
    return image if isinstance(image, str) else os.fspath(image).replace(os.sep, "/")


def _reusable(style: dict[str, Any]) -> dict[str, Any]:
    """An iterator, such as a colour from `map`, could be read only once."""
    return {n: tuple(value) if isinstance(value, Iterator) else value for n, value in style.items()}


class _UnsharedViews(Views):
    """Equal scopes may differ in their `repr`, as a box of 400 does from one of 400.0."""

    def __getitem__(self, scope: Scope) -> calls.View:
        return self.__missing__(scope)


class Format1Engine(SimulationEngine):
    _views_class = _UnsharedViews

    def __init__(self, stack: SceneStack, scene: Any, assets: FolderAssets, *args: Any) -> None:
        if not isinstance(assets.fonts, Format1Fonts):
            assets.fonts = Format1Fonts(assets.fonts)
            assets.font_chains = assets.fonts.chains
        self.__fonts = assets.fonts
        super().__init__(stack, scene, assets, *args)
        context = context_of(self)
        context.updates_inner_widgets = context.input.allows_capture_by_binding = False
        self.__texts: list[tuple[Any, Any]] = []
        self.__old_texts: Iterator[tuple[Any, Any]] = iter(())
        self.__texts_tick = 1

    def __note(self, call: Any) -> None:
        context_of(self).record(calls.Note(call))

    def __shape(self, kind: str, color: Any, **fields: Any) -> None:
        self.__note(_Shape(kind, color, **fields))

    def draw(self, image: Any, x: Any, y: Any, facing_right: Any = True, **style: Any) -> None:
        super().draw(image, x, y, facing_right, **(style := _reusable(style)))
        angle = style.get("angle", 0)
        if style.keys() <= {"angle"} and max(abs(x), abs(y)) < 1e6 and abs(angle) < 1e9:
            self.__note(
                _Plain(_name(image), x, y, (facing_right, angle) if style else facing_right)
            )
        else:
            self.__note(_Image(_name(image), x, y, facing_right, **_checked(style)))

    def draw_many(self, image: Any, positions: Any, facing_right: Any = True, **style: Any) -> None:
        import numpy

        super().draw_many(image, positions, facing_right, **(style := _reusable(style)))
        each = _Image(_name(image), 0, 0, facing_right, **_checked(style))
        if packed := numpy.asarray(positions, numpy.float64).tobytes():
            self.__note(_Many(each, packed, each.layer, each.depth))

    def draw_text(self, text: Any, x: Any, y: Any, **style: Any) -> None:
        """A text that equalled the one in its turn a tick before kept that one's 1 or 1.0."""
        super().draw_text(text, x, y, **self.__fonts.fitted(text, style := _reusable(style)))
        style = {name: value for name, value in style.items() if name in _Text._fields}
        if self.tick > self.__texts_tick:
            self.__texts_tick = self.tick
            if self.__texts:
                self.__old_texts, self.__texts = iter(self.__texts), []
        known: Any = next(self.__old_texts, (None, None))
        old_style, call = known
        try:
            is_styled_alike = style == old_style
            is_same = is_styled_alike and text == call[0] and x == call[1] and y == call[2]
        except ValueError:
            is_styled_alike = is_same = False
        if is_styled_alike and not is_same:
            known = style, _Text(str(text), x, y, *call[3:])
        elif not is_same:
            known = _checked(style), _Text(str(text), x, y, **_checked(style))
        self.__texts.append(known)
        self.__note(known[1])

    def draw_rect(self, box: Any, color: Any, **style: Any) -> None:
        super().draw_rect(box := _fixed(box), color := _fixed(color), **style)
        self.__shape("rect", color, box=Box(*box), **style)

    def draw_ellipse(self, box: Any, color: Any, **style: Any) -> None:
        super().draw_ellipse(box := _fixed(box), color := _fixed(color), **style)
        self.__shape("ellipse", color, box=Box(*box), **style)

    def draw_circle(self, center: Any, radius: Any, color: Any, **style: Any) -> None:
        super().draw_circle(center := _fixed(center), radius, color := _fixed(color), **style)
        self.__shape("circle", color, center=center, radius=radius, **style)

    def draw_line(self, start: Any, end: Any, color: Any, **style: Any) -> None:
        points = _fixed(start), _fixed(end)
        super().draw_line(*points, color := _fixed(color), **style)
        self.__shape("line", color, points=points, **({"thickness": 1} | style))

    def draw_polygon(self, points: Any, color: Any, **style: Any) -> None:
        super().draw_polygon(points := tuple(map(_fixed, points)), color := _fixed(color), **style)
        self.__shape("polygon", color, points=points, **style)

    def fill(self, color: Any, **style: Any) -> None:
        super().fill(color := _fixed(color), **style)
        self.__shape("fill", color, **style)


class _Verbatim(str):
    __repr__ = str.__str__


def _map_call(call: calls.TileLayerCall) -> Any:
    document = call.stack.document
    looks = [
        (s.data.number, s.contents.changes, s.offset, s.parallax, s.opacity, s.tint)
        for s in call.stack.snapshots
    ]
    name = f"{(document.digest, looks)!r}{list(call.animated)}"
    digest = hashlib.blake2b(name.encode(), digest_size=8).hexdigest()
    return _Custom(_Verbatim(f"<map {document.path.name} {digest}>"), 0, 0, call.layer, call.depth)


def _released_lists(draw_list: DrawList) -> tuple[list[Any], list[tuple[int, Any]]]:
    plain: list[Any] = []
    rich = []
    for call in draw_list.calls():
        if isinstance(call, calls.Note) and type(call.content) is _Plain:
            plain += call.content
        elif isinstance(call, calls.Note):
            rich.append((len(plain), call.content))
        elif isinstance(call, calls.TileLayerCall):
            rich.append((len(plain), _map_call(call)))
        elif type(call) in _KEPT:
            rich.append((len(plain), _as_released(call)))
    return plain, rich


def _digest_of(value: object, earlier: int) -> int:
    return zlib.crc32(_ADDRESS.sub(">", ascii(value)).encode(), earlier)


class Format1Digest:
    def __init__(self) -> None:
        self._effects = 0

    def note_effects(self, made: Sequence[effects.Effect]) -> None:
        self._effects = _digest_of(list(map(_as_released, made)), self._effects)

    def at(self, tick: int, stack: SceneStack) -> int:
        frame = stack.frame()
        state = array("I", stack.shared_state.random.getstate()[1]).tobytes()
        digest = zlib.crc32(state, _digest_of((tick, frame.size, frame.background), self._effects))
        for plain, rich in map(_released_lists, draw_lists_of(frame)):
            try:
                digest = zlib.crc32(marshal.dumps(plain, 2), digest)
            except ValueError:
                digest = _digest_of(plain, digest)
            digest = _digest_of(rich, digest)
        return digest
