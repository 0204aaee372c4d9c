"""One run of a game, from its seed: the stack, and all that went into it."""

from __future__ import annotations

import inspect
import json
import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from random import Random
from typing import Any, SupportsIndex

from .._assets.library import FolderAssets, GameAssets, active_assets
from .._base.errors import UsageError
from .._frame.calls import Note, SoundCall
from .._frame.frame import calls_of
from .._input.events import Event
from .._project.folders import folder_of
from .._project.local_modules import local_modules_of
from .._sim.context import context_of
from .._sim.engine import SimulationEngine
from .._sim.hints import add_hint
from .._sim.questions import Question
from .._sim.scene import Scene
from .._sim.stack import SceneStack, SharedState
from .._sim.waits import Wait
from .._storage.disks import Disk
from .._storage.journal import Journal
from .._storage.storage import Storage
from .checkpoints import Checkpoints
from .format1 import Format1Digest, Format1Engine
from .log import InputLog


@dataclass(frozen=True)
class GameSpec:
    """All that a game is a function of, apart from its input."""

    scene: type[Scene]
    args_json: str
    seed: int

    @classmethod
    def of(cls, scene: type[Scene], args: Sequence[Any], seed: int) -> GameSpec:
        if isinstance(scene, Scene):
            name = type(scene).__name__
            raise TypeError(f"Pass the class and its arguments, ({name}, ...), not {name}(...).")
        if not (isinstance(scene, type) and issubclass(scene, Scene)):
            raise TypeError(f"A game starts from a subclass of Scene or a path, not {scene!r}.")
        if not isinstance(seed, SupportsIndex):
            raise TypeError(f"A seed is a whole number, not {seed!r}.")
        try:
            return cls(scene, json.dumps(list(args), default=os.fspath), int(seed))
        except (TypeError, ValueError):
            raise TypeError(
                f"A scene's arguments must be JSON values, so that a replay can hold them: {args!r}"
            ) from None

    def make_scene(self) -> Scene:
        args = json.loads(self.args_json)
        try:
            return self.scene(*args)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            wanted = list(inspect.signature(self.scene).parameters.values())
            names = ", ".join(parameter.name for parameter in wanted)
            takes = f"the arguments ({names})" if names else "no arguments"
            hint = " The engine comes to `start(self, engine)`." * ("engine" in names.split(", "))
            raise UsageError(
                f"{self.scene.__name__} takes {takes}, but was given {len(args)}.{hint}",
                status=1 if len(args) < len(wanted) else 2,
            ) from None


def _ask_in_dialog(engine: SimulationEngine, question: Question) -> Wait[str | None]:
    from .._kit.widgets.dialogs import TextDialog  # A game without questions starts sooner.

    prompt, validate, complete, initial = question
    dialog = TextDialog(prompt, validate=validate, complete=complete, initial=initial)
    return context_of(engine).push_question(dialog)


class Session:
    def __init__(self, spec: GameSpec, journal: Journal, files: Disk, saves: Disk) -> None:
        self.spec, self.journal, self.files, self.saves = spec, journal, files, saves
        self.tick = 0
        self.crash: str | None = None
        """The type of the error that the last tick raised, SystemExit included."""
        self.clipboard = ""
        self.sounds: deque[SoundCall] = deque(maxlen=256)
        self._looping_music: str | None = None
        self._digest = Format1Digest()
        self.log = InputLog()
        self.checkpoints = Checkpoints()
        self.on_input: Callable[[tuple[int, Sequence[Event]]], None] = lambda entry: None
        self.on_checkpoint: Callable[[int, int], None] = lambda tick, digest: None
        self.assets = GameAssets()
        self.local_modules = local_modules_of(spec.scene)
        self._assets_by_class: dict[type, FolderAssets] = {}
        # Random drops the sign of an integer seed, which would make -1 the same game as 1.
        random = Random(spec.seed if spec.seed >= 0 else str(spec.seed))
        storage = Storage(journal, files, saves, lambda: self.root_assets.folder)
        self.stack = SceneStack(
            SharedState(random, journal, storage, _ask_in_dialog, self._assets_for, Format1Engine)
        )

    def open(self) -> None:
        try:
            with self.local_modules or nullcontext():
                self._open()
        except (Exception, SystemExit) as error:
            self.crash = type(error).__name__
            raise

    def _open(self) -> None:
        scene_class = self.spec.scene
        self.root_assets = self._assets_for(scene_class) or self.assets.of(folder_of(scene_class))
        token = active_assets.set(self.root_assets)
        try:
            scene = self.spec.make_scene()
        finally:
            active_assets.reset(token)
        try:
            self.stack.open(scene, self.root_assets)
        except Exception as error:
            add_hint(error)
            raise

    def step(self, events: Sequence[Event]) -> None:
        self.tick = tick = self.tick + 1
        if events and self.journal.keeping:
            self.log.add(tick, events)
            self.on_input((tick, events))
        self.crash = None
        try:
            if self.local_modules:
                with self.local_modules:
                    self.stack.step(events)
            else:
                self.stack.step(events)
            if self.stack.last_effects:
                self._note_effects()
        except (Exception, SystemExit) as error:
            self.crash = type(error).__name__
            add_hint(error)
            raise
        finally:
            if tick % self.checkpoints.period == 0 and self.journal.keeping:
                self.checkpoints.add(digest := self.checkpoint())
                self.on_checkpoint(tick, digest)

    def _note_effects(self) -> None:
        frame = self.stack.frame()
        self.clipboard = self.clipboard if frame.copied is None else frame.copied
        for call in frame.sounds:
            is_music = call.action == "music"
            if not (is_music and call.loop and call.name == self._looping_music):
                self.sounds.append(call)
            if is_music:
                self._looping_music = call.name if call.loop else None
        self._digest.note_effects(self.stack.last_effects)

    def checkpoint(self) -> int:
        return self._digest.at(self.tick, self.stack)

    def state(self) -> dict[str, Any]:
        """The roots of everything that a checksum covers."""
        stack, frame = self.stack, self.stack.frame()
        return {
            "tick": self.tick,
            "scenes": [entry.engine.scene for entry in stack.entries],
            "scene ticks": [entry.engine.tick for entry in stack.entries],
            "shared": stack.shared_state.shared,
            "bindings": stack.shared_state.bindings,
            "audio": stack.shared_state.mix,
            "random": stack.shared_state.random,
            "frame": frame,
            "frame.calls": [call for call in calls_of(frame) if type(call) is not Note],
            "frame.effects": list(stack.last_effects),
        }

    def _assets_for(self, scene: type) -> FolderAssets | None:
        if scene.__module__.partition(".")[0] == "tickwright":
            return None
        if scene not in self._assets_by_class:
            self._assets_by_class[scene] = self.assets.of(folder_of(scene))
        return self._assets_by_class[scene]
