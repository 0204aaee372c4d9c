"""Tools for testing games."""
