"""`Game`, which puts the parts together, and the finding of games to play."""
