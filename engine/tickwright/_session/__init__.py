"""One run of a game, its record, and playing that record again."""
