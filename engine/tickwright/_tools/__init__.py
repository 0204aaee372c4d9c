"""Test tools: the monkey, the determinism check, the pytest plugin and Gymnasium."""
