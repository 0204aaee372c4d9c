"""What a game asked for, as a table for each kind of call. docs/formats.md lists the columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .calls import (
    NO_VIEW,
    Call,
    ImageCall,
    ManyCall,
    ShapeCall,
    TileLayerCall,
    View,
    WidgetsEnd,
    WidgetsStart,
)
from .draw_list import DrawList
from .text_call import TextCall


class Tables(NamedTuple):
    kinds: list[str]
    """Of each call, in order."""
    columns: dict[str, dict[str, Sequence[Any]]]
    """By kind, then by field."""


def tables_of(draw_list: DrawList) -> Tables:
    kinds: list[str] = []
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for kind, row in _rows(draw_list):
        kinds.append(kind)
        rows[kind].append(row)
    columns: dict[str, dict[str, Sequence[Any]]] = {
        kind: {name: [row[name] for row in table] for name in table[0]}
        for kind, table in rows.items()
    }
    return Tables(kinds, columns)


def _rows(draw_list: DrawList) -> Iterator[tuple[str, dict[str, Any]]]:
    depth, view, reported, planes = 0, NO_VIEW, NO_VIEW, {0: 0}
    for call in draw_list.calls():
        if isinstance(call, View):
            view = call
        elif isinstance(call, WidgetsStart):
            depth += 1
            yield from (("widget", state._asdict()) for state in call.states)
        elif isinstance(call, WidgetsEnd):
            depth -= 1
        elif not depth and (row := _row(call)):
            if view is not reported:
                # Widgets take planes too, so only the order of the game's own may count.
                plane = planes.setdefault(view.plane, len(planes))
                before = reported._replace(focus=None, plane=planes[reported.plane])
                if (now := view._replace(focus=None, plane=plane)) != before:
                    yield "view", now._asdict()
                reported = view
            yield row


def _row(call: Call) -> tuple[str, dict[str, Any]] | None:
    if isinstance(call, ImageCall):
        return "image", call._asdict()
    if isinstance(call, TextCall):
        return "text", call._asdict()
    if isinstance(call, ShapeCall):
        row = call._asdict()
        del row["kind"], row["box"], row["center"]
        row.update(zip(("x", "y", "width", "height"), call.box or call.center or (), strict=False))
        return call.kind, row
    if isinstance(call, ManyCall):
        row = call.each._asdict()
        del row["x"], row["y"]
        return "many", row | {"positions": call.packed}
    if isinstance(call, TileLayerCall):
        layers = tuple(
            (each.data.number, each.opacity, f"{each.contents.changes:016x}")
            for each in call.stack.snapshots
        )
        file = call.stack.document.path.name
        return "map", {"file": file, "layers": layers, "layer": call.layer, "depth": call.depth}
    return None
