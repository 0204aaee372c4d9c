"""Particles."""

from ._kit.particles import Particles

__all__ = ["Particles"]
