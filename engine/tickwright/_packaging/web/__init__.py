"""The export for browsers."""
