"""Turning the player's input into changes to the model."""

from functools import partial

from tickwright import SimulationEngine
from tickwright.widgets import Button, Label, Row

from ..controls import bind_controls, follow_mute_key
from .alphabets import Alphabet
from .model import OuijaModel
from .picker import BlockPicker
from .view import ANSWER, BOARD, THEME, OuijaView


class OuijaController:
    def __init__(self, engine: SimulationEngine, model: OuijaModel, view: OuijaView) -> None:
        self._model, self._view = model, view
        bind_controls(engine)
        engine.actions.bind("ask", "space", "pad:a")
        self._note = Label(color=THEME.muted, grow=1)
        self._copied_at: int | None = None
        self._bar = Row(
            self._note,
            Button("Scripts", partial(self._pick, engine), key="s"),
            Button("Copy", partial(self._copy, engine), key=("c", "ctrl+c")),
            Button("Clear", model.clear, key=("x", "delete")),
            Button("Leave", engine.pop, key="escape"),
            box=(ANSWER.x, ANSWER.bottom + 12, ANSWER.w, 36),
        )

    def update(self, engine: SimulationEngine) -> None:
        keys, mouse, alphabet = engine.keys, engine.mouse, self._model.alphabet
        is_asked = engine.actions.pressed("ask") and not self._bar.has_focus(engine)
        if is_asked or (mouse.pressed() and mouse.over(BOARD)):
            self._model.add_character()
            self._view.rows_scrolled = 0
            engine.audio.play("sounds/spirit.wav", volume=0.7)
        scroll = keys.pressed("up", repeat=True) - keys.pressed("down", repeat=True)
        self._view.rows_scrolled += scroll + round(mouse.wheel)
        just_copied = self._copied_at is not None and engine.tick - self._copied_at < 90
        size = f"{len(alphabet):,} character{'s' * (len(alphabet) > 1)}"
        self._note.text = "Copied the answer." if just_copied else f"{alphabet.name}: {size}"
        self._bar.update(engine)
        follow_mute_key(engine)

    def _copy(self, engine: SimulationEngine) -> None:
        engine.copy("".join(self._model.characters))
        self._copied_at = engine.tick

    async def _pick(self, engine: SimulationEngine) -> None:
        choice = await engine.push(BlockPicker(self._model.alphabet), below="running")
        if isinstance(choice, Alphabet):
            self._model.use(choice)
