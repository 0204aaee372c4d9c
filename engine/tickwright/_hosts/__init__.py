"""What runs a game for a person: the window's loop, the debug overlay and the terminal."""
