"""Playing a game twice to see that the runs agree."""
