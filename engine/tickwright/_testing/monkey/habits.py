"""What playing well has taught about keys, buttons and styles of play."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from .actions import Action
from .controls import WAYS_OUT
from .moves import Move
from .runs import Step
from .trends import LIFE_WORTH


class Habits:
    """What the climbs so far have taught about keys and styles."""

    def __init__(self) -> None:
        self._uses, self._losses = Counter[str](), Counter[str]()
        self._by_style: dict[tuple[str, str], tuple[float, int]] = {}
        """By scene and style, the worth gained and the ticks played."""

    def learn(self, steps: Sequence[Step], worths: Sequence[float]) -> None:
        """As far as the first loss: after it, there may be nothing left to lose."""
        for (last, step), (before, after) in zip(pairwise(steps), pairwise(worths), strict=True):
            assert step.move
            gain = max(after - before, -LIFE_WORTH)
            worth, ticks = self._by_style.get(key := (last.scenes[-1], step.style), (0, 0))
            self._by_style[key] = worth + gain, ticks + step.tick - last.tick
            self._uses.update(used := _inputs(step.move))
            if gain < -LIFE_WORTH / 2:
                # Of keys that were down together, those with the worst record take the blame.
                rates = {name: (self._losses[name] + 1) / (self._uses[name] + 1) for name in used}
                self._losses.update(name for name in used if rates[name] == max(rates.values()))
                return

    def harmful_inputs(self, random: Random) -> frozenset[str]:
        """Those that most often cost something at once, as a bomb's key does.

        One may be blamed unfairly, so each now and then gets another chance.
        """
        blamed = (name for name, n in self._losses.items() if 2 * n > self._uses[name] + 1)
        return WAYS_OUT | {name for name in blamed if random.random() < 0.9}

    def yields(self) -> dict[tuple[str, str], float]:
        """As in `Advice`: the style that has done worst in a scene gets a quarter of the best's."""
        rates = {key: worth / (ticks + 200) for key, (worth, ticks) in self._by_style.items()}
        yields = {}
        for key, rate in rates.items():
            rivals = [other for (scene, _), other in rates.items() if scene == key[0]]
            yields[key] = 4 ** ((rate - max(rivals)) / (max(rivals) - min(rivals) + 1e-9))
        return yields


def _inputs(move: Move) -> tuple[str, ...]:
    """Its keys, or the label that it clicks."""
    match move.action:
        case Action("click", (str(label),)):
            return (label.lower(),)
    return move.keys
