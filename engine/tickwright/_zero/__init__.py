"""Pygame Zero programs as scenes, written on the engine's public API."""
