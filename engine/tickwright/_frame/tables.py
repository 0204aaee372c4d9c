"""What a game asked for, as a table for each kind of call. docs/formats.md lists the columns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .calls import (
    NO_VIEW,
    Call,
    CanvasCall,
    EffectCall,
    LightCall,
    LightingCall,
    ManyCall,
    PanelCall,
    ShapeCall,
    TileLayerCall,
    View,
    WidgetsEnd,
    WidgetsStart,
)
from .draw_list import SPRITE_FIELDS, DrawList
from .looks import CIRCLE, IMAGE, KIND_NAMES, LINE, Look
from .text_call import TextCall


class Tables(NamedTuple):
    kinds: list[str]
    """Of each call, in order."""
    columns: dict[str, dict[str, list[Any]]]
    """By kind, then by field."""


def tables_of(draw_list: DrawList) -> Tables:
    tables = Tables([], defaultdict(lambda: defaultdict(list)))
    rows = draw_list.rows()
    for kind, row in _steps(draw_list):
        if isinstance(row, slice):
            _add_rows(tables, draw_list.looks, rows[row])
        else:
            tables.kinds.append(kind)
            for name, value in row.items():
                tables.columns[kind][name].append(value)
    return tables


def _steps(draw_list: DrawList) -> Iterator[tuple[str, dict[str, Any] | slice]]:
    depth, view, reported, done = 0, NO_VIEW, NO_VIEW, 0
    planes, targets = {0: 0}, {0: 0}
    for position, call in [*draw_list.commands, (len(draw_list.sprites), WidgetsEnd())]:
        steps: list[tuple[str, dict[str, Any] | slice]] = []
        if not depth and position > done:
            steps.append(("", slice(done // SPRITE_FIELDS, position // SPRITE_FIELDS)))
        if not depth and (row := _row(call)):
            steps.append(row)
        if steps and (now := _counted(view, planes, targets)) != reported:
            yield "view", (reported := now)._asdict()
        yield from steps
        done = position
        if isinstance(call, View):
            view = call
        elif isinstance(call, WidgetsStart):
            depth += 1
            yield from (("widget", state._asdict()) for state in call.states)
        elif isinstance(call, WidgetsEnd):
            depth -= 1


def _counted(view: View, planes: dict[int, int], targets: dict[int, int]) -> View:
    """Widgets take planes too, so only the order of the game's own may count."""
    plane = planes.setdefault(view.plane, len(planes))
    target = targets.setdefault(view.target, len(targets))
    return view._replace(focus=None, steady=None, pivot=None, plane=plane, target=target)


def _add_rows(tables: Tables, looks: list[Look], rows: list[tuple[Any, ...]]) -> None:
    """A field at a time, since there may be very many."""
    kinds = [looks[row[0]].kind for row in rows]
    tables.kinds.extend(map(KIND_NAMES.__getitem__, kinds))
    for kind in (present := set(kinds)):
        own = (
            rows
            if len(present) == 1
            else [r for r, k in zip(rows, kinds, strict=True) if k == kind]
        )
        numbers, x, y, depth, angle, opacity, across, down = zip(*own, strict=True)
        if numbers.count(numbers[0]) == len(numbers):
            fields: Iterable[Any] = ([value] * len(numbers) for value in looks[numbers[0]])
        else:
            fields = zip(*map(looks.__getitem__, numbers), strict=True)
        _, image, facing, anchor, color, flash, layer, thickness, radius, is_stretched = fields
        new: dict[str, Iterable[Any]] = {"x": x, "y": y, "layer": layer, "depth": depth}
        if kind == IMAGE:
            scale = across
            if any(is_stretched):
                scale = tuple(
                    s[:2] if s[2] else s[0] for s in zip(across, down, is_stretched, strict=True)
                )
            new |= {"image": image, "facing_right": facing, "anchor": anchor, "angle": angle}
            new |= {"scale": scale, "opacity": opacity, "tint": color, "flash": flash}
        else:
            new |= {"color": color, "thickness": thickness}
        if kind == CIRCLE:
            new["radius"] = across
        elif kind == LINE:
            del new["x"], new["y"]
            new["points"] = zip(zip(x, y, strict=True), zip(across, down, strict=True), strict=True)
        elif kind != IMAGE:
            new |= {"width": across, "height": down, "radius": radius}
        for name, column in new.items():
            tables.columns[KIND_NAMES[kind]][name].extend(column)


def _row(call: Call) -> tuple[str, dict[str, Any]] | None:
    if isinstance(call, TextCall):
        return "text", call._asdict()
    if isinstance(call, ShapeCall):
        row = call._asdict()
        del row["kind"], row["box"], row["center"]
        return call.kind, row
    if isinstance(call, ManyCall):
        row = call.each._asdict()
        del row["x"], row["y"]
        arrays = {name: getattr(call, name) for name in ("angles", "scales", "opacities", "tints")}
        return "many", row | arrays | {"positions": call.packed}
    if isinstance(call, PanelCall | LightCall):
        return "panel" if isinstance(call, PanelCall) else "light", call._asdict()
    if isinstance(call, LightingCall):
        return "lighting", {"color": call.ambient, "layer": call.layer}
    if isinstance(call, CanvasCall):
        return "canvas", {"image": call.name, "size": call.size}
    if isinstance(call, EffectCall):
        return "effect", {"name": call.name, "settings": call.settings}
    if isinstance(call, TileLayerCall):
        layers = tuple(
            (each.data.number, each.opacity, f"{each.contents.changes:016x}")
            for each in call.stack.snapshots
        )
        file = call.stack.document.path.name
        return "map", {"file": file, "layers": layers, "layer": call.layer, "depth": call.depth}
    return None
