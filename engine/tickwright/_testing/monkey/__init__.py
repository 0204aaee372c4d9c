"""Hunting for crashes with seeded input."""
