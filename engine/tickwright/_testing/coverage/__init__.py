"""Which lines and branches of a game's own code have run."""
