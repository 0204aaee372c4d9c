"""What a game asked for, as a table for each kind of call. docs/formats.md lists the columns."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import compress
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
from .draw_list import DrawList
from .looks import CIRCLE, IMAGE, KIND_NAMES, LINE, POLYGON
from .rows import CHANNELS, SPRITE_FIELDS, corners_in, layout_of, own_color, unpacked
from .text_call import TextCall


class ByLook(NamedTuple):
    """A column that holds one field of each row's look. There may be very many rows."""

    field: str
    numbers: list[float]
    """The rows' codes."""
    distinct: set[float]


class Tables(NamedTuple):
    kinds: list[str]
    """Of each call, in order."""
    columns: dict[str, dict[str, Any]]
    """By kind, then by field: a sequence or a ByLook."""


def tables_of(draw_list: DrawList) -> Tables:
    tables, others = Tables([], {}), defaultdict(list)
    fields = unpacked(draw_list.sprites, draw_list.extras)._asdict()
    numbers = fields["look"]
    kind_of = {number: draw_list.looks[int(number)].kind for number in set(numbers)}
    present = set(kind_of.values())
    kinds = (
        list(map(kind_of.__getitem__, numbers)) if len(present) > 1 else [*present] * len(numbers)
    )
    counted: list[int | None] = [None] * len(numbers)
    for kind, row in _steps(draw_list):
        if isinstance(row, slice):
            counted[row] = kinds[row]
            tables.kinds.extend(map(KIND_NAMES.__getitem__, kinds[row]))
        else:
            tables.kinds.append(kind)
            others[kind].append(row)
    tables.columns.update({kind: _transposed(rows) for kind, rows in others.items()})
    for each in set(counted) - {None}:
        assert each is not None
        own = fields
        if counted.count(each) < len(counted):
            is_own = [kind == each for kind in counted]
            own = {name: list(compress(column, is_own)) for name, column in fields.items()}
        tables.columns[KIND_NAMES[each]] = _columns(each, own, draw_list)
    return tables


def _transposed(rows: list[Any]) -> dict[str, Any]:
    """They are all dicts, or all named tuples."""
    if isinstance(first := rows[0], dict):
        return {name: [row[name] for row in rows] for name in first}
    return dict(zip(first._fields, zip(*rows, strict=True), strict=True))


def _columns(kind: int, fields: dict[str, list[Any]], draw_list: DrawList) -> dict[str, Any]:
    numbers, across, down = fields["look"], fields["across"], fields["down"]
    distinct, looks = set(numbers), draw_list.looks

    def of_looks(field: str) -> ByLook:
        return ByLook(field, numbers, distinct)

    colors: Any = of_looks("color")
    if any("red" in layout_of(number) for number in distinct):
        channels = zip(*list(fields.values())[CHANNELS], strict=True)
        colors = [
            looks[int(number)].color or own_color(number, own)
            for number, own in zip(numbers, channels, strict=True)
        ]
    columns: dict[str, Any] = {name: fields[name] for name in ("x", "y", "layer", "depth")}
    if kind == IMAGE:
        columns |= {name: of_looks(name) for name in ("image", "facing_right", "anchor", "flash")}
        columns |= {
            "tint": colors,
            "angle": fields["angle"],
            "opacity": fields["opacity"],
        }
        columns["scale"] = across
        if stretched := {number for number in distinct if "down" in layout_of(number)}:
            rows = zip(numbers, across, down, strict=True)
            columns["scale"] = [(x, y) if number in stretched else x for number, x, y in rows]
        return columns
    columns |= {"color": colors, "thickness": of_looks("thickness")}
    if kind == CIRCLE:
        columns["radius"] = across
    elif kind == LINE:
        starts = zip(columns.pop("x"), columns.pop("y"), strict=True)
        columns["points"] = list(zip(starts, zip(across, down, strict=True), strict=True))
    elif kind == POLYGON:
        del columns["x"], columns["y"]
        columns["points"] = list(map(partial(corners_in, draw_list.points), across, down))
    else:
        columns |= {"width": across, "height": down, "radius": of_looks("radius")}
    return columns


def _steps(draw_list: DrawList) -> Iterator[tuple[str, Any]]:
    """Each kind, with its call's fields or with a slice of the rows."""
    depth, view, reported, done = 0, NO_VIEW, NO_VIEW, 0
    planes, targets, seen = {0: 0}, {0: 0}, view
    for position, call in [*draw_list.commands, (len(draw_list.sprites), WidgetsEnd())]:
        steps: list[tuple[str, Any]] = []
        if not depth and position > done:
            steps.append(("", slice(done // SPRITE_FIELDS, position // SPRITE_FIELDS)))
        if not depth and (row := _row(call)):
            steps.append(row)
        if steps and view is not seen:
            seen, now = view, _counted(view, planes, targets)
            if now != reported:
                yield "view", (reported := now)
        yield from steps
        done = position
        if isinstance(call, View):
            view = call
        elif isinstance(call, WidgetsStart):
            depth += 1
            yield from (("widget", state) for state in call.states)
        elif isinstance(call, WidgetsEnd):
            depth -= 1


def _counted(view: View, planes: dict[int, int], targets: dict[int, int]) -> View:
    """Widgets take planes too, so only the order of the game's own may count."""
    plane = planes.setdefault(view.plane, len(planes))
    target = targets.setdefault(view.target, len(targets))
    return view._replace(
        focus=None, steady=None, pivot=None, has_followed=False, plane=plane, target=target
    )


def _row(call: Call) -> tuple[str, Any] | None:
    if isinstance(call, TextCall):
        return "text", call
    if isinstance(call, ShapeCall):
        return "fill", {"color": call.color, "layer": call.layer, "depth": call.depth}
    if isinstance(call, ManyCall):
        row = call.each._asdict()
        del row["x"], row["y"]
        arrays = {name: getattr(call, name) for name in ("angles", "scales", "opacities", "tints")}
        return "many", row | arrays | {"positions": call.packed}
    if isinstance(call, PanelCall | LightCall):
        return "panel" if isinstance(call, PanelCall) else "light", call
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
