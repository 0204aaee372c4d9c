"""Any scene as a Gymnasium environment."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy
from gymnasium import Env, Space, spaces

from .._base.ticks import TICKS_PER_SECOND
from .._game.game import Game
from .._input.actions import pad_event
from .._input.keynames import split_chord
from .._project.specs import spec_for
from .._render.software.pictures import rgb_bytes
from .._render.software.renderer import SoftwareRenderer
from .._session.session import Session
from .._sim.scene import Scene
from .._storage.disks import MemoryDisk, RealDisk

Choice = str | Sequence[str] | Callable[[Game], object] | None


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

    `game` is the current episode's. It keeps no log, and what it writes stays in memory.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND}
    game: Game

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
        self._spec = spec_for(scene, args, 0)
        self._actions = [
            a if callable(a) else [a] if isinstance(a, str) else list(a or ()) for a in actions
        ]
        for key in (key for action in self._actions if not callable(action) for key in action):
            if not pad_event(key, True):
                split_chord(key)
        self._reward, self._is_cumulative, self._done = reward, cumulative, done
        self._max_steps, self._frame_skip, self._holds = max_steps, frame_skip, hold
        self._observe = observe or (lambda game: self._picture(pixels))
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
        spec, files = replace(self._spec, seed=seed), MemoryDisk(RealDisk())
        self.game = Game(Session(spec, files, MemoryDisk(), keeps_history=False).open())
        self.game.step()
        self._down: list[str] = []
        self._steps, self._score = 0, self._reward(self.game) if self._is_cumulative else 0
        return self._observe(self.game), {"tick": self.game.tick}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take the action of that index."""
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
        return self._picture(self.game.frame.size) if self.render_mode == "rgb_array" else None

    def _picture(self, size: tuple[int, int]) -> Any:
        data = rgb_bytes(self._renderer.screenshot(self.game.frame, size))
        return numpy.frombuffer(bytearray(data), numpy.uint8).reshape(size[1], size[0], 3)
