"""Laying text out: fonts, directions and line breaks."""
