"""Q-learning clears the demo dungeon, through the buttons and dialogs that a person uses.

Run it with `python examples/learn_dungeon.py`. It needs Gymnasium.
"""

import random
from collections import defaultdict
from collections.abc import Callable

from gymnasium import spaces

from tickwright import Game
from tickwright.gym import GameEnv

EPISODES, DISCOUNT, SWEEPS = 30, 0.9, 8


def use_on_first_offer(key: str) -> Callable[[Game], None]:
    def act(game: Game) -> None:
        for name in (key, "tab", "enter"):
            game.press(name)

    return act


ACTIONS = {"north": "up", "south": "down", "east": "right", "west": "left"}
TOOLS = {"fight": use_on_first_offer("f"), "take": use_on_first_offer("t")}


def things_found(game: Game) -> int:
    return len(game.scenes[0].adventure.dungeon.inventory)


def is_cleared(game: Game) -> bool:
    return any("cleared the dungeon" in text for text in game.frame.texts)


def observe(game: Game) -> tuple[int, int, int]:
    """Where the player is, whether a live critter is there, and which rooms are not empty yet."""
    dungeon = game.scenes[0].adventure.dungeon
    left = 0
    for room in dungeon.rooms:
        left = left * 4 + len(room.things) - (room is dungeon.room)
    return dungeon.position, min(1, dungeon.room.count("critter")), left


def make_env() -> GameEnv:
    return GameEnv(
        "crawl",
        "demo",
        actions=[*ACTIONS.values(), *TOOLS.values()],
        reward=things_found,
        cumulative=True,
        done=is_cleared,
        max_steps=80,
        observe=observe,
        observation_space=spaces.Tuple(map(spaces.Discrete, (6, 2, 4**6))),
    )


def main() -> None:
    env, chance, names = make_env(), random.Random(0), [*ACTIONS, *TOOLS]
    # Starting each value high makes the agent try whatever it has not tried.
    values: dict[object, list[float]] = defaultdict(lambda: [3.0] * len(names))
    memory: dict[tuple[object, int], tuple[float, object, bool]] = {}
    best: list[str] | None = None
    for episode in range(EPISODES):
        (state, _), route, is_done, is_late = env.reset(seed=episode), [], False, False
        while not (is_done or is_late):
            action = max(range(len(names)), key=lambda a: (values[state][a], chance.random()))
            after, reward, is_done, is_late, _ = env.step(action)
            memory[state, action] = reward, after, is_done
            values[state][action] = reward + DISCOUNT * max(values[after]) * (not is_done)
            state = after
            route.append(names[action])
        for _ in range(SWEEPS):
            for (before, action), (reward, after, ended) in reversed(memory.items()):
                values[before][action] = reward + DISCOUNT * max(values[after]) * (not ended)
        if is_done and (best is None or len(route) < len(best)):
            best = route
            print(f"Episode {episode + 1}: cleared in {len(route)} moves")
    print(f"Best route: {' '.join(best)}" if best else "The dungeon was not cleared.")


if __name__ == "__main__":
    main()
