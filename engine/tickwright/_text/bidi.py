"""Ordering text of mixed directions, by the implicit rules of Unicode's bidirectional algorithm.

Left-to-right and right-to-left marks work. Embedding, override and isolate controls are ignored.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from .._base.characters import traits

T = TypeVar("T")
_CLOSERS = {")": "(", "]": "[", "}": "{"}
_MAX_BRACKET_DEPTH = 63


def embedding_levels(clusters: Sequence[str]) -> tuple[int, list[int]]:
    """The paragraph's level and each cluster's. Odd levels run right to left."""
    kinds = [traits(cluster[0]).bidi for cluster in clusters]
    if not {"R", "AL", "AN"}.intersection(kinds):
        return 0, [0] * len(clusters)
    base = "L" if next((k for k in kinds if k in ("L", "R", "AL")), "L") == "L" else "R"
    kinds = _resolve_numbers(kinds, base)
    _resolve_brackets(clusters, kinds, base)
    _resolve_neutrals(kinds, base)
    if base == "L":
        return 0, [{"L": 0, "R": 1}.get(kind, 2) for kind in kinds]
    return 1, [1 if kind == "R" else 2 for kind in kinds]


def visual_order(items: Sequence[T], levels: Sequence[int]) -> list[T]:
    row = list(zip(levels, items, strict=True))
    return [item for _, item in _reversed_from(_reversed_from(row, 2), 1)]


def _reversed_from(row: list[tuple[int, T]], level: int) -> list[tuple[int, T]]:
    runs = groupby(row, lambda pair: pair[0] >= level)
    return [pair for is_high, run in runs for pair in list(run)[:: -1 if is_high else 1]]


def _resolve_numbers(original: list[str], base: str) -> list[str]:
    kinds: list[str] = []
    strong = base
    for kind in original:
        if kind in ("NSM", "BN"):
            kind = kinds[-1] if kinds else base
        elif kind in ("L", "R", "AL"):
            strong = kind
        kinds.append("AN" if (kind, strong) == ("EN", "AL") else "R" if kind == "AL" else kind)
    for i in range(1, len(kinds) - 1):
        joins = (("ES", "EN"), ("CS", "EN"), ("CS", "AN"))
        if kinds[i - 1] == kinds[i + 1] and (kinds[i], kinds[i - 1]) in joins:
            kinds[i] = kinds[i - 1]
    for order, step in ((range(1, len(kinds)), -1), (range(len(kinds) - 2, -1, -1), 1)):
        for i in order:
            if kinds[i] == "ET" and kinds[i + step] == "EN":
                kinds[i] = "EN"
    strong = base
    for i, kind in enumerate(kinds):
        if kind in ("L", "R"):
            strong = kind
        elif kind == "EN" and strong == "L":
            kinds[i] = "L"
    return kinds


def _direction(kind: str) -> str | None:
    return "L" if kind == "L" else "R" if kind in ("R", "EN", "AN") else None


def _resolve_brackets(clusters: Sequence[str], kinds: list[str], base: str) -> None:
    pairs, opened = [], list[int]()
    for i, cluster in enumerate(clusters):
        if cluster in _CLOSERS.values():
            if len(opened) == _MAX_BRACKET_DEPTH:
                break
            opened.append(i)
        elif cluster in _CLOSERS:
            for depth in reversed(range(len(opened))):
                if clusters[opened[depth]] == _CLOSERS[cluster]:
                    pairs.append((opened[depth], i))
                    del opened[depth:]
                    break
    for start, end in sorted(pairs):
        inside = {_direction(kind) for kind in kinds[start:end]} - {None}
        if base in inside:
            kinds[start] = kinds[end] = base
        elif inside:
            before = (_direction(kinds[i]) for i in reversed(range(start)))
            kinds[start] = kinds[end] = next(filter(None, before), base)


def _resolve_neutrals(kinds: list[str], base: str) -> None:
    before, start = base, 0
    for i, kind in enumerate([*kinds, base]):
        if after := _direction(kind):
            kinds[start:i] = [after if after == before else base] * (i - start)
            before, start = after, i + 1
