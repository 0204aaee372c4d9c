"""Any scene as a Gymnasium environment."""

import copy
import json
import os
import pickle
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy
from gymnasium import Env, Space, spaces
from gymnasium.error import ResetNeeded

from .._base.ticks import TICKS_PER_SECOND
from .._game.game import Game, queued_events
from .._input.actions import pad_event
from .._input.events import Event
from .._input.keynames import split_chord
from .._project.specs import spec_for
from .._render.software.pictures import rgb_bytes
from .._render.software.renderer import SoftwareRenderer
from .._session.history import History
from .._session.output import Output
from .._session.session import Session
from .._session.spec import GameSpec
from .._sim.scene import Scene
from .._storage.disks import MemoryDisk, RealDisk
from .monkey.trials import Target

Choice = str | Sequence[str] | Callable[[Game], object] | None


class _Episode(Session):
    """It keeps its input, for a copy to be rebuilt from, and spends no time on checkpoints."""

    def __init__(self, spec: GameSpec) -> None:
        super().__init__(spec, MemoryDisk(RealDisk()), MemoryDisk(), keeps_history=False)
        self.input = History()

    def step(self, events: Sequence[Event] = ()) -> Output:
        for event in events:
            self.input.add(self.tick + 1, event)
        return super().step(events)

    @classmethod
    def rebuilt(cls, spec: GameSpec, history: History, last_tick: int) -> Self:
        episode, events = cls(spec), defaultdict[int, list[Any]](list)
        for tick, event in history.entries(history.extent(last_tick).size):
            events[tick].append(event)
        episode.open()
        while episode.tick < last_tick:
            episode.step(events.pop(episode.tick + 1, ()))
        return episode


class GameEnv(Env[Any, Any]):
    """A scene, as `Game` takes it, with a discrete set of actions.

    - `actions`: each is a key, several keys, or None, held for `frame_skip` ticks; or a function
      that acts on the `Game` as a test would. Each step presses its keys anew, unless `hold` keeps
      down those that the step before had.
    - `reward(game)`: called after each step. With `cumulative`, it is a score, and the reward is
      its change.
    - `done(game)`: ends the episode, as the end of the game does. `max_steps` truncates it.
    - The observation is `observe(game)`, in `observation_space`; or else the picture, drawn
      directly at the size `pixels`, as (height, width, 3) bytes.

    `game` is the current episode's. It can't be rewound, and what it writes stays in memory.

    It can be copied and pickled at any step. The copy plays the episode's input again, so what
    was changed in the scene by hand is lost.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND}
    game: Game
    _episode: _Episode | None = None

    def __init__(
        self,
        scene: type[Scene] | str | os.PathLike[str],
        *args: Any,
        actions: Sequence[Choice],
        reward: Callable[[Game], float] = lambda game: 0,
        cumulative: bool = False,
        done: Callable[[Game], bool] = lambda game: False,
        max_steps: int | None = None,
        frame_skip: int = 1,
        hold: bool = False,
        observe: Callable[[Game], Any] | None = None,
        observation_space: Space[Any] | None = None,
        pixels: tuple[int, int] = (84, 84),
        render_mode: str | None = None,
    ) -> None:
        if (observe is None) != (observation_space is None):
            raise TypeError("Give `observe` and `observation_space` together, or neither.")
        if frame_skip < 1 or not actions:
            raise ValueError("An environment needs an action, and a frame_skip of 1 or more.")
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is None or 'rgb_array', not {render_mode!r}.")
        self._spec, self._is_named = spec_for(scene, args, 0), not isinstance(scene, type)
        self._actions = [
            a if callable(a) else [a] if isinstance(a, str) else list(a or ()) for a in actions
        ]
        for key in (key for action in self._actions if not callable(action) for key in action):
            if not pad_event(key, True):
                split_chord(key)
        self._reward, self._is_cumulative, self._done = reward, cumulative, done
        self._max_steps, self._frame_skip, self._holds = max_steps, frame_skip, hold
        self._observer, self._pixels = observe, pixels
        rate = TICKS_PER_SECOND / frame_skip
        self.metadata = {**self.metadata, "render_fps": int(rate) if rate.is_integer() else rate}
        self._renderer = SoftwareRenderer()
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(actions))
        picture_space = spaces.Box(0, 255, (pixels[1], pixels[0], 3), numpy.uint8)
        self.observation_space = picture_space if observation_space is None else observation_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a new game, and run its first tick so that there is something to see."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(2**31)) if seed is None else seed
        self._episode = _Episode(self._spec._replace(seed=seed))
        self.game = Game(self._episode.open())
        self.game.step()
        self._down: list[str] = []
        self._steps, self._score = 0, self._reward(self.game) if self._is_cumulative else 0
        return self._observe(self.game), {"tick": self.game.tick}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take the action of that index."""
        if self._episode is None:
            raise ResetNeeded("Call reset() before step().")
        if not 0 <= int(action) < len(self._actions):
            raise ValueError(f"An action is from 0 to {len(self._actions) - 1}, not {action!r}.")
        game, choice = self.game, self._actions[int(action)]
        keys = [] if callable(choice) else choice
        for key in self._down:
            if not (self._holds and key in keys):
                game.key_up(key)
        for key in keys:
            game.key_down(key)
        self._down = keys
        if callable(choice):
            choice(game)
        else:
            game.step(self._frame_skip)
        value = float(self._reward(game))
        reward, self._score = value - self._score, value if self._is_cumulative else 0
        self._steps += 1
        is_truncated = self._max_steps is not None and self._steps >= self._max_steps
        is_done = game.over or bool(self._done(game))
        return self._observe(game), reward, is_done, is_truncated, {"tick": game.tick}

    def render(self) -> Any:
        """With `render_mode="rgb_array"`, the frame at its logical size."""
        if self.render_mode is None:
            return None
        if self._episode is None:
            raise ResetNeeded("Call reset() before render().")
        return self._picture(self.game.frame.size)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = type(self).__new__(type(self))
        twin._restore(self._spec, *copy.deepcopy(self._contents(), memo))
        return twin

    def __getstate__(self) -> bytes:
        import cloudpickle  # Plain pickle can't take a lambda.

        # A game's file is loaded under a name that no other process could import.
        scene = Target.of(self._spec) if self._is_named else self._spec.scene
        data: bytes = cloudpickle.dumps((scene, self._spec.args_json, self._contents()))
        return data

    def __setstate__(self, data: bytes) -> None:
        scene, args_json, contents = pickle.loads(data)
        is_target = isinstance(scene, Target)
        self._restore(
            scene.spec(0) if is_target else spec_for(scene, json.loads(args_json)), *contents
        )

    def _contents(self) -> tuple[dict[str, Any], Any]:
        rebuilt = ("_spec", "_renderer", "_episode", "game")
        fields = {name: value for name, value in vars(self).items() if name not in rebuilt}
        if (episode := self._episode) is None:
            return fields, None
        if episode.input.stopped:
            raise RuntimeError("This episode has had too much input to be copied.")
        queued = queued_events(self.game)
        return fields, (episode.spec.seed, episode.input, episode.tick, episode.clipboard, queued)

    def _restore(self, spec: GameSpec, fields: dict[str, Any], episode: Any) -> None:
        vars(self).update(fields)
        self._spec, self._renderer = spec, SoftwareRenderer()
        if episode:
            seed, history, tick, clipboard, queued = episode
            self._episode = _Episode.rebuilt(spec._replace(seed=seed), history, tick)
            self.game = Game(self._episode)
            self.game.clipboard = clipboard
            for event in queued:
                self.game.send(event)

    def _observe(self, game: Game) -> Any:
        return self._observer(game) if self._observer else self._picture(self._pixels)

    def _picture(self, size: tuple[int, int]) -> Any:
        data = rgb_bytes(self._renderer.screenshot(self.game.frame, size))
        return numpy.frombuffer(bytearray(data), numpy.uint8).reshape(size[1], size[0], 3)
