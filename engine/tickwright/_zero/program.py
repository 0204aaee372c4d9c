"""One run of a Pygame Zero program: its built-ins, its globals, and the order of its tick."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from .. import _pygame  # noqa: F401

# isort: split
from tickwright import UsageError

from . import python_modules
from .actor import Actor
from .animation import Animator
from .audio import Mixer, Music, Tone
from .canvas import Canvas
from .clock import TICK, Clock, Time
from .errors import place_of, unsupported
from .hooks import Hooks
from .inputs import Inputs
from .keys import keymods, keys, mouse
from .modules import CONVERTER, Modules, module_of
from .pgzero_package import pgzero_package
from .pictures import Pictures
from .pygame_module import converter, pygame_module
from .rects import Rect, ZRect
from .resources import Files, Loader, MissingFileError
from .screen import Screen
from .storage import Disk, Storage
from .text import Typesetter

if TYPE_CHECKING:
    from tickwright import SimulationEngine

MAX_SIDE = 16384
_USUAL_SIZE = {"WIDTH": 800, "HEIGHT": 600}


class _Go(BaseException):
    """Ends the program's top level at `pgzrun.go()`, since what follows is for after the game."""


def _exit(status: Any = None) -> NoReturn:
    raise SystemExit(status)


class Program:
    def __init__(self, engine: SimulationEngine, path: Path, read: Callable[[Path], str]) -> None:
        self.path, self._engine, self.window = path, engine, engine.window
        self._files = files = Files(path.parent, engine.folder)
        self._modules = modules = Modules(path.parent, read)
        self.inputs = Inputs(engine, lambda name, **offered: self._hooks.call(name, **offered))
        modules.on_compiled = lambda compiled: self.inputs.note_mentions(compiled.keys_mentioned)
        self._compiled = modules.compile(path)
        # With `import pgzrun`, it was written to be run as `python game.py`.
        name = "__main__" if "pgzrun" in self._compiled.packages else path.stem
        self.namespace = vars(modules.new(name, path, path.stem))
        self._hooks = Hooks(self.namespace)
        self._canvas, self._asked_size = Canvas(engine, (800, 600)), (800, 600)
        self._pictures = Pictures(engine, files)
        self._animator, self._disk = Animator(), Disk(engine, path.parent)
        self._storage = Storage(engine, path.stem)
        self._has_gone = self._has_drawn = False
        self.time, self.clock, self.mixer = Time(), Clock(), Mixer(engine, files)
        self.music = Music(self.mixer, lambda: self._hooks.call("on_music_end"))
        self.screen = Screen(self.canvas, self._pictures, Typesetter(files))
        self.built_ins = self._make_built_ins()
        modules.builtins |= self.built_ins | {
            "open": self._disk.open,
            "quit": _exit,
            "input": unsupported("input()", "It would stop the game. Read keys in on_key_down."),
            CONVERTER: converter,
        }
        modules.makers = {
            "pgzrun": lambda: module_of("pgzrun", go=self._go),
            "pgzero": lambda: pgzero_package(self),
            "pygame": lambda: pygame_module(self),
            "random": lambda: python_modules.random_module(engine.random),
            "numpy": lambda: python_modules.numpy_module(engine.random),
            "time": lambda: python_modules.time_module(self.time),
            "datetime": lambda: python_modules.datetime_module(self.time),
            "sys": lambda: python_modules.sys_module(modules.path, path),
            "os": lambda: python_modules.os_module(self._disk),
        }

    @property
    def title(self) -> str:
        return str(self.namespace.get("TITLE", "Pygame Zero Game"))

    def canvas(self) -> Canvas:
        """Of the size that WIDTH and HEIGHT have now."""
        asked = self.namespace.get("WIDTH", 800), self.namespace.get("HEIGHT", 600)
        if asked != self._asked_size:
            width, height = map(self._side, _USUAL_SIZE)
            self._canvas.resize((width, height))
            self._asked_size, self._has_drawn = asked, False
        return self._canvas

    def start(self) -> None:
        with self._modules.running():
            try:
                exec(self._compiled.code, self.namespace)
            except _Go:
                pass
            except SystemExit as error:
                if not self._has_gone:  # Else it comes from a `finally` around pgzrun.go().
                    raise self._early_exit(error) from None
        self._has_gone = True
        self._set_icon(self.namespace.get("ICON"))
        self._hooks.check(self._compiled.names_used)

    def tick(self) -> None:
        hooks, elapsed = self._hooks, self.time.advance()
        elapsed = elapsed if self._engine.tick > 1 else TICK  # Timers don't count a slow start.
        hooks.were_called = False
        with self._modules.running():
            self.inputs.dispatch()
            self.mixer.clock.tick(elapsed)
            self.music.advance(elapsed)
            has_moved = self._animator.advance(elapsed)
            self.clock.tick(elapsed)
            hooks.call("update", dt=TICK)
            self.canvas()
            if hooks.were_called or has_moved or self.clock.fired or not self._has_drawn:
                hooks.call("draw")
                self._has_drawn = True
        self._disk.commit()
        if self._engine.every(1):
            self.save()
        if self.time.ticks_slept:
            self._engine.freeze(self.time.ticks_slept * TICK)

    def save(self) -> None:
        with suppress(OSError):  # The program never asked, so a full disk must not end it.
            self._disk.commit()
            self._storage.save()

    def _make_built_ins(self) -> dict[str, Any]:
        folder = self.path.parent
        own = {
            "_numbers": count(),
            "_pictures": self._pictures,
            "_canvas": staticmethod(self.canvas),
        }
        return {
            "Actor": type("Actor", (Actor,), own),
            "Rect": Rect,
            "ZRect": ZRect,
            "screen": self.screen,
            "images": Loader(folder / "images", self._pictures.surface),
            "sounds": Loader(folder / "sounds", self.mixer.named),
            "music": self.music,
            "tone": Tone(self.mixer),
            "keyboard": self.inputs.keyboard,
            "keys": keys,
            "keymods": keymods,
            "mouse": mouse,
            "clock": self.clock,
            "animate": self._animator.animate,
            "storage": self._storage,
            "exit": _exit,
        }

    def _set_icon(self, icon: object) -> None:
        """It is a path in Pygame Zero 1.2, and an image's name after that. No game needs it."""
        if isinstance(icon, str | os.PathLike):
            with suppress(MissingFileError):
                path = self.path.parent / icon
                path = path if path.is_file() else self._files.find("images", os.fspath(icon))
                self.window.icon = self._files.asset_name(path)

    def _go(self) -> None:
        if not self._has_gone:
            self._has_gone = True
            raise _Go

    def _side(self, name: str) -> int:
        value = self.namespace.get(name, _USUAL_SIZE[name])
        with suppress(TypeError):
            if 1 <= value <= MAX_SIDE:
                return int(value)
        place = place_of(self._compiled.code, self._compiled.lines.get(name, 1))
        raise ValueError(f"{place}: {name} is a number from 1 to {MAX_SIDE}, not {value!r}.")

    def _early_exit(self, error: SystemExit) -> UsageError:
        link = error.__traceback__
        while link and link.tb_frame.f_code is not self._compiled.code:
            link = link.tb_next
        place = place_of(self._compiled.code, link.tb_lineno if link else 1)
        reason = f" It said: {error.code}" if isinstance(error.code, str) else ""
        return UsageError(f"{place}: The program exits before its game has begun.{reason}", 1)
