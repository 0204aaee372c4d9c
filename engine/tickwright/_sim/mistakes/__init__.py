"""Mistakes that raise nothing, found by reading the source of a game beside its live objects."""
