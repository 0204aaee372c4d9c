"""Collisions: overlapping pairs, queries, pixel-exact tests, and moving without tunnelling."""

from ._kit.collide.pairs import pairs
from ._kit.collide.pixels import pixels_overlap
from ._kit.collide.queries import Hit, at_point, in_box, in_circle, raycast
from ._kit.collide.separation import separation
from ._kit.collide.sliding import Slide, move_and_slide

__all__ = [
    "Hit",
    "Slide",
    "at_point",
    "in_box",
    "in_circle",
    "move_and_slide",
    "pairs",
    "pixels_overlap",
    "raycast",
    "separation",
]
