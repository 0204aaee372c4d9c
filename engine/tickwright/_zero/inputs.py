"""From the engine's events to a program's hooks and its `keyboard`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from tickwright import events

from .errors import unknown
from .keys import ENGINE_NAMES, MODIFIER_BITS, key_called, keymods, keys, mouse, typed_by

if TYPE_CHECKING:
    from tickwright import SimulationEngine

_BUTTONS = {"left": mouse.LEFT, "middle": mouse.MIDDLE, "right": mouse.RIGHT}
_MAX_NOTCHES = 100


class Keyboard:
    def __init__(self, held: dict[str, Any]) -> None:
        self._held = held

    def __getattr__(self, name: str) -> bool:
        if (key := key_called(name)) is None:
            raise AttributeError(unknown("key", name, map(str.lower, keys.__members__)))
        return ENGINE_NAMES.get(key) in self._held

    def __getitem__(self, key: int | str) -> bool:
        return getattr(self, key) if isinstance(key, str) else ENGINE_NAMES.get(key) in self._held

    @property
    def _pressed(self) -> set[Any]:
        """Programs read this to learn whether any key is down."""
        return set(self._held.values())


class Inputs:
    def __init__(self, engine: SimulationEngine, call: Callable[..., object]) -> None:
        self._engine, self._call = engine, call
        self._keys = {name: key for key, name in reversed(ENGINE_NAMES.items())}
        self._mentioned: set[int] = set()
        self._held: dict[str, Any] = {}
        self._notches = 0.0
        self.keyboard = Keyboard(self._held)
        self.position = 0, 0
        self.buttons: set[mouse] = set()

    def note_mentions(self, names: Iterable[str]) -> None:
        """Of two keys with one name in the engine, a program gets the one that its source mentions."""
        self._mentioned.update(key for name in names if (key := key_called(name)) in ENGINE_NAMES)
        for key, name in reversed(ENGINE_NAMES.items()):
            if key in self._mentioned:
                self._keys[name] = key
                self._engine.keys.held(name)  # The monkey presses the keys that a game asks about.

    @property
    def mod(self) -> int:
        return sum(keymods[bit] for name, bit in MODIFIER_BITS.items() if name in self._held)

    def dispatch(self) -> None:
        happened = self._engine.events
        for event, following in zip(happened, [*happened[1:], None], strict=False):
            match event:
                case events.KeyDown(name):
                    text = following.text if isinstance(following, events.TextInput) else None
                    self._key_down(name, text)
                case events.KeyUp(name):
                    self._key_up(name)
                case events.TextInput(text) if not self._held:
                    self._type(text)
                case events.MouseMove(x, y):
                    self._move(*self._on_screen(x, y))
                case events.MouseDown(x, y, button) if button in _BUTTONS:
                    self.position = self._on_screen(x, y)
                    self._button_down(_BUTTONS[button])
                case events.MouseUp(x, y, button) if button in _BUTTONS:
                    self.position = self._on_screen(x, y)
                    self._button_up(_BUTTONS[button])
                case events.Wheel(amount):
                    self._turn_wheel(amount)
                case events.FocusLost():
                    for name in list(self._held):
                        self._key_up(name)
                    for each in sorted(self.buttons):
                        self._button_up(each)

    def _key_down(self, name: str, text: str | None) -> None:
        if name == "q" and "ctrl" in self._held:
            raise SystemExit
        self._held[name] = key = self._keys.get(name, keys["UNKNOWN"])
        text = typed_by(name, "shift" in self._held) if text is None else text
        self._call("on_key_down", key=key, mod=self.mod, unicode=text)

    def _key_up(self, name: str) -> None:
        if (key := self._held.pop(name, None)) is not None:
            self._call("on_key_up", key=key, mod=self.mod)

    def _type(self, text: str) -> None:
        """Text that comes with no key, from a test or an input method."""
        for letter in text:
            name = {" ": "space", "\n": "enter"}.get(letter, letter.lower())
            self._key_down(name, letter)
            self._key_up(name)

    def _on_screen(self, x: float, y: float) -> tuple[int, int]:
        """A larger window has bars beside the scene, where no program expects the pointer."""
        engine = self._engine
        return int(min(max(0, x), engine.width - 1)), int(min(max(0, y), engine.height - 1))

    def _move(self, x: int, y: int) -> None:
        rel, self.position = (x - self.position[0], y - self.position[1]), (x, y)
        self._call("on_mouse_move", pos=(x, y), rel=rel, buttons=set(self.buttons))

    def _button_down(self, button: mouse) -> None:
        self.buttons.add(button)
        self._call("on_mouse_down", pos=self.position, button=button)

    def _button_up(self, button: mouse) -> None:
        self.buttons.discard(button)
        self._call("on_mouse_up", pos=self.position, button=button)

    def _turn_wheel(self, amount: float) -> None:
        notches = int(self._notches + amount)
        self._notches += amount - notches
        button = mouse.WHEEL_UP if notches > 0 else mouse.WHEEL_DOWN
        for _ in range(min(abs(notches), _MAX_NOTCHES)):
            self._button_down(button)
            self._button_up(button)
