"""Test that a game is deterministic, and say where it is not."""

import argparse
from dataclasses import replace

from .._project.specs import spec_for
from .options import add_scene_arguments, chosen_scene, count, seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    parser.add_argument("--seconds", type=seconds, default=2, metavar="N", help="of play (2)")
    parser.add_argument("--seed", type=count, default=0, metavar="N", help="the first seed (0)")


def run(options: argparse.Namespace) -> int:
    from .._testing.determinism.check import ENOUGH_TICKS, check
    from .._testing.monkey.trials import Target

    scene, args, _, _ = chosen_scene(options)
    target = Target.of(spec_for(scene, args, 0))
    ticks, problem, reach = check(target, options.seconds, options.seed)
    if reach is None:
        print(problem)
        return 1
    if ticks >= ENOUGH_TICKS:
        print(f"Deterministic: both runs agreed in each of {ticks:,} ticks.")
    else:
        print(f"Too soon to say: both runs agreed, but in only {ticks:,} ticks. Add --seconds.")
    print(replace(reach, lines_missed={}))
    return 0
