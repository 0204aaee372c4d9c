import copy
import pickle
from functools import partial

import pytest
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv

from examples import learn_dungeon
from helpers import python, write
from tickwright import Scene
from tickwright.gym import GameEnv


class Runner(Scene):
    x = jumps = 0

    def update(self, engine):
        self.x += engine.keys.held("right")
        self.jumps += engine.keys.pressed("space")
        engine.draw_circle((self.x, engine.random.randrange(600)), 50, "red")


def runner(**options):
    return GameEnv(Runner, actions=[None, "right", ("right", "space")], frame_skip=4, **options)


def test_it_passes_check_env():
    check_env(runner(pixels=(40, 30), render_mode="rgb_array"), skip_render_check=True)


def test_actions_rewards_and_ends():
    env = runner(
        reward=lambda game: game.scene.x,
        cumulative=True,
        done=lambda game: game.scene.x >= 12,
        observe=lambda game: game.scene.jumps,
        observation_space=spaces.Discrete(9),
    )
    env.reset(seed=1)
    steps = [env.step(action)[:3] for action in (1, 0, 2, 2)]
    assert steps == [(0, 4, False), (0, 0, False), (1, 4, False), (2, 4, True)]
    assert env.game._session.history is None
    with pytest.raises(RuntimeError, match="keeps no log"):
        env.game.rewind(1)


def test_in_spawned_processes():
    make = partial(GameEnv, "carnival", actions=[None], pixels=(40, 30))
    envs = AsyncVectorEnv([make, make], context="spawn")
    envs.reset(seed=0)
    pictures = envs.step([0, 0])[0]
    envs.close()
    assert (pictures.shape, pictures[1, 29, 39].tolist()) == ((2, 30, 40, 3), [150, 225, 225])


@pytest.mark.long
def test_the_example_learns_the_dungeon(monkeypatch, capsys):
    monkeypatch.setattr(learn_dungeon, "EPISODES", 15)
    learn_dungeon.main()
    assert len(capsys.readouterr().out.split("Best route:")[1].split()) <= 20


@pytest.mark.parametrize(("hold", "jumps"), [(False, 3), (True, 2)])
def test_keys_can_stay_down_from_step_to_step(hold, jumps):
    env = runner(hold=hold)
    env.reset(seed=1)
    for action in (2, 2, 1, 2):
        env.step(action)
    assert (env.game.scene.jumps, env.game.scene.x) == (jumps, 16)


def test_the_last_reward_of_a_game_that_ends_itself():
    class Brief(Scene):
        score = 0

        def update(self, engine):
            engine.actions.bind("win", "pad:a")
            if engine.actions.pressed("win"):
                self.score = 5
                engine.pop()

    env = GameEnv(Brief, actions=["pad:a"], reward=lambda game: game.scene.score)
    env.reset(seed=1)
    assert env.step(0)[1:3] == (5, True)


@pytest.mark.parametrize(
    "copier", [copy.copy, copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))]
)
def test_a_copy_carries_on_alike_and_apart(copier):
    env = runner(reward=lambda game: game.scene.x, cumulative=True, hold=True, pixels=(8, 6))
    assert copier(env).reset(seed=1)[1] == {"tick": 1}
    env.reset(seed=1)
    env.step(2)
    env.game.press("space")
    env.game.key_down("space")
    twin = copier(env)
    assert (twin.step(1)[1], env.game.tick) == (6, 7)
    env.step(1)
    assert twin.game.checksum() == env.game.checksum()
    assert twin.reset()[0].tolist() == env.reset()[0].tolist()


def test_a_game_from_a_file_unpickles_in_another_process(tmp_path):
    source = "from tickwright import Scene\nclass Idle(Scene): pass"
    env = GameEnv(
        write(tmp_path / "idle.py", source), actions=[None], reward=lambda game: game.tick
    )
    env.reset(seed=1)
    (tmp_path / "env").write_bytes(pickle.dumps(env))
    code = "import pickle; print(pickle.load(open('env', 'rb')).step(0)[1])"
    assert python("-c", code, cwd=tmp_path).stdout == "2.0\n"


def test_it_needs_a_reset_and_knows_its_rate():
    env = runner(render_mode="rgb_array")
    for call in (lambda: env.step(0), env.render):
        with pytest.raises(ResetNeeded):
            call()
    assert (env.metadata["render_fps"], GameEnv.metadata["render_fps"]) == (15, 60)
