"""Joining short `draw_many` calls that follow one another, as the fading stages of particles do."""

from itertools import groupby
from struct import Struct
from typing import Any

from .._base.colors import rgba
from .calls import ManyCall

_SHORT_BYTES = 16 * 500
"""Up to this many rows, a renderer takes longer to start on a call than to place them."""
_DOUBLE = Struct("d")


def with_runs_joined(others: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
    """Those of a pass, with one call in the place of each such run. It draws the same picture."""
    found: list[tuple[int, Any]] = []
    for kinship, group in groupby(others, _kinship):
        run = list(group)
        if kinship and len(run) > 1:
            found.append((run[0][0], _joined([call for _, call in run])))
        else:
            found += run
    return found


def _kinship(other: tuple[int, Any]) -> tuple[Any, ...] | None:
    """What must be the same for calls to be joined."""
    at, call = other
    if type(call) is not ManyCall or len(call.packed) > _SHORT_BYTES:
        return None
    each = call.each
    if call.angles or call.scales or call.opacities or call.tints or type(each.scale) is tuple:
        return None
    return at, each.image, each.facing_right, each.anchor, each.angle, each.flash


def _joined(calls: list[ManyCall]) -> ManyCall:
    parts = [(call.each, len(call.packed) // 16) for call in calls]
    return calls[0]._replace(
        packed=b"".join([call.packed for call in calls]),
        scales=b"".join([_DOUBLE.pack(each.scale) * count for each, count in parts]),
        opacities=b"".join([_DOUBLE.pack(each.opacity) * count for each, count in parts]),
        tints=b"".join([bytes(rgba(each.tint or "white")) * count for each, count in parts]),
    )
