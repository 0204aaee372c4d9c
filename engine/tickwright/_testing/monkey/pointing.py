"""What the monkey does with the mouse."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from ..._base.geometry import Box
from ..._frame.calls import NO_VIEW, Control, ImageCall, ShapeCall, View
from ..._frame.frame import Frame, draw_lists_of
from ..._frame.text_call import TextCall
from ..._input.events import MouseDown, MouseMove, MouseUp
from ..._input.keynames import MOUSE_BUTTONS
from .moves import Move, move, wait

_CLICKED_WHOLE = ("button", "checkbox", "key", "field")
_Place = tuple[int, int]


def use_widget(random: Random, widget: Control, widgets: list[Control]) -> Move:
    """Click it; or else click anywhere on it, or drag from it to one of its ends or to another."""
    box, roll = widget.box, random.random()
    is_plain = widget.kind in _CLICKED_WHOLE or (widget.kind != "slider" and roll < 0.6)
    if is_plain and widget.label and sum(each.label == widget.label for each in widgets) == 1:
        return move("click", widget.label)
    start = _within(random, box)
    if is_plain or roll > 0.8:
        return move("click", *start)
    ends = [(int(box.x) - 20, start[1]), (int(box.right) + 20, start[1])]
    return move("drag", start, random.choice([*ends, _within(random, random.choice(widgets).box)]))


def use_mouse(random: Random, frame: Frame) -> Iterator[Move]:
    """A click or a drag, most often on something that is drawn."""
    screen, drawn = Box(0, 0, *frame.size), _places_drawn(random, frame)
    start, end = (
        # A label is as likely as all the tiles of a floor.
        random.choice(random.choice(drawn))
        if drawn and random.random() < 0.75
        else _within(random, screen)
        for _ in range(2)
    )
    (x, y), roll = start, random.random()
    if roll < 0.55:
        yield from [move("click", x, y)] * random.choice((1, 1, 1, 2, 3))
    elif roll < 0.8:
        # Past a corner, a slider is at its end whichever way it lies.
        corner = random.choice(((-20, -20), (frame.size[0] + 20, frame.size[1] + 20)))
        ends = corner, corner, (corner[0], y), (x, corner[1]), end, end
        yield move("drag", start, random.choice(ends))
    elif roll < 0.85:
        yield from (move("send", MouseMove(x, y)), wait(random.choice((1, 10, 40))))
    else:
        button = random.choice(("left", "right") * 3 + MOUSE_BUTTONS)
        end = random.choice((start, end))
        yield from (move("send", MouseDown(x, y, button)), wait(random.choice((1, 1, 20))))
        yield from (move("send", MouseMove(*end)), wait(1))
        yield from (move("send", MouseUp(*end, button)), wait(1))
    if random.random() < 0.2:
        yield wait(random.choice((5, 30)))


def _places_drawn(random: Random, frame: Frame) -> list[list[_Place]]:
    """A place on the screen for each image, shape and text of the top scene, grouped by look."""
    places, view = defaultdict[object, list[_Place]](list), NO_VIEW
    for call in draw_lists_of(frame)[-1].calls():
        if isinstance(call, View):
            view = call
            continue
        if isinstance(call, ImageCall | TextCall):
            inward = 6 if call.anchor == "topleft" else 0
            x, y = call.x + inward, call.y + inward
            look: object = call.image if isinstance(call, ImageCall) else call.text
        elif isinstance(call, ShapeCall) and (call.box or call.points):
            x, y = call.box.center if call.box else random.choice(call.points)
            look = call.kind, call.color
        else:
            continue
        x, y = view.x + x * view.zoom, view.y + y * view.zoom
        if 0 <= x < frame.size[0] and 0 <= y < frame.size[1]:
            places[look].append((int(x), int(y)))
    return list(places.values())


def _within(random: Random, box: Box) -> _Place:
    return int(box.x + box.w * random.random()), int(box.y + box.h * random.random())
