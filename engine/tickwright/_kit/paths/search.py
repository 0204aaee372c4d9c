"""A*, over a board's numbers."""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import repeat
from math import inf
from typing import Any

from .board import DIAGONAL, STRAIGHT, Board

DONE = -1.0
"""In place of what it costs to reach a cell, once its neighbours have been looked at."""


def shortest(board: Board, start: int, goal: int, diagonal: bool) -> list[int] | None:
    costs, exits, stride, steps = board.costs, board.exits, board.stride, board.steps(diagonal)
    goal_y, goal_x = divmod(goal, stride)
    longer = STRAIGHT * board.cheapest
    shorter = (DIAGONAL - STRAIGHT) * board.cheapest if diagonal else longer
    # A list is quicker to use, but a short path on a large grid should not pay for making one.
    is_short = 500 * (abs(start % stride - goal_x) + abs(start // stride - goal_y)) < len(costs)
    spent: Any = defaultdict(repeat(inf).__next__) if is_short else [inf] * len(costs)
    came_from: Any = {} if is_short else [0] * len(costs)
    # Cells with the same estimate share a stack, which is quicker than a heap of them all.
    # Taking the newest first heads straight for the goal wherever the way is clear.
    spent[start], estimates, stacks = 0.0, [0.0], {0.0: [start]}
    while estimates:
        estimate = estimates[0]
        stack = stacks[estimate]
        while stack:
            here = stack.pop()
            so_far = spent[here]
            if so_far < 0.0:
                continue
            if here == goal:
                path = [goal]
                while here != start:
                    path.append(here := came_from[here])
                return path[::-1]
            spent[here] = DONE
            for step, length in steps[exits[here]]:
                there = here + step
                known = spent[there]
                if known > so_far and (total := so_far + length * costs[there]) < known:
                    spent[there] = total
                    came_from[there] = here
                    x, y = abs(there % stride - goal_x), abs(there // stride - goal_y)
                    total += longer * x + shorter * y if x > y else longer * y + shorter * x
                    if total <= estimate:
                        stack.append(there)
                    elif (other := stacks.get(total)) is not None:
                        other.append(there)
                    else:
                        stacks[total] = [there]
                        heappush(estimates, total)
        del stacks[heappop(estimates)]
    return None
