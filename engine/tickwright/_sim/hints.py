"""Advice for the mistakes that Python reports in its own words, or that raise nothing."""

import re

from .._base.errors import unknown
from .._frame.frame import Frame, draw_lists_of
from .engine import SimulationEngine

_USUAL_CALLS = {
    "draw": '"images/hero.png", x, y',
    "draw_text": 'text, x, y, size=20, color="white"',
    "draw_rect": "(x, y, width, height), color",
    "draw_ellipse": "(x, y, width, height), color",
    "draw_circle": "(x, y), radius, color",
    "draw_line": "(x1, y1), (x2, y2), color, thickness=1",
    "draw_polygon": "[(x1, y1), (x2, y2), (x3, y3)], color",
}
_KNOWN_AS = {
    **dict.fromkeys(
        ("quit", "exit", "stop"), "engine.pop() leaves a scene; the last ends the game."
    ),
    **dict.fromkeys(("screen", "blit", "draw_image"), "engine.draw(image, x, y) draws an image."),
    **dict.fromkeys(("dt", "time", "clock"), "Time is engine.tick, which rises 60 times a second."),
    **dict.fromkeys(("add", "objects"), "A scene's things are in engine.scene.objects."),
}
_BLANK = (
    "This scene draws nothing. Draw in `update(self, engine)`, in every tick; a scene's own "
    "`update` must call super().update(engine) for its objects to be updated and drawn."
)


def add_hint(error: BaseException) -> None:
    if isinstance(error, AttributeError) and isinstance(error.obj, SimulationEngine):
        if hint := _KNOWN_AS.get(error.name or ""):
            error.add_note(hint)
    elif isinstance(error, TypeError):
        call = re.match(r"\w+Recorder\.(\w+)\(\)", str(error))
        wrong = re.search(r"unexpected keyword argument '(\w+)'", str(error))
        if call and wrong and (method := getattr(SimulationEngine, call[1], None)):
            error.args = (unknown("keyword", wrong[1], method.__kwdefaults__ or ()),)
        elif call and call[1] in _USUAL_CALLS:
            error.args = ("engine" + str(error)[call.start(1) - 1 :],)
            error.add_note(f"Write engine.{call[1]}({_USUAL_CALLS[call[1]]}).")


def hint_for_blank(frame: Frame) -> str | None:
    return None if any(each.call_count() for each in draw_lists_of(frame)) else _BLANK
