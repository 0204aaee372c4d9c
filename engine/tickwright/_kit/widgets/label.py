"""Text that wraps to its room."""

from collections.abc import Iterator
from typing import Any, Unpack

from ..._base.colors import Color
from ..._base.geometry import Point
from ..._frame.calls import WidgetState
from ..._sim.context import context_of
from ..._sim.engine import SimulationEngine
from .base import Placement, Widget, draw_themed


class Label(Widget):
    """Text, wrapped to its width and centred in its height. Change `text` at any time.

    `markup` is as for `draw_text`.
    With `reveal`, only that many characters show, each where it will stay: tween it for speech.
    """

    reveal: float | None = None
    """In a label that was made with `reveal`: how many characters show, or None for all."""

    def __init__(
        self,
        text: str = "",
        *,
        size: float | None = None,
        color: Color | None = None,
        bold: bool = False,
        align: str = "auto",
        markup: bool = False,
        reveal: float | None = None,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(**placement)
        self.text, self.color = text, color
        self.__is_revealing, self.__is_markup = reveal is not None, markup
        if self.__is_revealing:
            self.reveal = reveal
        self._text_size, self._bold, self._align = size, bold, align

    @property
    def __revealed(self) -> float | None:
        """Only the keyword turns it on, since a game's own label may have a `reveal` of its own."""
        return self.reveal if self.__is_revealing else None

    def _recorded_states(self) -> Iterator[WidgetState]:
        yield WidgetState("label", str(self.text), self.__revealed)

    def _natural_size(self, engine: SimulationEngine, room: float) -> Point:
        theme = engine.theme
        size = self._text_size or theme.text_size
        if self.__is_markup:
            return engine.measure_text(
                self.text, size=size, width=room, bold=self._bold, font=theme.font, markup=True
            )
        layout = context_of(engine).assets.lay_out(
            str(self.text), size, room, self._bold, theme.font
        )
        return layout.width, layout.height

    def __extras(self) -> Any:
        """Replay format 1 knows no such keyword, so it is passed only where it is used."""
        return {"markup": True} if self.__is_markup else {}

    def _draw(self, engine: SimulationEngine) -> None:
        if self.text == "":
            return
        box, theme = self._box, engine.theme
        top = box.y + max(0, box.h - self._natural_size(engine, box.w)[1]) // 2
        size, color = self._text_size or theme.text_size, self.color or theme.text
        with engine.clip(box.inset(-2)):
            draw_themed(
                engine,
                self.text,
                box.x,
                top,
                width=box.w,
                size=size,
                color=color,
                bold=self._bold,
                align=self._align,
                reveal=self.__revealed,
                **self.__extras(),
            )
