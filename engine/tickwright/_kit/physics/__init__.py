"""Rigid bodies, through pymunk."""
