"""Geometry, colours, ticks, easing and errors."""
