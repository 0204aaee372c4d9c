"""Packages that have no build for browsers. The export installs these under their names."""
