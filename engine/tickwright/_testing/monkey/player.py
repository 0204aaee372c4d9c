"""Seeded input that reads the frame, as a curious and careless person would."""

from random import Random

from ..._frame.calls import Control
from ..._frame.frame import caret_of, draw_lists_of, top_controls
from ..._game.game import Game, session_of
from ..._input.events import (
    Composition,
    Event,
    FocusLost,
    MouseDown,
    MouseMove,
    MouseUp,
    PadAxis,
    PadDown,
    PadUp,
    Paste,
    SideWheel,
    Wheel,
)
from ..._input.keynames import KEY_NAMES, MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS
from ..._kit.widgets.focus import shortcut_keys
from ..._sim.context import context_of
from .actions import Action

USUAL_KEYS = (
    "left",
    "right",
    "up",
    "down",
    "space",
    "enter",
    "tab",
    "shift+tab",
    "pageup",
    "pagedown",
)
EDITING_KEYS = (
    *("backspace", "delete", "home", "end", "left", "shift+left", "ctrl+right", "tab", "down"),
    *("ctrl+a", "ctrl+x", "ctrl+v", "ctrl+z", "ctrl+y"),
)
AWKWARD_TEXTS = (
    *("", " ", "0", "1", "2", "3", "-1", "10", "007", "1.5", "1e9", "nan", "9" * 5000, "x" * 3000),
    *(
        "a",
        "#",
        "é",
        "e\u0301",
        "ß",
        "²",
        "٣",
        "中",
        "שלום",
        "مرحبا",
        "😀",
        "👨‍👩‍👧",
        "🇩🇪",
        "\u200b",
        "\u202e",
    ),
    *(
        "a\nb",
        "\t",
        "\0",
        "\ud800",
        "%s",
        "{0}",
        "'\"\\",
        ";",
        "../up",
        "no/such/folder",
        ".",
        "CON",
    ),
)
WINDOW_SIZES = ((1, 1), (200, 900), (640, 480), (800, 600), (1280, 720), (1920, 1080))


HAVE_PARTS = frozenset(("slider", "choice", "grid", "custom"))
"""Widgets that a click in the middle does little with."""
WAYS_OUT = frozenset(("escape", "pad:b", "leave", "quit", "exit"))


class Player:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        # Each run leans its own way, so that some of them get far in one direction.
        self._liking: dict[str, float] = {}
        self._stays = self._random.random() < 0.5
        """If so, it takes no way out of the first scene, however little else there is to do."""
        self._held: list[str] = []
        self._planned: list[Action] = []

    def next_action(self, game: Game) -> Action:
        if not self._planned:
            self._planned = self._plan(game)[::-1]
        return self._planned.pop()

    def _plan(self, game: Game) -> list[Action]:
        stack, random = session_of(game).stack, self._random
        if stack.changed or not stack.entries[-1].engine.tick:
            return [Action("step", (1,))]
        frame = game.frame
        controls = [control for control in top_controls(frame) if control.enabled]
        if caret_of(frame) is not None and random.random() < 0.8:
            return self._typing(frame.texts, controls)
        x, y = random.randrange(frame.size[0]), random.randrange(frame.size[1])
        shunned = WAYS_OUT if self._stays and len(stack.entries) == 1 else frozenset()
        keys = self._keys(game, shunned)
        key = random.choices(keys, [self._weight(key) for key in keys])[0]
        labels = [c.label for c in controls if c.label and c.label.lower() not in shunned]
        label = random.choices(labels, [self._weight(name) for name in labels])[0] if labels else ""
        parts = controls if any(control.kind in HAVE_PARTS for control in controls) else []
        plans: list[tuple[float, list[Action]]] = [
            (8, [Action("press", (key,))]),
            (3, [Action("hold", (key, random.choice((3, 10, 30, 90))))]),
            (1.5, [self._toggle(key)]),
            (8 * bool(labels), [Action("click", (label,))]),
            (2, [Action("click", (x, y))]),
            (bool(draw_lists_of(frame)[-1].sprite_count()), [self._click_an_image(game)]),
            (2, [Action("step", (random.choice((1, 5, 20, 60, 200)),))]),
            (
                0.7,
                [
                    Action("send", (MouseMove(x, y),)),
                    Action("send", (random.choice((Wheel(-3), Wheel(1), SideWheel(-2))),)),
                ],
            ),
            (0.7, self._drag(x, y, frame.size)),
            (4 * bool(parts), self._work(parts) if parts else []),
            (0.2, [Action("resize", random.choice(WINDOW_SIZES))]),
            (0.1, [Action("send", (FocusLost(),))]),
            (0.1, [Action("screenshot")]),
            (0.5, self._gamepad(shunned)),
        ]
        chosen = random.choices([plan for _, plan in plans], [weight for weight, _ in plans])[0]
        if chosen[0].method in ("key_down", "key_up"):
            self._held = (
                [k for k in self._held if k != key] if key in self._held else [*self._held, key]
            )
        return chosen

    def _weight(self, name: str) -> float:
        if name not in self._liking:
            is_way_out = name.lower() in WAYS_OUT
            self._liking[name] = 0.01 if is_way_out else 0.03 + self._random.random() ** 3
        return self._liking[name]

    def _keys(self, game: Game, shunned: frozenset[str]) -> list[str]:
        """Those that the scene asks about and that its buttons have, and now and then any."""
        engine = session_of(game).stack.entries[-1].engine
        keys = [*context_of(engine).input.asked, *shortcut_keys(engine)]
        keys += context_of(engine).pad_controls_read()
        if len(set(keys) - WAYS_OUT) < 2 or self._random.random() < 0.2:
            keys += USUAL_KEYS
        if context_of(engine).input.are_events_read and self._random.random() < 0.5:
            keys += KEY_NAMES
        return sorted(set(keys) - shunned)

    def _gamepad(self, shunned: frozenset[str]) -> list[Action]:
        random = self._random
        button = random.choice([b for b in PAD_BUTTONS + ("a",) * 6 if f"pad:{b}" not in shunned])
        axis = random.choice(list(PAD_AXES))
        events: list[Event] = [PadAxis(axis, random.choice((-1, 0, 0, 0.6)))]
        if random.random() < 0.5:
            events = [PadDown(button), PadUp(button)]
        return [a for event in events for a in (Action("send", (event,)), Action("step", (1,)))]

    def _toggle(self, key: str) -> Action:
        return Action("key_up" if key in self._held else "key_down", (key,))

    def _click_an_image(self, game: Game) -> Action:
        draw_list = draw_lists_of(game.frame)[-1]
        count = draw_list.sprite_count()
        index = self._random.randrange(count or 1)
        return Action("click", tuple(map(int, draw_list.sprite_place(index) if count else (0, 0))))

    def _work(self, controls: list[Control]) -> list[Action]:
        """Click anywhere on a widget, or drag from it to anywhere on another."""
        random = self._random
        start, end = (
            (int(box.x + box.w * random.random()), int(box.y + box.h * random.random()))
            for box in (control.box for control in random.choices(controls, k=2))
        )
        return [Action("click", start) if random.random() < 0.4 else Action("drag", (start, end))]

    def _drag(self, x: int, y: int, size: tuple[int, int]) -> list[Action]:
        end = self._random.randrange(-20, size[0] + 20), self._random.randrange(-20, size[1] + 20)
        button = self._random.choice(("left",) * 4 + ("right",) + MOUSE_BUTTONS)
        events = MouseDown(x, y, button), MouseMove(*end), MouseUp(*end, button)
        return [a for event in events for a in (Action("send", (event,)), Action("step", (1,)))]

    def _typing(self, texts: list[str], controls: list[Control]) -> list[Action]:
        random = self._random
        words = [word for text in texts[-60:] for word in (text.strip(), *text[:200].split())]
        offered = [control.label for control in controls if control.kind == "item"]
        source = random.choice(
            (AWKWARD_TEXTS, words or ["a"], offered or [str(random.randrange(25))])
        )
        text = random.choice(source)
        roll = random.random()
        if roll < 0.7:
            return [Action("type", (text,)), Action("press", ("enter",))]
        if roll < 0.85:
            return [Action("press", (random.choice(EDITING_KEYS),))]
        events = [Paste(text)] if roll < 0.95 else [Composition(text), Composition("")]
        return [a for event in events for a in (Action("send", (event,)), Action("step", (1,)))]
