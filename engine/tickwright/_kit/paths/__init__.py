"""Paths and sight on a grid of cells."""
