"""Collisions between boxes, rays and pictures."""
